// What the agent has spent in a session, by the host's own count.

import type { Tokens } from '../../generated/protocol'
import type { Context, Projections, Session, SessionController } from '../dsh'
import { toTokens } from '../facts'
import { need } from '../services'

type Log = Awaited<ReturnType<SessionController['inspect']>>

/** A session that is awake is counted after each turn, and what it inherited never changes. */
const inheritances = new WeakMap<Session, Projections>()

/** Counting runs every plugin's projections. One that throws must not make the session look unreadable. */
export function ownTokens(ctx: Context, sessionId: string, log: Log): Tokens | null {
  try {
    return count(ctx, sessionId, log)
  } catch (error) {
    console.error(`sotto: the tokens of ${sessionId} could not be counted:`, error)
    return null
  }
}

/** The host counts in a fork the turns that it copied, which were paid for only once. */
function count(ctx: Context, sessionId: string, { meta, events, inheritedEventCount }: Log): Tokens {
  const [projections, awake] = [need(ctx, 'sessionProjections'), ctx.get('sessions')?.get(sessionId)]
  const upTo = (end: number): Projections =>
    end === 0 ? {} : projections.restore({}, events.slice(0, end), 0, meta, inheritedEventCount).snapshot.values
  const inherited = (awake && inheritances.get(awake)) ?? { tokenUsage: upTo(inheritedEventCount).tokenUsage }
  if (awake) inheritances.set(awake, inherited)
  const all = awake ? projections.snapshot(awake, ['tokenUsage']).values : upTo(events.length)
  return toTokens((bucket) => Math.max(0, (all.tokenUsage?.[bucket] ?? 0) - (inherited.tokenUsage?.[bucket] ?? 0)))
}
