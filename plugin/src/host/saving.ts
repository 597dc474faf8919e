// Gets each finished turn onto the disk. The host writes in batches, and after a failed write waits to be asked again.

import { setTimeout as sleep } from 'node:timers/promises'
import type { Context, Session, SessionEvent } from './dsh'
import { toFailure } from './rpc'

const RETRY_MS = 1000

/** The positions of the turn ends that are only in memory. */
const unsaved = new WeakMap<Session, Set<number>>()

export function saveFinishedTurns(ctx: Context): void {
  const save = async (session: Session, seq: number): Promise<void> => {
    const ends = unsaved.get(session) ?? new Set()
    unsaved.set(session, ends.add(seq))
    // The host's own listener may not have had the event yet.
    await undefined
    while (ctx.get('sessions')?.get(session.id) === session && (await flush(ctx, session)))
      await sleep(RETRY_MS, undefined, { ref: false })
    ends.delete(seq)
  }
  ctx.on('session/event', (session, { type, seq }) => type === 'turn/end' && save(session, seq), { global: true })
}

/** A turn that is shown as finished must be on disk, so one that cannot be written is shown as having failed. */
export async function onceSaved(ctx: Context, sessionId: string, event: SessionEvent): Promise<SessionEvent> {
  const session = ctx.get('sessions')?.get(sessionId)
  const message = session && unsaved.get(session)?.has(event.seq) && (await flush(ctx, session))
  const data = { ...event.data, reason: { kind: 'error', error: { code: 'NOT_SAVED', message } } }
  return message ? { ...event, data } : event
}

/** Gives the reason if it fails. */
async function flush(ctx: Context, session: Session): Promise<string | undefined> {
  try {
    await ctx.get('sessions')?.flush(session)
  } catch (error) {
    return toFailure(error).message.en
  }
}
