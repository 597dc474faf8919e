import { Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { JevCheck, JevReport } from '../../generated/protocol'
import { useSay } from '../page/language'
import { REASONS, RELATIONS, STRINGS } from './strings'

const TONES = { supports: 'success', contradicts: 'danger', insufficient: 'neutral' } as const

interface Links {
  /** Opens a receipt by its id. */
  onEvidence?(id: string): void
}

export function JevResult({ report, onEvidence }: { report: JevReport } & Links): ReactNode {
  const [{ reason, usage, omittedChecks }, say] = [report, useSay()]
  const facts = [
    report.model ?? report.requestedModel,
    reason && say(STRINGS.notChecked(REASONS[reason])),
    usage && say(STRINGS.usage(usage.inputTokens, usage.outputTokens)),
    omittedChecks > 0 && say(STRINGS.omitted(omittedChecks)),
  ]
  // Where the whole request failed, its reason is not repeated for each claim.
  const checks = report.checks.filter((check) => check.status === 'completed' || check.reason !== reason)
  return (
    <section className="sotto-jev" aria-label="Jev">
      <div>
        <strong>Jev</strong> <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      {checks.map((check) => (
        <Check key={check.id} check={check} onEvidence={onEvidence} />
      ))}
      {!reason && <small>{say(report.scope ? STRINGS.contextOnly : STRINGS.advisory)}</small>}
    </section>
  )
}

function Check({ check, onEvidence }: { check: JevCheck } & Links): ReactNode {
  const say = useSay()
  return (
    <div className="sotto-jev-check">
      <span>{check.claim || check.id}</span>
      {check.status === 'completed' ? (
        <Tag
          tone={TONES[check.relation]}
        >{`${say(RELATIONS[check.relation])} ${Math.round(check.confidence * 100)}%`}</Tag>
      ) : (
        <small>{say(STRINGS.notChecked(REASONS[check.reason]))}</small>
      )}
      {check.disagreement && <Tag tone="warning">{say(STRINGS.disagrees)}</Tag>}
      {onEvidence &&
        check.evidenceRefs.map((id) => (
          <button key={id} type="button" onClick={() => onEvidence(id)}>
            {id}
          </button>
        ))}
    </div>
  )
}
