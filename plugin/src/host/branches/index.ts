// What the engine needs of the host to record turns and to ask their questions again.

import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers, Method } from '../rpc'
import { readExchange, readOutline } from './outline'
import { startBranch } from './sending'
import { reportTurns } from './turns'

export function branchesHandlers(ctx: Context, engine: Engine): Handlers<Extract<Method, `host/branches/${string}`>> {
  reportTurns(ctx, engine)
  return {
    'host/branches/outline': (request, { signal }) => readOutline(ctx, request, signal),
    'host/branches/exchange': ({ session, seq }, { signal }) => readExchange(ctx, session, seq, signal),
    'host/branches/start': (request, { signal }) => startBranch(ctx, request, signal),
  }
}
