// What was looked into, and how each inquiry ended.

import { StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { Review, SuspectRow } from '../../generated/protocol'
import { useSay } from '../page/language'
import { Citations } from './evidence'
import { STATES, STRINGS } from './strings'

const DOTS = {
  'not-started': 'idle',
  investigating: 'ongoing',
  challenging: 'ongoing',
  failed: 'error',
  defect: 'error',
  cleared: 'done',
  dismissed: 'idle',
  unchecked: 'warning',
} as const

/** With `only`, those rows in brief. */
export function Suspects({
  id,
  review,
  only,
}: {
  id: string
  review: Review
  only?(row: SuspectRow): boolean
}): ReactNode {
  const [say, rows] = [useSay(), review.suspects.filter(only ?? Boolean)]
  if (rows.length === 0) return null
  return (
    <ul className="sotto-review-suspects">
      {rows.map((row) => {
        const state = row.status === 'settled' || row.status === 'unresolved' ? row.outcome : row.status
        const refuted = review.refuted.find((finding) => finding.id === row.id)
        const reason = row.reason ?? (row.status === 'unresolved' ? STRINGS.noReason : null)
        return (
          <li key={row.id}>
            <StateDot state={DOTS[state]} size={10} />
            <div className="sotto-prose">
              <span className="sotto-review-state">{say(STATES[state])}</span>
              {row.suspect}
              {refuted && <div className="sotto-muted">{say(STRINGS.refuted(refuted.title))}</div>}
              {reason && (!only || row.outcome === 'unchecked') && <div className="sotto-muted">{say(reason)}</div>}
              {!only && row.outcome !== 'defect' && <Citations review={id} citations={row.evidenceRefs} />}
            </div>
          </li>
        )
      })}
    </ul>
  )
}
