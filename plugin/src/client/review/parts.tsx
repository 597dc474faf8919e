// What the card, the sidebar and the inbox all draw.

import { Button, SegmentedControl, StateDot, Tag, Tooltip } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useId, useState } from 'react'
import type { Annotation, AnnotationIntent, KeptReview, Review } from '../../generated/protocol'
import { answeredBy } from '../advisor'
import { type Text, useSay } from '../page/language'
import { intentOf, mark, type Reviews, resetIntents, stop } from './reviews'
import { INTENTS, SEVERITIES, STRINGS } from './strings'

/** The summary, with everything that keeps it from being a clean pass. */
export function Summary({ review, actions }: { review: Review | null; actions?: ReactNode }): ReactNode {
  const say = useSay()
  return (
    <>
      <div className="sotto-review-summary">
        <StateDot state={dot(review)} />
        <strong role="status">{say(review?.summary ?? STRINGS.damaged)}</strong>
        {actions}
      </div>
      {review && (review.error || review.notes.length > 0) && (
        <ul className="sotto-review-notes">
          {[...(review.error ? [review.error.message] : []), ...review.notes].map((note) => (
            <li key={note.en}>{say(note)}</li>
          ))}
        </ul>
      )}
    </>
  )
}

function dot(review: Review | null): 'ongoing' | 'done' | 'warning' | 'error' {
  if (review?.status === 'running') return 'ongoing'
  if (!review || review.status === 'error' || review.verdict === 'changes') return 'error'
  return review.status === 'sound' ? 'done' : 'warning'
}

export function Spending({ review }: { review: Review }): ReactNode {
  const [say, { modelUsage, tokens, status, limitMs, elapsedMs }] = [useSay(), review]
  const [since, setSince] = useState({ elapsedMs, seconds: 0 })
  useEffect(() => {
    if (status !== 'running') return
    let seconds = 0
    const timer = setInterval(() => setSince({ elapsedMs, seconds: ++seconds }), 1_000)
    return () => clearInterval(timer)
  }, [status, elapsedMs])
  const left = Math.floor((limitMs - elapsedMs) / 1_000) - (since.elapsedMs === elapsedMs ? since.seconds : 0)

  const total = Object.values(tokens).reduce((sum, count) => sum + count, 0)
  const facts = [
    answeredBy(modelUsage, say),
    say(STRINGS.spent(review.modelRequests, review.toolCalls, total)),
    say(status === 'running' ? STRINGS.left(Math.max(left, 0)) : STRINGS.took(Math.ceil(elapsedMs / 1_000))),
  ]
  return <div className="sotto-review-facts">{facts.join(' · ')}</div>
}

export function StopButton({ id }: { id: string }): ReactNode {
  const say = useSay()
  return (
    <Tooltip label={say(STRINGS.noRefund)} side="top" portal>
      <Button size="sm" variant="outline" onClick={() => void stop(id)}>
        {say(STRINGS.stop)}
      </Button>
    </Tooltip>
  )
}

export function Title({ annotation }: { annotation: Annotation }): ReactNode {
  const [say, { severity, title, provisional }] = [useSay(), annotation]
  return (
    <span className="sotto-review-title">
      <Tag tone={severity === 'blocker' ? 'danger' : 'warning'}>{say(SEVERITIES[severity])}</Tag>
      <strong>{title}</strong>
      {provisional && <Tag tone="outline">{say(STRINGS.provisional)}</Tag>}
    </span>
  )
}

export function Body({ annotation }: { annotation: Annotation }): ReactNode {
  const { severity, passage, comment } = annotation
  return (
    <>
      <blockquote className="sotto-review-passage sotto-prose">
        {passage.before}
        {passage.words && <mark data-severity={severity}>{passage.words}</mark>}
        {passage.after}
      </blockquote>
      <div className="sotto-prose">{comment}</div>
    </>
  )
}

interface Marking {
  kept: KeptReview
  /** Called after a write, whether or not it was taken. */
  onWritten?(): void
}

export function Intent({ kept, annotation, onWritten }: Marking & { annotation: Annotation }): ReactNode {
  const [say, id] = [useSay(), useId()]
  if (kept.review?.status === 'running' || kept.triage.fingerprintMismatch) return null
  const values: AnnotationIntent[] = ['pending', 'planned', 'rejected']
  return (
    <SegmentedControl
      id={id}
      label={say(STRINGS.intent)}
      value={intentOf(kept, annotation.id)}
      options={values.map((value) => ({ value, label: say(INTENTS[value]) }))}
      onChange={(intent) => void mark(kept, annotation.id, intent).then(onWritten)}
    />
  )
}

export function Mismatch({ kept, onWritten }: Marking): ReactNode {
  if (!kept.review || !kept.triage.fingerprintMismatch) return null
  return (
    <Trouble text={STRINGS.mismatch} action={STRINGS.reset} onAction={() => void resetIntents(kept).then(onWritten)} />
  )
}

/** What is on show may be out of date, which must not pass for a review that has ended or for there being none. */
export function LoadFailure({ failure, onRetry }: Pick<Reviews, 'failure'> & { onRetry(): void }): ReactNode {
  return failure && <Trouble text={STRINGS.notLoaded(failure.message)} action={STRINGS.sync} onAction={onRetry} />
}

function Trouble({ text, action, onAction }: { text: Text; action: Text; onAction(): void }): ReactNode {
  const say = useSay()
  return (
    <div className="sotto-failure" role="alert">
      <span>{say(text)}</span>
      <Button size="sm" variant="outline" onClick={onAction}>
        {say(action)}
      </Button>
    </div>
  )
}
