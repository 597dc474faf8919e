// A DSH plugin for tests: switches the browser UI on and writes its address to the file that its row names.
import { writeFileSync } from 'node:fs'

export const inject = ['appReady', 'hmr', 'loader']

export function apply(ctx, { addressFile }) {
  ctx.appReady.onReady(async () => {
    // The host reloads its rows once when it is ready. A server started inside that reload refuses to save settings.
    await ctx.hmr.runExclusive(async () => {})
    globalThis.sottoWebEnabled = true
    for (const entry of ctx.loader.entries()) await entry.refresh()
    await ctx.loader.await()
    writeFileSync(addressFile, ctx.get('connection').authenticatedUrl(ctx.get('webServer').getOrigin()))
  })
}
