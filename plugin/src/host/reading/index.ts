// Reads any session's log without waking it, a subagent's included.

import { Cards } from '../cards'
import type { Context, Projections, SessionEvent, Snapshot } from '../dsh'
import { Follower, startsStep } from '../follow'
import type { Handlers, Method } from '../rpc'
import { CodedError, need } from '../services'
import { writeZip } from './zip'

export function readingHandlers(ctx: Context): Handlers<Extract<Method, `host/reading/${string}`>> {
  const controller = () => need(ctx, 'sessionController')
  return {
    'host/reading/stretch': async ({ session, seq, before, after }, { signal, emit, drained }) => {
      const facts = await titleAndPreset(ctx, session, signal)
      const { events } = await controller().inspect(session, signal)
      const middle = Math.min(seq, events.length)
      const [start, end] = [cutAt(events, middle - before, -1), cutAt(events, middle + after, 1)]
      for (const event of await new Cards(ctx).past(session, facts.agentPreset, events.slice(start, end))) {
        signal.throwIfAborted()
        emit(event)
        await drained()
      }
      return { title: facts.title ?? null, start, end, total: events.length }
    },

    'host/reading/tail': async ({ session, parent, seq }, call) => {
      const past = async ({ records }: Snapshot) => {
        const { events } = await controller().inspect(session, call.signal)
        const end = (records.at(-1)?.event.seq ?? -1) + 1
        return events.slice(cutAt(events, Math.min(seq, end - 1), -1), end)
      }
      // Following wakes any session but a subagent's.
      if (parent === null) await untilAwake(ctx, session, call.signal)
      return new Follower(ctx, session, call).run({
        address:
          parent === null
            ? { kind: 'session', sessionId: session }
            : { kind: 'subagent', parentSessionId: parent, childSessionId: session, mode: 'unknown' },
        past,
      })
    },

    'host/reading/zip': ({ session, path }, { signal }) => writeZip(ctx, session, path, signal),
  }
}

/** Of a session that is awake only these two are read, since others grow with every turn. */
async function titleAndPreset(ctx: Context, sessionId: string, signal: AbortSignal): Promise<Projections> {
  const live = ctx.get('sessions')?.get(sessionId)
  const projections = live
    ? need(ctx, 'sessionProjections').snapshot(live, ['title', 'agentPreset'])
    : await need(ctx, 'sessionController').projections({ sessionId }, signal)
  if (!projections) throw new CodedError('session/not-found', sessionId)
  return projections.values
}

/** The nearest place in `direction` where the log can be cut. An event's `seq` is its index. */
function cutAt(events: readonly SessionEvent[], seq: number, direction: 1 | -1): number {
  let cut = Math.max(0, Math.min(seq, events.length))
  for (let event = events[cut]; cut > 0 && event && !startsStep(event); event = events[cut]) cut += direction
  return cut
}

async function untilAwake(ctx: Context, sessionId: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted()
  if (need(ctx, 'sessions').get(sessionId)) return
  let unsubscribe = () => {}
  await new Promise((resolve) => {
    unsubscribe = ctx.on('session/event', ({ id }) => id === sessionId && resolve(null), { global: true })
    signal.addEventListener('abort', resolve)
  })
  unsubscribe()
  signal.throwIfAborted()
}
