// The host's projections in the protocol's shape.

import type { Facts, Route, Tokens } from '../generated/protocol'
import type { Projections, Selection } from './dsh'

const QUEUE_PREVIEW = 200

export const FACT_KEYS: ReadonlySet<string> = new Set<keyof Projections>([
  'title',
  'agentPreset',
  'modelSelection',
  'plan',
  'permissions',
  'contextPressure',
  'tokenUsage',
  'inbox',
])

export function toFacts(values: Projections): Facts {
  const { projectedTokens, pressureTokens, contextWindow } = values.contextPressure ?? {}
  const used = projectedTokens ?? pressureTokens
  const waiting = [...(values.inbox?.['next-step'] ?? []), ...(values.inbox?.['next-turn'] ?? [])]
  return {
    title: values.title ?? null,
    route: values.modelSelection?.next ? toRoute(values.modelSelection.next) : null,
    preset: values.agentPreset ?? null,
    // `pending` is a switch that takes effect at the next step.
    planning: values.plan ? values.plan.active !== values.plan.pending : false,
    permission: values.permissions?.currentValue ?? null,
    context: used !== undefined && contextWindow ? { used: Math.round(used), window: contextWindow } : null,
    tokens: toTokens((bucket) => values.tokenUsage?.[bucket] ?? 0),
    queue: waiting
      .filter(({ source }) => source?.kind === 'user')
      .map(({ content, source }) => ({
        requestId: source?.rpcId ?? null,
        preview: content.find((block) => block.text)?.text?.slice(0, QUEUE_PREVIEW) ?? '',
      })),
  }
}

export function toRoute({ provider, model, reasoningEffort }: Selection): Route {
  return { provider, model, effort: reasoningEffort ?? null }
}

export function toTokens(count: (bucket: keyof Tokens) => number): Tokens {
  return {
    uncachedInputTokens: count('uncachedInputTokens'),
    outputTokens: count('outputTokens'),
    cacheReadTokens: count('cacheReadTokens'),
    cacheWriteTokens: count('cacheWriteTokens'),
  }
}
