// Sotto's profile holds back the host's plugins that a conversation does not need. This loads them.

import type { Context } from './dsh'
import { need } from './services'

declare module './dsh' {
  interface Services {
    appReady: { onReady(listener: () => void): () => void }
    hmr: { runExclusive(work: () => Promise<void>): Promise<void> }
  }
}

declare global {
  /** Read by the rows of Sotto's profile. */
  var sottoWebEnabled: boolean | undefined
  var sottoFeedbackEnabled: boolean | undefined
}

export async function loadRows(ctx: Context, group: 'sottoWebEnabled' | 'sottoFeedbackEnabled'): Promise<void> {
  // The host reloads its rows once when it is ready. A server started inside that reload refuses to save settings.
  await new Promise<void>((ready) => need(ctx, 'appReady').onReady(ready))
  await ctx.get('hmr')?.runExclusive(async () => {})
  globalThis[group] = true
  const loader = need(ctx, 'loader')
  await Promise.all([...loader.entries()].map((entry) => entry.refresh()))
  await loader.await()
}
