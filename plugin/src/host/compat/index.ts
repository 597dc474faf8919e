// The routes that scripts for the community plugins call. The engine writes their answers.

import type { IncomingMessage } from 'node:http'
import type { NamedModel, OptimizerReply } from '../../generated/protocol'
import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import { type Handlers, toFailure } from '../rpc'
import { need } from '../services'
import { serveRemote, serveRoute } from '../web/routes'

interface Entry {
  id: string
  name?: string
}

/** The longest draft fits even with every character escaped. */
const MAX_BODY_BYTES = 4 << 20

export function compatHandlers(ctx: Context, engine: Engine): Handlers<'host/compat/catalog'> {
  serveRemote(ctx, 'auxiliary-runtime', {
    snapshot: {
      parameters: ['sessionId'],
      run: (id: unknown, signal: AbortSignal) =>
        engine.call('compat/snapshot', { sessionId: String(id) }, { signal }).catch(keepCode),
    },
    cancel: {
      parameters: ['callId'],
      run: (id: unknown, signal: AbortSignal) =>
        engine.call('compat/cancel', { callId: String(id) }, { signal }).catch(keepCode),
    },
  })
  serveOptimizer(ctx, 'GET', 'models', (_, signal) => engine.call('compat/models', {}, { signal }))
  serveOptimizer(ctx, 'POST', 'optimize', async (request, signal) =>
    engine.call('compat/optimize', { body: await readBody(request) }, { signal }),
  )

  return {
    'host/compat/catalog': async () => {
      const named = ({ id, name = id }: Entry): NamedModel => ({ id, name })
      const { groups } = await need(ctx, 'sessionController').modelCatalog()
      return groups.map((group) => ({ ...named(group), models: group.models.map(named) }))
    },
  }
}

/** The host knows its own `RemoteError` by this mark, and reports any other error as `gateway/internal`. */
function keepCode(error: Error): never {
  throw Object.assign(error, { isDSHRemoteError: true, details: {} })
}

function serveOptimizer(
  ctx: Context,
  method: string,
  name: string,
  answer: (request: IncomingMessage, signal: AbortSignal) => Promise<OptimizerReply>,
): void {
  serveRoute(ctx, `/plugins/input-optimizer/${name}`, async (request, response) => {
    if (request.method !== method) return void response.writeHead(405, { allow: method }).end()
    const left = new AbortController()
    response.on('close', () => left.abort())
    const { status, body } = await answer(request, left.signal).catch((error: unknown) => ({
      status: 502,
      body: { ok: false, error: { code: 'LLM_ERROR', message: toFailure(error).message.en } },
    }))
    response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', 'cache-control': 'no-store' })
    response.end(JSON.stringify(body))
  })
}

/** One that is too large is read to its end but not kept, since a client that is cut off never sees the refusal. */
async function readBody(request: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  return bytes > MAX_BODY_BYTES ? null : Buffer.concat(chunks).toString()
}
