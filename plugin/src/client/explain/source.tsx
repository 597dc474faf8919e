// Where an explanation came from, and the way back to that message.

import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import type { LessonSource } from '../../generated/protocol'
import { openSession, page } from '../page'
import { useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { STRINGS } from './strings'

interface Bindings {
  binding(sessionId: string): { session: { loadThrough(seq: number): Promise<unknown> } } | undefined
}

/** How long the page gets to draw a long session, and how long the message is then kept in view while it settles. */
const FIND_MS = 15_000
const SETTLE_MS = 600

/** The session that is being opened. If it was left on the Learning tab, that tab gives way to the chat. */
const opening = new Store<string | undefined>(undefined)

export function useGiveWay(sessionId: string, openView: (view: string, focus: string) => void): void {
  const wanted = useStore(opening) === sessionId
  useEffect(() => void (wanted && openView('chat', '')), [wanted, openView])
}

export function Source({ source }: { source: LessonSource }): ReactNode {
  const [list, say, { session, turn }] = [page.get('sessions')?.list, useSay(), source]
  const row = useSyncExternalStore(
    (listener) => list?.subscribe(listener) ?? (() => {}),
    () => list?.getSnapshot().byId[session ?? ''] as { displayTitle: string } | undefined,
  )
  if (session === null) return null
  if (!row) return <span>{say(STRINGS.sourceGone)}</span>
  return (
    <span>
      <button type="button" title={say(STRINGS.openSource)} onClick={() => void open(session, source)}>
        {turn > 0 ? `${row.displayTitle} · ${say(STRINGS.turn(turn))}` : row.displayTitle}
      </button>
    </span>
  )
}

async function open(session: string, { turn, seq }: LessonSource): Promise<void> {
  opening.set(session)
  await openSession(session)
  const frame = () => new Promise(requestAnimationFrame)
  const sessions = page.get('sessions') as Bindings | undefined
  await frame()
  await frame()
  opening.set(undefined)
  if (seq === null) return
  await sessions
    ?.binding(session)
    ?.session.loadThrough(seq)
    .catch(() => {})

  // The page has no service that scrolls to a message. Without these attributes, the session just opens at its end.
  const find = () =>
    [...document.querySelectorAll(`[data-chat-flow-kind="assistant-step"][data-chat-turn="${turn}"]`)].at(-1)
  for (const end = performance.now() + FIND_MS; !find() && performance.now() < end; ) await frame()
  find()?.animate(
    { background: ['var(--dsw-alias-interactive-bg-hover)', 'transparent'] },
    { duration: 2_500, easing: 'ease-in' },
  )
  for (const end = performance.now() + SETTLE_MS; performance.now() < end; await frame())
    find()?.scrollIntoView({ block: 'start' })
}
