// The advisor's answer, as its card and the review's sidebar show it.

import { Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { Advice, AdviceItem, ModelUsage, Route } from '../../generated/protocol'
import { JevResult } from '../jev'
import { useResult } from '../page/engine'
import { type Say, useSay } from '../page/language'
import { FailureNote } from '../ui/controls'
import { Markdown } from '../ui/text'
import { STRINGS, TIERS } from './strings'

const TONES = { high: 'success', mid: 'info', low: 'neutral' } as const

export function AdviceList({ sessionId }: { sessionId: string }): ReactNode {
  const [{ value: saved, failure, reload }, say] = [useResult('advisor/list', { session: sessionId }), useSay()]
  if (failure) return <FailureNote failure={failure} onRetry={reload} />
  if (saved?.length === 0) return <p className="sotto-muted">{say(STRINGS.none)}</p>
  return saved?.map(({ id, question, advice }) => (
    <div key={id} className="sotto-advisor">
      <div className="sotto-prose sotto-muted">{question}</div>
      {advice ? <AdviceBody advice={advice} /> : <FailureNote failure={{ message: STRINGS.damaged }} />}
    </div>
  ))
}

export function AdviceBody({ advice: { text, items, issues, modelUsage, jev } }: { advice: Advice }): ReactNode {
  const say = useSay()
  // An answer that departs from the format has parts that no field holds.
  const isRegular = items.length > 0 && issues.length === 0
  return (
    <>
      {isRegular ? items.map((item) => <Item key={item.title} item={item} />) : <Markdown text={text} />}
      {jev && <JevResult report={jev} />}
      <small>{answeredBy(modelUsage, say)}</small>
    </>
  )
}

export function answeredBy(usage: ModelUsage | null, say: Say): string {
  const name = ({ provider, model }: Route): string => `${provider}/${model}`
  if (!usage) return say(STRINGS.notRecorded)
  return usage.used.map(name).join(', ') || say(STRINGS.unconfirmed(name(usage.requested)))
}

function Item({ item }: { item: AdviceItem }): ReactNode {
  const say = useSay()
  return (
    <article>
      <h4>
        {item.title} <Tag tone={TONES[item.tier]}>{say(TIERS[item.tier])}</Tag>
      </h4>
      <Markdown text={item.framing} />
      <dl>
        {item.pitfalls && <Field name={say(STRINGS.pitfalls)} text={item.pitfalls} />}
        <Field name={say(STRINGS.verify)} text={item.verificationTarget} />
      </dl>
    </article>
  )
}

function Field({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <Markdown text={text} />
      </dd>
    </>
  )
}
