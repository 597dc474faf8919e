// The plugin's entry: starts the engine and answers it with the host's services.

import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { VERSION } from '../generated/protocol'
import { Activity } from './activity'
import { advisorHandlers } from './advisor'
import { branchesHandlers } from './branches'
import { btwHandlers } from './btw'
import { yieldedNames } from './claims'
import { clarifyHandlers } from './clarify'
import { compatHandlers } from './compat'
import { controlsHandlers } from './controls'
import { Decisions } from './decisions'
import type { Context } from './dsh'
import { Engine } from './engine/client'
import { engineCommand } from './engine/command'
import { superviseEngine } from './engine/supervise'
import { Environments } from './environments'
import { explainHandlers } from './explain'
import { followHandlers } from './follow'
import { generateHandlers } from './generate'
import { imageHandlers } from './images'
import { jevHandlers } from './jev'
import { libraryHandlers } from './library'
import { offerHandlers } from './offers'
import { missingServices, probe } from './probe'
import { providerHandlers } from './providers'
import { queueHandlers } from './queue'
import { readingHandlers } from './reading'
import { reviewHandlers } from './review'
import type { Handlers } from './rpc'
import { saveFinishedTurns } from './saving'
import { CodedError, need } from './services'
import { sessionHandlers } from './sessions'
import { webHandlers } from './web'

export const name = 'sotto'

export function apply(ctx: Context): void {
  const command = engineCommand(ctx)
  const engine = new Engine()
  const decisions = new Decisions(ctx, () => activity.changed())
  const activity: Activity = new Activity(ctx, decisions)
  const environments = new Environments(ctx)
  const exit = (code: number): null => {
    if (process.env.SOTTO_MANAGED) (ctx.get('appExit') ?? process.exit)(code)
    return null
  }

  const handlers: Handlers = {
    'host/hello': async ({ protocol }) => {
      if (protocol !== VERSION) throw new CodedError('VERSION_MISMATCH', `the plugin speaks protocol ${VERSION}`)
      const [version] = await Promise.all([hostVersion(ctx), need(ctx, 'loader').await()])
      return { version, pid: process.pid, missing: missingServices(ctx), yielded: await yieldedNames() }
    },
    'host/standBy': ({ why }) => engine.refuse(why),
    'host/exit': () => exit(0),
    'host/probe': () => probe(ctx),
    'host/size': () => Math.round(process.memoryUsage.rss() / 2 ** 20),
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
    ...clarifyHandlers(ctx, engine),
    ...branchesHandlers(ctx, engine),
    ...advisorHandlers(ctx, engine),
    ...reviewHandlers(ctx),
    ...jevHandlers(ctx),
    ...explainHandlers(ctx),
    ...compatHandlers(ctx, engine),
    ...btwHandlers(ctx),
    ...webHandlers(ctx, engine),
  }
  saveFinishedTurns(ctx)
  ctx.effect(() => superviseEngine(command, handlers, engine, () => exit(1)))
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
