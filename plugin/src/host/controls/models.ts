// The models on offer, and choosing one for a session, as the default or for subagents.

import type { ChooseModel, ModelOffer } from '../../generated/protocol'
import type { Context, Selection } from '../dsh'
import { toRoute } from '../facts'
import { need, wake } from '../services'
import type { ControlHandlers } from '.'

declare module '../dsh' {
  interface Services {
    subagentModelSelection: { current(): { enabled: boolean; allowedModels: Selection[] } }
  }
}

interface Catalog {
  groups: { id: string; models: { id: string }[] }[]
  failures?: { id: string; message: string }[]
}

interface ModelDetails {
  reasoning?: { efforts: { id: string }[]; defaultEffort?: string }
  inputModalities?: string[]
  context?: { contextWindow: number }
}

const SUBAGENT_ROW = 'subagent-model-selection-settings'

export function modelHandlers(ctx: Context): ControlHandlers<'model'> {
  let choosing: Promise<unknown> = Promise.resolve()
  return {
    'host/controls/model/list': async (_, { signal }) => {
      const { groups, failures = [] }: Catalog = await need(ctx, 'sessionController').modelCatalog()
      const offers = groups.flatMap(({ id, models }) => models.map((model) => describe(ctx, id, model.id, signal)))
      return {
        offers: await Promise.all(offers),
        unlisted: failures.map(({ id, message }) => ({ provider: id, error: message })),
      }
    },

    // One at a time, or a choice could take another's passing default for the one to put back.
    'host/controls/model/choose': (choice) => {
      const chosen = choosing.then(() => choose(ctx, choice))
      choosing = chosen.catch(() => {})
      return chosen
    },

    'host/controls/model/subagents': () => {
      const { enabled, allowedModels } = need(ctx, 'subagentModelSelection').current()
      return enabled ? allowedModels.map(toRoute) : []
    },

    'host/controls/model/allowSubagents': async ({ routes }) => {
      const allowedModels = routes.map(({ provider, model }) => ({ provider, model }))
      await need(ctx, 'settings').update(SUBAGENT_ROW, { enabled: routes.length > 0, allowedModels })
      return null
    },
  }
}

async function describe(ctx: Context, provider: string, model: string, signal: AbortSignal): Promise<ModelOffer> {
  const details: ModelDetails = await need(ctx, 'llm').resolveModelInfo(provider, model, signal)
  return {
    route: { provider, model, effort: details.reasoning?.defaultEffort ?? null },
    efforts: details.reasoning?.efforts.map(({ id }) => id) ?? [],
    takesImages: details.inputModalities?.includes('image') ?? false,
    contextWindow: details.context?.contextWindow ?? null,
  }
}

async function choose(ctx: Context, { route, session, asDefault }: ChooseModel): Promise<null> {
  const defaults = need(ctx, 'agentDefaultModel')
  const selection = { provider: route.provider, model: route.model, reasoningEffort: route.effort ?? undefined }
  const agent = session === null ? undefined : await wake(ctx, session)
  if (asDefault) await defaults.saveSelection(selection)
  if (!agent) return null

  // `selectModel` also saves its choice as the default, in the background. Saves commit in order, so ours undoes that.
  const wanted = defaults.currentSelection()
  await need(ctx, 'sessionController').selectModel({ sessionId: agent.id, ...selection })
  await Promise.all([defaults.saveSelection(wanted), ctx.get('sessions')?.flush(agent.session)])
  return null
}
