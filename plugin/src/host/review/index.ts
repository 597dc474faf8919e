// Hands a review the session's log, without waking the session. Which events count is the engine's affair.

import type { LogMark, LogPlace } from '../../generated/protocol'
import type { Context, SessionEvent } from '../dsh'
import type { Handlers, Method } from '../rpc'
import { need } from '../services'

interface Header {
  cwd?: string
  origin?: string
}

export function reviewHandlers(ctx: Context): Handlers<Extract<Method, `host/review/${string}`>> {
  const inspect = (session: string, signal: AbortSignal) => need(ctx, 'sessionController').inspect(session, signal)
  return {
    'host/review/outline': async ({ session, turn, earlierKinds }, { signal }) => {
      const { meta, events } = await inspect(session, signal)
      const { cwd, origin }: Header = meta
      const [upTo, kinds] = [events.slice(0, endOf(turn, events)), new Set(earlierKinds)]
      const start = upTo.findLast(({ type }) => type === 'turn/start')?.seq ?? 0
      const marks = [...upTo.slice(0, start).filter(({ type }) => kinds.has(type)), ...upTo.slice(start)].map(toMark)
      return { folder: cwd ?? null, subagent: origin === 'subagent', marks }
    },

    'host/review/events': async ({ session, seqs }, { signal, emit, drained }) => {
      const { events } = await inspect(session, signal)
      for (const { seq, type, time, data } of seqs.flatMap((seq) => events[seq] ?? [])) {
        signal.throwIfAborted()
        // `stream` repeats the message piece by piece, and `meta` is only for a tool's card.
        emit({ seq, kind: type, time, data: { ...data, stream: undefined, meta: undefined } })
        await drained()
      }
      return null
    },
  }
}

/** Nothing past here is of use to the engine. 0 if there is no such reply. */
function endOf(place: LogPlace, events: readonly SessionEvent[]): number {
  if (place === 'end') return events.length
  const isWanted = ({ seq, type, data, surfaceOp }: SessionEvent): boolean =>
    type === 'assistant/message' &&
    typeof surfaceOp !== 'object' &&
    ('reply' in place ? data.message?.id === place.reply : seq >= place.replyFrom)
  return events.findIndex(isWanted) + 1
}

function toMark({ seq, type, data, surfaceOp }: SessionEvent): LogMark {
  const { source, content } = data.message ?? data
  return {
    seq,
    kind: type,
    messageId: data.message?.id ?? null,
    source: typeof source?.kind === 'string' ? source.kind : null,
    goal: typeof source?.goalId === 'string' ? source.goalId : null,
    hasText: Array.isArray(content) && content.some(({ type, text }) => type === 'text' && /\S/.test(text ?? '')),
    replaces: typeof surfaceOp === 'object',
  }
}
