// What the advisor's gates need from a session's log. Compaction removes nothing from it.

import type { AdvisorLog } from '../../generated/protocol'
import { callIdOf } from '../cards'
import type { Session, SessionEvent } from '../dsh'

export function thisTurn(session: Session): readonly SessionEvent[] {
  const events = session.snapshotEvents()
  return events.slice(
    Math.max(
      0,
      events.findLastIndex(({ type }) => type === 'turn/start'),
    ),
  )
}

export function callsIn(events: readonly SessionEvent[]): AdvisorLog['calls'] {
  return events.flatMap((event) => {
    const id = callIdOf(event)
    return id ? { seq: event.seq, id, name: event.data.name ?? '' } : []
  })
}

export function readLog(session: Session): AdvisorLog | null {
  try {
    const turn = thisTurn(session)
    const earlier = callsIn(session.snapshotEvents().slice(0, -turn.length))
    return {
      turn: turn[0]?.seq ?? 0,
      earlierTools: [...new Set(earlier.map(({ name }) => name))],
      calls: callsIn(turn),
    }
  } catch {
    return null
  }
}
