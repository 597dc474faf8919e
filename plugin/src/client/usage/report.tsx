// The three totals, their buckets, and the chart.

import { TextShimmer } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { DayUsage, Tokens } from '../../generated/protocol'
import { useWatch } from '../page/engine'
import { useSay } from '../page/language'
import { FailureNote } from '../ui/controls'
import { PURPOSES, STRINGS } from './strings'

const COLUMNS = ['uncached', 'cacheRead', 'cacheWrite', 'output', 'total', 'hitRate'] as const
const TOTALS = ['official', 'auxiliary', 'combined'] as const

export const compact: (count: number) => string = new Intl.NumberFormat('en', {
  notation: 'compact',
  maximumFractionDigits: 1,
}).format

export function total(tokens: Tokens): number {
  return tokens.uncachedInputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens + tokens.outputTokens
}

export function Report({ session }: { session: string | null }): ReactNode {
  const [{ value: usage, failure, reload }, say] = [useWatch('usage/watch', { session }), useSay()]
  const unreported = usage?.purposes.reduce((sum, { unreported }) => sum + unreported, 0)
  return (
    <div className="sotto-usage">
      {failure && <FailureNote failure={failure} onRetry={reload} />}
      {!usage && !failure && <TextShimmer active>{say(STRINGS.counting)}</TextShimmer>}
      {usage && (
        <>
          <dl>
            {TOTALS.map((name) => (
              <div key={name}>
                <dt>{say(STRINGS[name])}</dt>
                <dd title={total(usage[name]).toLocaleString()}>{compact(total(usage[name]))}</dd>
                <dd className="sotto-muted">{say(STRINGS[`${name}Is`])}</dd>
              </div>
            ))}
          </dl>
          <table>
            <thead>
              <tr>
                <td />
                {COLUMNS.map((name) => (
                  <th key={name} scope="col">
                    {say(STRINGS[name])}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <Row label={say(STRINGS.official)} tokens={usage.official} />
              <Row label={say(STRINGS.auxiliary)} tokens={usage.auxiliary} />
              {usage.purposes.map(({ purpose, calls, tokens }) => (
                <Row
                  key={purpose}
                  part
                  label={`${say(PURPOSES[purpose] ?? { en: purpose, zh: purpose })} ×${calls}`}
                  tokens={tokens}
                />
              ))}
            </tbody>
          </table>
          {unreported ? <p className="sotto-muted">{say(STRINGS.unreported(unreported))}</p> : null}
          <Chart days={usage.days} />
        </>
      )}
    </div>
  )
}

function Row({ label, tokens, part }: { label: string; tokens: Tokens; part?: true }): ReactNode {
  const { uncachedInputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = tokens
  const input = total(tokens) - outputTokens
  const counts = [uncachedInputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, total(tokens)]
  return (
    <tr data-part={part}>
      <th scope="row">{label}</th>
      {counts.map((count, column) => (
        <td key={COLUMNS[column]} title={count.toLocaleString()}>
          {compact(count)}
        </td>
      ))}
      <td>{input ? `${Math.floor((100 * cacheReadTokens) / input)}%` : '–'}</td>
    </tr>
  )
}

function Chart({ days }: { days: DayUsage[] }): ReactNode {
  const say = useSay()
  const peak = Math.max(0, ...days.map(({ tokens }) => total(tokens)))
  if (peak === 0) return <p className="sotto-muted">{say(STRINGS.noCalls)}</p>
  return (
    <figure>
      <figcaption>{say(STRINGS.byDay)}</figcaption>
      <ol>
        {days.map(({ date, tokens }) => (
          <li key={date} title={`${date}: ${total(tokens).toLocaleString()}`}>
            <span>{total(tokens) > 0 && compact(total(tokens))}</span>
            <i style={{ height: (80 * total(tokens)) / peak }} />
            <time dateTime={date}>{date.slice(5)}</time>
          </li>
        ))}
      </ol>
    </figure>
  )
}
