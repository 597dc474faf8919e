// Passes the page's calls to the engine.

import { EventEmitter, on } from 'node:events'
import { RELAY, type RelayFrame } from '../../remote'
import type { Context } from '../dsh'
import { type Engine, EngineError, type EngineMethod } from '../engine/client'
import { toFailure } from '../rpc'
import { serveRemote } from './routes'

/** A page that is this many frames behind has stopped reading. It loses the call, and the host no memory. */
const MAX_BACKLOG = 20_000

export function relayPage(ctx: Context, engine: Engine): void {
  async function* run(method: EngineMethod, params: never, closed: AbortSignal): AsyncGenerator<RelayFrame> {
    const left = new AbortController()
    const frames = new EventEmitter()
    const backlog = on(frames, 'frame', { close: ['end'] })
    let waiting = 0
    const push = (frame: RelayFrame): void => {
      if (++waiting > MAX_BACKLOG) left.abort()
      frames.emit('frame', frame)
    }
    void engine
      .call(method, params, { signal: AbortSignal.any([closed, left.signal]), onItem: (item) => push({ item }) })
      .then(
        (result) => push({ result }),
        (error: unknown) => push({ failure: error instanceof EngineError ? error.failure : toFailure(error) }),
      )
      .finally(() => frames.emit('end'))
    try {
      for await (const [frame] of backlog) {
        waiting--
        yield frame
      }
    } finally {
      left.abort()
    }
  }
  serveRemote(ctx, RELAY.namespace, { [RELAY.name]: { ...RELAY, run } })
}
