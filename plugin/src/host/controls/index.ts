import type { Context } from '../dsh'
import type { Handlers, Method } from '../rpc'

export function controlsHandlers(_ctx: Context): Handlers<Extract<Method, `host/controls/${string}`>> {
  return {}
}
