// The thread, and the box for the next question.

import {
  Button,
  IconCopyOutlineRegular,
  IconEditOutlineRegular,
  IconSendOutlineRegular,
  IconStopFillRegular,
  TextShimmer,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react'
import { appendToDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { FailureNote, IconButton, isComposing, TextArea } from '../ui/controls'
import { copy, notify } from '../ui/notices'
import { Markdown } from '../ui/text'
import { STRINGS } from './strings'
import { ask, type Exchange, startOver, threadOf, update, withdraw } from './thread'

/** Counts the times that the user has asked for the panel, each of which moves the caret into it. */
export const openings = new Store(0)
let focusedAt = 0

/** How far from the end the reader may be and still be carried along with a growing answer. */
const NEAR_END_PX = 32

export function Panel(props: SessionProps): ReactNode {
  const session = props.sessionId
  const [{ answered, asking, typed, failure }, opened, say] = [
    useStore(threadOf(session)),
    useStore(openings),
    useSay(),
  ]
  const [box, list, follows] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLDivElement>(null), useRef(true)]
  useEffect(() => {
    if (opened > focusedAt) box.current?.focus()
    focusedAt = opened
  }, [opened, box])
  useEffect(() => {
    if (follows.current) list.current?.scrollTo({ top: list.current.scrollHeight })
  })

  const send = (): void => {
    if (asking || !typed.trim()) return
    follows.current = true
    update(session, { typed: '' })
    void ask(session, typed.trim())
  }
  const stopOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !asking || isComposing(event)) return
    event.stopPropagation()
    withdraw(session)
  }
  const thread = asking ? [...answered, asking] : answered
  return (
    <section className="sotto-btw" aria-label={say(STRINGS.title)} onKeyDown={stopOnEscape}>
      <div
        className="sotto-btw-thread"
        ref={list}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX
        }}
      >
        {thread.length === 0 && <p className="sotto-btw-intro">{say(STRINGS.staysOut)}</p>}
        {thread.map((exchange, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a thread only grows at its end
          <article key={index}>
            <Said question={exchange.question} answer={exchange.answer} streaming={exchange === asking} />
            <Actions {...props} exchange={exchange} done={exchange !== asking} />
          </article>
        ))}
        {answered.length > 0 && !asking && (
          <Button size="sm" variant="outline" onClick={() => startOver(session)}>
            {say(STRINGS.startOver)}
          </Button>
        )}
      </div>
      {failure && <FailureNote failure={failure} onRetry={send} />}
      <footer>
        <TextArea
          areaRef={box}
          aria-label={say(STRINGS.question)}
          placeholder={say(thread.length > 0 ? STRINGS.followUpHere : STRINGS.askHere)}
          value={typed}
          onChange={(typed) => update(session, { typed })}
          onEnter={send}
        />
        <IconButton
          label={asking ? STRINGS.stop : STRINGS.ask}
          disabled={!asking && !typed.trim()}
          // The second click of a double click would undo the first.
          onClick={({ detail }) => detail < 2 && (asking ? withdraw(session) : send())}
        >
          {asking ? <IconStopFillRegular size={14} /> : <IconSendOutlineRegular size={16} />}
        </IconButton>
      </footer>
    </section>
  )
}

const Said = memo(function Said({ question, answer, streaming }: Exchange & { streaming: boolean }): ReactNode {
  const say = useSay()
  return (
    <>
      <div className="sotto-btw-question sotto-prose">{question}</div>
      {answer ? (
        <Markdown text={answer} streaming={streaming} />
      ) : (
        <div className="sotto-muted">
          <TextShimmer active>{say(STRINGS.thinking)}</TextShimmer>
        </div>
      )}
    </>
  )
})

function Actions({ exchange, done, ...props }: SessionProps & { exchange: Exchange; done: boolean }): ReactNode {
  const [{ answer, route }, composer] = [exchange, useComposer(props)]
  const insert = (): void =>
    appendToDraft(composer, answer) ? notify(STRINGS.inserted, 'success') : notify(STRINGS.notInserted, 'error')
  return (
    <div className="sotto-btw-actions">
      {done && (
        <>
          <IconButton label={STRINGS.copy} onClick={() => void copy(answer)}>
            <IconCopyOutlineRegular size={16} />
          </IconButton>
          <IconButton label={STRINGS.insert} onClick={({ detail }) => detail < 2 && insert()}>
            <IconEditOutlineRegular size={16} />
          </IconButton>
        </>
      )}
      <span className="sotto-card-route">{route && `${route.provider}/${route.model}`}</span>
    </div>
  )
}
