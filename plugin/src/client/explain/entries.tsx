// How an explanation shows in the tab: waiting, as a recall question, or folded in the history.

import {
  Button,
  IconChevronRightOutlineRegular,
  IconTrashOutlineRegular,
  Tag,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { LessonCard, ThreadEntry } from '../../generated/protocol'
import { useSay } from '../page/language'
import { IconButton } from '../ui/controls'
import { Markdown } from '../ui/text'
import { CardBody, Feedback, Parts } from './card'
import { act, newRequestId } from './live'
import { forgetting } from './manage'
import { Source } from './source'
import { STRINGS } from './strings'

export function Waiting({ card }: { card: LessonCard }): ReactNode {
  return (
    <article className="sotto-explain-box sotto-explain-lesson">
      <CardBody card={card} about={<About card={card} />} />
      <Earlier log={card.log} />
      <footer>
        <Forget card={card} />
        <Feedback card={card} />
      </footer>
    </article>
  )
}

/** The title would give the answer away, so it comes with the answer. */
export function Recall({ card }: { card: LessonCard }): ReactNode {
  const [[revealed, setRevealed], say] = [useState(false), useSay()]
  const answer = (remembered: boolean) => () => void act('explain/recall', { ...topicAsSeen(card), remembered })
  return (
    <article className="sotto-explain-box sotto-explain-lesson">
      <Markdown text={card.lesson.question} />
      {revealed && (
        <div className="sotto-explain-answer">
          <h4>{card.lesson.title}</h4>
          <Markdown text={card.lesson.answer} />
        </div>
      )}
      <footer>
        {revealed && (
          <Button size="sm" variant="outline" onClick={answer(false)}>
            {say(STRINGS.missed)}
          </Button>
        )}
        <Button
          size="sm"
          variant={revealed ? 'primary' : 'outline'}
          onClick={(event) => event.detail < 2 && (revealed ? answer(true)() : setRevealed(true))}
        >
          {say(revealed ? STRINGS.knew : STRINGS.reveal)}
        </Button>
      </footer>
    </article>
  )
}

export function Folded({ card }: { card: LessonCard }): ReactNode {
  const [[open, setOpen], say] = [useState(false), useSay()]
  const standing = standingOf(card)
  return (
    <details className="sotto-explain-row" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <IconChevronRightOutlineRegular size={12} />
        <span className="sotto-explain-title">{card.lesson.title}</span>
        <Tag tone={standing === 'mastered' ? 'success' : standing === 'waiting' ? 'info' : 'quiet'}>
          {say(STRINGS[standing])}
        </Tag>
      </summary>
      {open && (
        <div className="sotto-explain-lesson">
          <About card={card} />
          <Parts lesson={card.lesson} />
          <Earlier log={card.log} />
          <footer>
            <Forget card={card} />
            {standing === 'waiting' && <Feedback card={card} />}
            {card.topic.mastered && (
              <Button size="sm" variant="outline" onClick={() => void act('explain/reopen', topicAsSeen(card))}>
                {say(STRINGS.reopen)}
              </Button>
            )}
          </footer>
        </div>
      )}
    </details>
  )
}

function standingOf({ state, topic }: LessonCard): 'waiting' | 'mastered' | 'reopened' | 'dismissed' {
  if (state === 'understood') return topic.mastered ? 'mastered' : 'reopened'
  return state === 'dismissed' ? state : 'waiting'
}

function topicAsSeen({ topic }: LessonCard): { requestId: string; topicKey: string; topicRevision: number } {
  return { requestId: newRequestId(), topicKey: topic.key, topicRevision: topic.revision }
}

function About({ card: { origin, source, at, route, revision } }: { card: LessonCard }): ReactNode {
  const say = useSay()
  return (
    <div className="sotto-explain-about">
      {revision > 1 && <span>{say(STRINGS.take(revision))}</span>}
      <span>{say(STRINGS[origin ?? 'autonomous'])}</span>
      <Source source={source} />
      <span>{say(STRINGS.time(at))}</span>
      <span>{route.model}</span>
    </div>
  )
}

function Earlier({ log }: { log: ThreadEntry[] }): ReactNode {
  const say = useSay()
  return log.map(({ ordinal, event }) => {
    if (typeof event === 'string') return null
    if ('feedback' in event) {
      const note = typeof event.feedback === 'object' && event.feedback.notUnderstood
      return (
        note && (
          <div key={ordinal} className="sotto-explain-earlier sotto-prose">
            {say(STRINGS.youSaid(note))}
          </div>
        )
      )
    }
    const { revision, lesson } = event.explanation
    return (
      <details key={ordinal} className="sotto-explain-earlier" onToggle={(event) => event.stopPropagation()}>
        <summary>{`${say(STRINGS.take(revision))} · ${lesson.title}`}</summary>
        <div className="sotto-explain-lesson">
          <Parts lesson={lesson} />
        </div>
      </details>
    )
  })
}

function Forget({ card }: { card: LessonCard }): ReactNode {
  return (
    <IconButton label={STRINGS.forgetTopic} onClick={() => forgetting.set({ topic: card.topic })}>
      <IconTrashOutlineRegular size={14} />
    </IconButton>
  )
}
