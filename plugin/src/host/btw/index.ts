import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers, Method } from '../rpc'

export function btwHandlers(_ctx: Context, _engine: Engine): Handlers<Extract<Method, `host/btw/${string}`>> {
  return {}
}
