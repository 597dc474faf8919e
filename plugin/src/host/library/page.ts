// Picks what the user and the agent said out of a session's events.

import type { SaidPage, SessionOrigin } from '../../generated/protocol'
import type { SessionEvent } from '../dsh'

declare module '../dsh' {
  interface SessionEvent {
    time: number
  }
  interface EventData {
    title?: string
  }
}

export interface Header {
  id: string
  createdAt: number
  cwd?: string
  origin?: 'subagent'
}

/** Bounds the engine's memory: a page ends once it has this many characters, and a longer message is cut. */
const PAGE_CHARS = 500_000

export function toOrigin({ id, cwd, createdAt, origin }: Header): SessionOrigin {
  return { id, folder: cwd ?? null, createdAt, subagent: origin === 'subagent' }
}

export function toPage(header: Header, events: readonly SessionEvent[], withText: boolean): SaidPage {
  const page: SaidPage = {
    origin: toOrigin(header),
    said: [],
    hasTurn: false,
    title: null,
    promptedAt: null,
    tokens: null,
    next: null,
  }
  let chars = 0
  for (const { type, seq, time, data, surfaceOp } of events) {
    if (chars >= PAGE_CHARS) return { ...page, next: seq }
    // Compaction's shortened copies are for the model.
    if (typeof surfaceOp === 'object') continue
    const byUser = type === 'user/message' && data.source?.kind === 'user'
    if (byUser) page.promptedAt = time
    if (type === 'turn/start') page.hasTurn = true
    if (type === 'session/title') page.title = data.title ?? null
    if (!withText || !(byUser || type === 'assistant/message')) continue

    const blocks = (byUser ? data.content : data.message?.content) ?? []
    const parts = blocks.flatMap((block) => (block.type === 'text' && block.text ? [block.text] : []))
    const text = parts.join('\n').slice(0, PAGE_CHARS)
    if (text.trim()) page.said.push({ seq, byUser, text })
    chars += text.length
  }
  return page
}
