// The plugin's entry: starts the engine and answers it with the host's services.

import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { VERSION } from '../generated/protocol'
import { Activity } from './activity'
import { controlsHandlers } from './controls'
import { Decisions } from './decisions'
import type { Context } from './dsh'
import { superviseEngine } from './engine'
import { Environments } from './environments'
import { followHandlers } from './follow'
import { generateHandlers } from './generate'
import { imageHandlers } from './images'
import { libraryHandlers } from './library'
import { offerHandlers } from './offers'
import { providerHandlers } from './providers'
import { queueHandlers } from './queue'
import { readingHandlers } from './reading'
import type { Handlers } from './rpc'
import { CodedError, missingServices, need } from './services'
import { sessionHandlers } from './sessions'

export const name = 'sotto'

export function apply(ctx: Context): void {
  const executable = process.env.SOTTO_ENGINE
  if (!executable) throw new Error('SOTTO_ENGINE does not name the sotto executable')

  const decisions = new Decisions(ctx, () => activity.changed())
  const activity: Activity = new Activity(ctx, decisions)
  const environments = new Environments(ctx)
  const exit = (code: number): null => {
    if (process.env.SOTTO_MANAGED) ctx.get('appExit')?.(code)
    return null
  }

  const handlers: Handlers = {
    'host/hello': async ({ protocol }) => {
      if (protocol !== VERSION) throw new CodedError('VERSION_MISMATCH', `the plugin speaks protocol ${VERSION}`)
      const [version] = await Promise.all([hostVersion(ctx), need(ctx, 'loader').await()])
      return { version, pid: process.pid, missing: missingServices(ctx) }
    },
    'host/exit': () => exit(0),
    'host/watch': (_, call) => activity.watch(call),
    'host/decide': ({ id, verdict }) => decisions.settle(id, verdict),
    ...sessionHandlers(ctx, activity, environments),
    ...followHandlers(ctx),
    ...providerHandlers(ctx),
    ...generateHandlers(ctx),
    ...offerHandlers(ctx),
    ...queueHandlers(ctx),
    ...imageHandlers(ctx),
    ...readingHandlers(ctx),
    ...controlsHandlers(ctx),
    ...libraryHandlers(ctx),
  }
  ctx.effect(() => superviseEngine(executable, handlers, () => exit(1)))
}

async function hostVersion(ctx: Context): Promise<string> {
  try {
    const path = createRequire(ctx.baseUrl).resolve('@deepseek-ai/dsh-app-boot')
    const boot: { getDshRuntimeVersion(): string } = await import(pathToFileURL(path).href)
    return boot.getDshRuntimeVersion()
  } catch {
    return 'unknown'
  }
}
