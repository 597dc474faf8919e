// The tab in the right sidebar: one review in full, the session's other reviews, and its advice.

import { Button, Checkbox } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { KeptReview, Review } from '../../generated/protocol'
import { AdviceList } from '../advisor'
import { JevResult } from '../jev'
import type { SessionProps } from '../page/dsh'
import { useResult } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { FailureNote } from '../ui/controls'
import { Citations, Receipt } from './evidence'
import { FillButton } from './fill'
import { chosenIn, goToReply } from './navigation'
import { Body, Intent, LoadFailure, Mismatch, Spending, StopButton, Summary, Title } from './parts'
import { intentOf, start, sync, useReviews } from './reviews'
import { STRINGS } from './strings'
import { Suspects } from './suspects'

export function Sidebar(props: SessionProps): ReactNode {
  const [{ sessionId }, say] = [props, useSay()]
  const [{ all, failure }, chosen] = [useReviews(sessionId), useStore(chosenIn(sessionId))]
  const watched = chosen ? all?.find(({ id }) => id === chosen.review) : all?.[0]
  // Only the latest review of each reply is watched, and the inbox also opens earlier ones.
  const earlier = useResult('review/follow', all && chosen && !watched ? { id: chosen.review } : undefined)
  const kept = watched ?? earlier.value
  const others = all?.filter(({ id }) => id !== kept?.id) ?? []
  return (
    <div className="sotto-review sotto-review-sidebar">
      <LoadFailure failure={failure} onRetry={() => sync(sessionId)} />
      {earlier.failure && <FailureNote failure={earlier.failure} />}
      {all?.length === 0 && !chosen && <p className="sotto-muted">{say(STRINGS.noReviews)}</p>}
      {kept && <Details key={kept.id} {...props} kept={kept} opened={chosen?.annotation} />}
      {others.length > 0 && <h3>{say(STRINGS.otherReviews)}</h3>}
      {others.map(({ id, review }) => (
        <button
          key={id}
          type="button"
          className="sotto-review-other"
          onClick={() => chosenIn(sessionId).set({ review: id })}
        >
          <span>{review?.opening}</span>
          <small>{say(review?.summary ?? STRINGS.damaged)}</small>
        </button>
      ))}
      <h3>{say(STRINGS.advice)}</h3>
      <AdviceList sessionId={sessionId} />
    </div>
  )
}

interface DetailsProps extends SessionProps {
  kept: KeptReview
  /** The annotation whose evidence was asked for. */
  opened?: string
}

function Details(props: DetailsProps): ReactNode {
  const [{ kept }, say] = [props, useSay()]
  const { id, session, messageId, review } = kept
  const [receipt, setReceipt] = useState<string>()
  const again = async (): Promise<void> => {
    const started = await start(session, messageId, false)
    if (started) chosenIn(session).set({ review: started })
  }
  return (
    <>
      <Summary review={review} />
      {review && <Spending review={review} />}
      <div className="sotto-review-actions">
        {review?.status === 'running' ? (
          <StopButton id={id} />
        ) : (
          <Button size="sm" variant="outline" onClick={() => void again()}>
            {say(STRINGS.again)}
          </Button>
        )}
        <Button size="sm" variant="outline" onClick={() => void goToReply(kept)}>
          {say(STRINGS.goToReply)}
        </Button>
      </div>
      <Mismatch kept={kept} />
      {review && review.annotations.length > 0 && <Annotations {...props} review={review} />}
      {review && review.suspects.length > 0 && <h3>{say(STRINGS.points)}</h3>}
      {review && <Suspects id={id} review={review} />}
      {review?.jev && <JevResult report={review.jev} onEvidence={setReceipt} />}
      {receipt && <Receipt key={receipt} review={id} id={receipt} />}
    </>
  )
}

function Annotations(props: DetailsProps & { review: Review }): ReactNode {
  const [{ kept, opened, review }, say] = [props, useSay()]
  const [ticks, setTicks] = useState<Record<string, boolean>>({})
  const isTicked = (id: string): boolean => ticks[id] ?? intentOf(kept, id) !== 'rejected'
  const ticked = review.annotations.map(({ id }) => id).filter(isTicked)
  return (
    <>
      <h3>
        {say(STRINGS.annotations)}
        {review.status !== 'running' && <FillButton {...props} review={kept.id} annotations={ticked} />}
      </h3>
      {review.annotations.map((annotation) => (
        <article
          key={annotation.id}
          ref={annotation.id === opened ? reveal : undefined}
          className="sotto-review-annotation"
          data-intent={intentOf(kept, annotation.id)}
        >
          <header>
            <Title annotation={annotation} />
          </header>
          <Body annotation={annotation} />
          <Citations review={kept.id} citations={annotation.evidence} open={annotation.id === opened} />
          <footer>
            <Checkbox
              label={say(STRINGS.include)}
              checked={isTicked(annotation.id)}
              onChange={(checked) => setTicks({ ...ticks, [annotation.id]: checked })}
            />
            <Intent kept={kept} annotation={annotation} />
          </footer>
        </article>
      ))}
    </>
  )
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}
