// Models, credentials and the other things that a session starts from.

import type { NewProvider } from '../generated/protocol'
import type { Context, Selection } from './dsh'
import { toRoute } from './facts'
import type { Handlers } from './rpc'
import { need } from './services'

const DEEPSEEK = { provider: 'deepseek-official', row: 'llm-deepseek', credential: 'DEEPSEEK_API_KEY' }
const COMPATIBLE = { row: 'llm-pi-ai', api: 'openai-completions' }

type ProviderMethod = `host/${'defaults' | 'catalog' | 'model' | 'discover' | 'login' | 'sandbox'}`

export function providerHandlers(ctx: Context): Handlers<ProviderMethod> {
  return {
    'host/defaults': () => ({
      route: toRoute(need(ctx, 'agentDefaultModel').currentSelection()),
      preset: ctx.get('agentPresets')?.defaultId ?? null,
      permission: ctx.get('permissionPresets')?.defaultPreset ?? null,
    }),

    'host/catalog': async () => {
      const { groups } = await need(ctx, 'sessionController').modelCatalog()
      return groups.map(({ id, models }) => ({ id, models: models.map((model) => model.id) }))
    },

    'host/model': async ({ provider, model }, { signal }) => {
      const { reasoning, defaultMaxTokens, context } = await need(ctx, 'llm').resolveModelInfo(provider, model, signal)
      return {
        efforts: reasoning?.efforts.map(({ id }) => id) ?? [],
        defaultEffort: reasoning?.defaultEffort ?? null,
        maxTokens: defaultMaxTokens ?? null,
        contextWindow: context?.contextWindow ?? null,
      }
    },

    'host/discover': async ({ baseUrl, key }, { signal }) => {
      const endpoint = { api: COMPATIBLE.api, baseURL: baseUrl, apiKey: key }
      return (await need(ctx, 'llm').discoverModels(COMPATIBLE.row, endpoint, signal)).map(({ id }) => id)
    },

    'host/login': async ({ key, provider, session }) => {
      const selection = await (provider ? addProvider(ctx, key, provider) : saveDeepSeekKey(ctx, key))
      if (!selection) return null
      await need(ctx, 'agentDefaultModel').saveSelection(selection)
      if (session) await need(ctx, 'sessionController').selectModel({ sessionId: session, ...selection })
      return null
    },

    'host/sandbox': () =>
      need(ctx, 'sandbox')
        .confine(['true'], { mode: 'workspace-write', workspaceRoot: process.cwd() })
        .then(
          () => true,
          () => false,
        ),
  }
}

async function addProvider(ctx: Context, key: string, provider: NewProvider): Promise<Selection> {
  const { id, credential, baseUrl, model } = provider
  await need(ctx, 'credentials').set(credential, key)
  const declared = { api: COMPATIBLE.api, baseURL: baseUrl, apiKeyEnv: credential, models: [{ id: model }] }
  await need(ctx, 'settings').update(COMPATIBLE.row, { providers: { [id]: declared } })
  return { provider: id, model }
}

/** Returns the model to switch to, unless DeepSeek is the default already. */
async function saveDeepSeekKey(ctx: Context, key: string): Promise<Selection | undefined> {
  const rows = ctx.get('settings')?.describe()
  const credential = rows?.find(({ ns }) => ns === DEEPSEEK.row)?.value.apiKeyEnv ?? DEEPSEEK.credential
  await need(ctx, 'credentials').set(String(credential), key)

  if (need(ctx, 'agentDefaultModel').currentSelection().provider === DEEPSEEK.provider) return undefined
  const { groups } = await need(ctx, 'sessionController').modelCatalog()
  const model = groups.find(({ id }) => id === DEEPSEEK.provider)?.models[0]
  return model && { provider: DEEPSEEK.provider, model: model.id }
}
