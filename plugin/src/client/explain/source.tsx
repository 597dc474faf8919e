// Where an explanation came from, and the way back to that message.

import { type ReactNode, useEffect, useRef, useSyncExternalStore } from 'react'
import type { LessonSource } from '../../generated/protocol'
import { openSession, page } from '../page'
import type { SessionProps } from '../page/dsh'
import { useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { STRINGS } from './strings'

interface Chat {
  order: readonly string[]
  nodes: { get(key: string): { anchorSeq: number } | undefined }
}

/** How long the page gets to draw the message, and how long that is then kept in view while the page settles. */
const FIND_MS = 5_000
const SETTLE_MS = 600

/** The message that is being opened. If its session was left on the Learning tab, that tab gives way to the chat. */
const opening = new Store<LessonSource | undefined>(undefined)

export function useGiveWay(sessionId: string, openView: (view: string, focus: string) => void): void {
  const wanted = useStore(opening)?.session === sessionId
  useEffect(() => void (wanted && openView('chat', '')), [wanted, openView])
}

export function Source({ source }: { source: LessonSource }): ReactNode {
  const [list, say, { session, turn }] = [page.get('sessions')?.list, useSay(), source]
  const row = useSyncExternalStore(
    (listener) => list?.subscribe(listener) ?? (() => {}),
    () => list?.getSnapshot().byId[session ?? ''],
  )
  if (session === null) return null
  if (!row) return <span>{say(STRINGS.sourceGone)}</span>
  return (
    <span>
      <button type="button" title={say(STRINGS.openSource)} onClick={() => void open(source)}>
        {turn > 0 ? `${row.displayTitle} · ${say(STRINGS.turn(turn))}` : row.displayTitle}
      </button>
    </span>
  )
}

type FinderProps = SessionProps & { useChat<T>(select: (chat: Chat) => T): T }

/** Draws nothing. It is in every session, to bring the message into view once that session is shown. */
export function Finder({ sessionId, useChat }: FinderProps): ReactNode {
  const source = useStore(opening)
  const isWanted = source?.session === sessionId
  const seq = isWanted ? source.seq : null
  const chat = useRef<Chat>(undefined)
  chat.current = useChat((chat) => (isWanted ? chat : undefined))
  useEffect(() => {
    if (isWanted) void reveal(sessionId, seq, () => chat.current).finally(() => opening.set(undefined))
  }, [isWanted, sessionId, seq])
  return null
}

async function open(source: LessonSource): Promise<void> {
  opening.set(source)
  if (!source.session || !(await openSession(source.session))) opening.set(undefined)
}

/** The page has no service that scrolls to a message. Where its rows are marked otherwise, the session opens at its end. */
async function reveal(session: string, seq: number | null, chat: () => Chat | undefined): Promise<void> {
  const frame = () => new Promise(requestAnimationFrame)
  await frame()
  if (seq === null) return
  await page.get('sessions')?.binding(session)?.session.loadThrough(seq).catch(console.warn)

  // A step that is folded away is stood for by the nearest row before it.
  const find = (): Element | undefined => {
    const { order = [], nodes } = chat() ?? {}
    const seqOf = (key: string): number => nodes?.get(key)?.anchorSeq ?? Number.POSITIVE_INFINITY
    for (const key of order.filter((key) => seqOf(key) <= seq).sort((a, b) => seqOf(b) - seqOf(a))) {
      const row = [...document.querySelectorAll(`[data-chat-node-key="${CSS.escape(key)}"]`)].findLast(
        (row) => row.clientHeight > 0,
      )
      if (row) return row
    }
    return undefined
  }
  for (const end = performance.now() + FIND_MS; !find() && performance.now() < end; ) await frame()
  for (const end = performance.now() + SETTLE_MS; performance.now() < end; await frame()) find()?.scrollIntoView()
  find()?.animate(
    { backgroundColor: ['var(--dsw-alias-interactive-bg-hover)', 'transparent'] },
    { duration: 2_500, easing: 'ease-in' },
  )
}
