import type { Context } from '../dsh'
import type { Handlers, Method } from '../rpc'

export function readingHandlers(_ctx: Context): Handlers<Extract<Method, `host/reading/${string}`>> {
  return {}
}
