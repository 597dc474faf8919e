// The host's projections in the protocol's shape.

import type { Facts, Route, Tokens } from '../generated/protocol'
import type { Message, Projections, Selection } from './dsh'

const QUEUE_PREVIEW = 200

export const FACT_KEYS: ReadonlySet<string> = new Set<keyof Projections>([
  'title',
  'workingDirectory',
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
  return {
    title: values.title ?? null,
    folder: values.workingDirectory ?? null,
    route: values.modelSelection?.next ? toRoute(values.modelSelection.next) : null,
    preset: values.agentPreset ?? null,
    // `pending` is a switch that takes effect at the next step.
    planning: values.plan ? values.plan.active !== values.plan.pending : false,
    permission: values.permissions?.currentValue ?? null,
    context: used !== undefined && contextWindow ? { used: Math.round(used), window: contextWindow } : null,
    tokens: toTokens((bucket) => values.tokenUsage?.[bucket] ?? 0),
    queue: waitingIn(values).map((message) => ({
      id: message.id ?? '',
      requestId: message.source?.rpcId ?? null,
      preview: textOf(message).slice(0, QUEUE_PREVIEW),
      steering: values.inbox?.['next-step'].includes(message) ?? false,
      hasAttachments: message.content.some(({ type }) => type !== 'text'),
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

/** The user's own messages that the agent has not taken yet, in the order that it will. */
export function waitingIn({ inbox }: Projections): Message[] {
  return [...(inbox?.['next-step'] ?? []), ...(inbox?.['next-turn'] ?? [])].filter(
    ({ source }) => source?.kind === 'user',
  )
}

export function textOf({ content }: Message): string {
  return content.map(({ text }) => text ?? '').join('')
}
