// One explanation: its text, and what the user can say about it.

import {
  Button,
  IconCheckOutlineRegular,
  IconCloseOutlineRegular,
  TextShimmer,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { Lesson, LessonCard, LessonFeedback } from '../../generated/protocol'
import { useSay } from '../page/language'
import { FailureNote, TextArea } from '../ui/controls'
import { SHARED } from '../ui/strings'
import { Markdown } from '../ui/text'
import { act, newRequestId, useDraft } from './live'
import { STRINGS } from './strings'

/** The newest revision, or the next one as it is written. */
export function CardBody({ card: { id, lesson, state }, about }: { card: LessonCard; about?: ReactNode }): ReactNode {
  const draft = useDraft()
  const isRephrase = state === 'rephrasing' && draft && 'rephrase' in draft.purpose && draft.purpose.rephrase === id
  const growing = isRephrase && draft.lesson.title ? draft.lesson : undefined
  return (
    <>
      <h3>{(growing ?? lesson).title}</h3>
      {about}
      <Parts lesson={growing ?? lesson} streaming={growing !== undefined} />
      {typeof state === 'object' && <FailureNote failure={state.rephraseFailed} />}
    </>
  )
}

export function Growing({ lesson }: { lesson?: Lesson }): ReactNode {
  const say = useSay()
  if (!lesson?.title) return <TextShimmer active>{say(STRINGS.writing)}</TextShimmer>
  return (
    <>
      <h3>{lesson.title}</h3>
      <Parts lesson={lesson} streaming />
    </>
  )
}

export function Parts({ lesson, streaming }: { lesson: Lesson; streaming?: boolean }): ReactNode {
  const say = useSay()
  return (['what', 'why', 'pitfall'] as const).map(
    (part) =>
      lesson[part] && (
        <div key={part}>
          {part !== 'what' && <h4>{say(STRINGS[part])}</h4>}
          <Markdown text={lesson[part]} streaming={streaming} />
        </div>
      ),
  )
}

export function Feedback({ card: { id, newest, state } }: { card: LessonCard }): ReactNode {
  const say = useSay()
  const [note, setNote] = useState<string>()
  const [sending, setSending] = useState(false)
  const give = async (feedback: LessonFeedback): Promise<void> => {
    setSending(true)
    if (await act('explain/feedback', { requestId: newRequestId(), id, seen: newest, feedback })) setNote(undefined)
    setSending(false)
  }
  const small = { size: 'sm', disabled: sending } as const
  if (note !== undefined) {
    const [send, label] = [() => void give({ notUnderstood: note }), say(STRINGS.whatWasUnclear)]
    return (
      <>
        <TextArea autoFocus aria-label={label} placeholder={label} value={note} onChange={setNote} onEnter={send} />
        <Button {...small} onClick={() => setNote(undefined)}>
          {say(SHARED.cancel)}
        </Button>
        <Button {...small} variant="primary" onClick={send}>
          {say(STRINGS.rephrase)}
        </Button>
      </>
    )
  }
  return (
    <>
      {state === 'rephrasing' && <TextShimmer active>{say(STRINGS.rephrasing)}</TextShimmer>}
      <Button {...small} onClick={() => void give('dismissed')}>
        {say(STRINGS.dismiss)}
      </Button>
      {state !== 'rephrasing' && (
        <>
          <Button {...small} variant="outline" icon={<IconCloseOutlineRegular size={14} />} onClick={() => setNote('')}>
            {say(STRINGS.unclear)}
          </Button>
          <Button
            {...small}
            variant="primary"
            icon={<IconCheckOutlineRegular size={14} />}
            onClick={() => void give('understood')}
          >
            {say(STRINGS.understood)}
          </Button>
        </>
      )}
    </>
  )
}
