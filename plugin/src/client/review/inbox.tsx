// The inbox page: reviews, newest first, with what is left to do about each annotation.

import { Button, SegmentedControl } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { InboxFilter, KeptReview } from '../../generated/protocol'
import { page } from '../page'
import { useResult } from '../page/engine'
import { useSay } from '../page/language'
import { currentSession, openDetails, rowOf } from './navigation'
import { Body, Intent, LoadFailure, Mismatch, Summary, Title } from './parts'
import { intentOf } from './reviews'
import { FILTERS, STRINGS } from './strings'

export function Inbox(): ReactNode {
  const [say, [own]] = [useSay(), useState(currentSession)]
  const [query, setQuery] = useState({ session: own ?? null, filter: 'all' as InboxFilter, page: 0 })
  const { value, failure, reload } = useResult('review/inbox', query)
  const filters = (Object.keys(FILTERS) as InboxFilter[]).map((filter) => ({
    value: filter,
    label: `${say(FILTERS[filter])} ${value?.counts[filter] ?? ''}`,
  }))
  const scopes = [
    { value: 'own', label: say(STRINGS.thisSession) },
    { value: 'all', label: say(STRINGS.allSessions) },
  ]
  const turn = (to: number, label: string) => (
    <Button
      size="sm"
      variant="outline"
      disabled={to < 0 || to === value?.pages}
      onClick={() => setQuery({ ...query, page: to })}
    >
      {label}
    </Button>
  )
  return (
    <div className="sotto-review-inbox">
      <div className="sotto-review">
        <h1>
          {say(STRINGS.inbox)}
          <Button size="sm" variant="ghost" onClick={reload}>
            {say(STRINGS.refresh)}
          </Button>
        </h1>
        <nav>
          <SegmentedControl
            id="sotto-review-filter"
            label={say(STRINGS.filter)}
            value={query.filter}
            options={filters}
            onChange={(filter) => setQuery({ ...query, filter, page: 0 })}
          />
          {own && (
            <SegmentedControl
              id="sotto-review-scope"
              label={say(STRINGS.scope)}
              value={query.session ? 'own' : 'all'}
              options={scopes}
              onChange={(scope) => setQuery({ ...query, session: scope === 'own' ? own : null, page: 0 })}
            />
          )}
        </nav>
        <LoadFailure failure={failure} onRetry={reload} />
        {value?.reviews.length === 0 && (
          <p className="sotto-muted">{say(value.counts.all === 0 ? STRINGS.noReviews : STRINGS.noneMatch)}</p>
        )}
        {value?.reviews.map((kept) => (
          <Entry key={kept.id} kept={kept} onWritten={reload} />
        ))}
        {value && value.pages > 1 && (
          <footer>
            {turn(value.page - 1, say(STRINGS.newer))}
            <span className="sotto-muted">{`${value.page + 1} / ${value.pages}`}</span>
            {turn(value.page + 1, say(STRINGS.older))}
          </footer>
        )}
      </div>
    </div>
  )
}

function Entry({ kept, onWritten }: { kept: KeptReview; onWritten(): void }): ReactNode {
  const [say, { review, session }] = [useSay(), kept]
  const locale = page.locale.getSnapshot().active
  const when = review && new Date(review.startedAt).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' })
  const open = (
    <Button size="sm" variant="outline" onClick={() => void openDetails(kept)}>
      {say(STRINGS.open)}
    </Button>
  )
  return (
    <section className="sotto-review sotto-review-card">
      <Summary review={review} actions={open} />
      <div className="sotto-review-facts">
        {[when, rowOf(session)?.displayTitle, review?.opening].filter(Boolean).join(' · ')}
      </div>
      <Mismatch kept={kept} onWritten={onWritten} />
      {review?.annotations.map((annotation) => (
        <article key={annotation.id} className="sotto-review-annotation" data-intent={intentOf(kept, annotation.id)}>
          <header>
            <Title annotation={annotation} />
            <Intent kept={kept} annotation={annotation} onWritten={onWritten} />
          </header>
          <Body annotation={annotation} />
        </article>
      ))}
    </section>
  )
}
