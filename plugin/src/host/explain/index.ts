// Tells the engine where a session's turns are. It only reads, so no turn waits for it and no log changes.

import type { TurnSpan } from '../../generated/protocol'
import type { Context, SessionEvent } from '../dsh'
import type { Header } from '../library/page'
import { type Handlers, type Method, untilAborted } from '../rpc'
import { need } from '../services'

/** The data of `turn/start` and `turn/end`. */
interface TurnData {
  turn: number
  reason?: { kind: string }
}

export function explainHandlers(ctx: Context): Handlers<Extract<Method, `host/explain/${string}`>> {
  return {
    'host/explain/watch': async (_, { emit, signal }) => {
      const unsubscribe = ctx.on(
        'session/event',
        (session, { type, data }) => {
          if (type !== 'turn/end' || session.header.origin === 'subagent') return
          const { turn, reason } = data as TurnData
          if (reason?.kind === 'completed') emit({ session: session.id, turn })
        },
        { global: true },
      )
      await untilAborted(signal)
      unsubscribe()
      return null
    },

    'host/explain/turns': async ({ session }, { signal }) => {
      const { meta, events } = await need(ctx, 'sessionController').inspect(session, signal)
      return { folder: (meta as Header).cwd ?? null, turns: spansOf(events) }
    },
  }
}

function spansOf(events: readonly SessionEvent[]): TurnSpan[] {
  const spans: TurnSpan[] = []
  for (const { type, seq, data, surfaceOp } of events) {
    const { turn, reason } = data as TurnData
    if (type === 'turn/start') spans.push({ turn, start: seq, end: seq, reason: null, reply: null })
    const span = spans.at(-1)
    if (!span || span.reason !== null) continue
    span.end = seq + 1
    if (type === 'turn/end') span.reason = reason?.kind ?? ''
    const isReply = type === 'assistant/message' && typeof surfaceOp !== 'object'
    if (isReply && data.message?.content.some((block) => block.type === 'text' && block.text?.trim())) span.reply = seq
  }
  return spans
}
