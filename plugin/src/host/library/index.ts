import type { Context } from '../dsh'
import type { Handlers, Method } from '../rpc'

export function libraryHandlers(_ctx: Context): Handlers<Extract<Method, `host/library/${string}`>> {
  return {}
}
