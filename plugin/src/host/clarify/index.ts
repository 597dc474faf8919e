import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers, Method } from '../rpc'
import { need, wake } from '../services'
import { contextOf } from './context'

export function clarifyHandlers(ctx: Context, _engine: Engine): Handlers<Extract<Method, `host/clarify/${string}`>> {
  return {
    'host/clarify/context': async ({ session, wake: wakes }) => {
      const agent = wakes ? await wake(ctx, session) : need(ctx, 'agents').get(session)
      return agent ? contextOf(agent) : null
    },
  }
}
