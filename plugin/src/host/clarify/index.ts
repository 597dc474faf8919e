// Clarify's part in the host: what a session's model sees, and the public protocol with its page.

import type { ClarifyWireMethod } from '../../generated/protocol'
import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers, Method } from '../rpc'
import { need, wake } from '../services'
import { type RemoteMethod, serveRemote, serveRoute } from '../web/routes'
import { contextOf } from './context'
import { servePage } from './page'

const PARAMETERS: Record<ClarifyWireMethod, string[]> = {
  start: ['sessionId', 'seedText'],
  answer: ['processId', 'questionId', 'previewVersion', 'selectedOptionIds', 'customText'],
  refine: ['processId', 'previewVersion', 'feedback'],
  accept: ['processId', 'previewVersion'],
  fetchDraft: ['processId'],
  cancel: ['processId'],
}

export function clarifyHandlers(ctx: Context, engine: Engine): Handlers<Extract<Method, `host/clarify/${string}`>> {
  const relay = ([method, parameters]: [string, string[]]): [string, RemoteMethod] => {
    const run = (...values: unknown[]): Promise<unknown> => {
      const args = Object.fromEntries(parameters.map((name, index) => [name, values[index]]))
      const signal = values[parameters.length] as AbortSignal
      return engine.call('clarify/wire', { method: method as ClarifyWireMethod, args }, { signal })
    }
    return [method, { parameters, run }]
  }
  serveRemote(ctx, 'clarify', Object.fromEntries(Object.entries(PARAMETERS).map(relay)))
  serveRoute(ctx, '/clarify', servePage)

  return {
    'host/clarify/context': async ({ session, wake: wakes }) => {
      const agent = wakes ? await wake(ctx, session) : need(ctx, 'agents').get(session)
      return agent ? contextOf(agent) : null
    },
  }
}
