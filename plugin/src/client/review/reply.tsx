// On the reply itself: the button that starts a review, and the card that shows it.

import { Button, IconChecklistOutlineRegular, Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useRef } from 'react'
import type { KeptReview } from '../../generated/protocol'
import type { SessionProps } from '../page/dsh'
import { useSay } from '../page/language'
import { IconButton } from '../ui/controls'
import { FillButton } from './fill'
import { highlight } from './highlights'
import { chosenIn, openDetails } from './navigation'
import { Body, LoadFailure, Spending, StopButton, Summary, Title } from './parts'
import { intentOf, start, sync, useReviews } from './reviews'
import { INTENTS, STRINGS } from './strings'
import { Suspects } from './suspects'

export function ReplyButton({ sessionId, messageId }: SessionProps & { messageId: string }): ReactNode {
  const kept = useReviews(sessionId).all?.find((kept) => kept.messageId === messageId)
  const review = async (): Promise<void> => {
    if (await start(sessionId, messageId, true)) chosenIn(sessionId).set(undefined)
  }
  return (
    <IconButton
      label={kept ? STRINGS.showReview : STRINGS.review}
      aria-pressed={kept !== undefined}
      onClick={({ detail }) => detail < 2 && void (kept ? openDetails(kept) : review())}
    >
      <IconChecklistOutlineRegular size={16} />
    </IconButton>
  )
}

export function ReplyCard(props: SessionProps & { seq: number }): ReactNode {
  const [{ all, failure }, say] = [useReviews(props.sessionId), useSay()]
  const kept = all?.find(({ messageSeq }) => messageSeq === props.seq)
  const card = useHighlights(kept)
  if (!kept) return null

  const { id, review, session, messageId, messageSeq } = kept
  const running = review?.status === 'running'
  const standing = review?.annotations.filter(({ id }) => intentOf(kept, id) !== 'rejected') ?? []
  const actions = (
    <>
      {running && <StopButton id={id} />}
      {(!review || review.error?.retryable) && (
        <Button size="sm" variant="outline" onClick={() => void start(session, messageId, false)}>
          {say(STRINGS.again)}
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={() => void openDetails(kept)}>
        {say(STRINGS.details)}
      </Button>
    </>
  )
  return (
    <section
      ref={card}
      className="sotto-review sotto-review-card"
      aria-label={say(STRINGS.tab)}
      data-sotto-reply={`${session}/${messageSeq}`}
    >
      <Summary review={review} actions={actions} />
      <LoadFailure failure={failure} onRetry={() => sync(session)} />
      {review?.annotations.map((annotation) => {
        const intent = intentOf(kept, annotation.id)
        return (
          <article key={annotation.id} className="sotto-review-annotation" data-intent={intent}>
            <header>
              <Title annotation={annotation} />
              {intent !== 'pending' && <Tag tone="neutral">{say(INTENTS[intent])}</Tag>}
              {annotation.evidence.length > 0 && (
                <Button size="sm" variant="ghost" onClick={() => void openDetails(kept, annotation.id)}>
                  {say(STRINGS.evidence)}
                </Button>
              )}
            </header>
            {intent !== 'rejected' && <Body annotation={annotation} />}
          </article>
        )
      })}
      {review && (
        <Suspects
          id={id}
          review={review}
          only={({ outcome }) => outcome !== 'defect' && (running || outcome === 'unchecked')}
        />
      )}
      {review && (
        <footer>
          <Spending review={review} />
          {!running && standing.length > 0 && (
            <FillButton {...props} review={id} annotations={standing.map(({ id }) => id)} />
          )}
        </footer>
      )}
    </section>
  )
}

function useHighlights(kept: KeptReview | undefined) {
  const card = useRef<HTMLElement>(null)
  useEffect(() => {
    const standing = kept?.review?.annotations.filter(({ id }) => intentOf(kept, id) !== 'rejected')
    return card.current && standing ? highlight(card.current, standing) : undefined
  }, [kept])
  return card
}
