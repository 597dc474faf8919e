// Ways in over HTTP. Each is behind the host's login, and yields to a plugin that already has its name.

import type { IncomingMessage, ServerResponse } from 'node:http'
import { remoteDescriptor } from '../../remote'
import { claim } from '../claims'
import type { Context } from '../dsh'
import { need } from '../services'

export type RouteHandler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>

export interface RemoteMethod {
  /** The names of its arguments. `run` gets their values, `undefined` for a missing one, and then an `AbortSignal`. */
  parameters: string[]
  /** Whether `run` returns an async iterable. */
  streams?: true
  run(...values: never[]): unknown
}

export function serveRoute(ctx: Context, path: string, handle: RouteHandler): void {
  ctx.inject(['webServer', 'connection'], (ctx) => {
    const handler: RouteHandler = async (request, response) => {
      try {
        // Later hosts check the login themselves, and lack this method.
        const rejection = need(ctx, 'connection').requestRejection?.(request)
        if (rejection) response.writeHead(rejection).end()
        else await handle(request, response)
      } catch {
        if (!response.headersSent) response.writeHead(500)
        response.end()
      }
    }
    claim(ctx, path, () => need(ctx, 'webServer').register({ kind: 'exact', path, handler }))
  })
}

/** Serves `POST /api/<namespace>/<method>`. */
export function serveRemote(ctx: Context, namespace: string, methods: Record<string, RemoteMethod>): void {
  const entries = Object.entries(methods)
  const serviceKey = `sotto:${namespace}`
  const service: Record<string, unknown> = Object.fromEntries(entries.map(([name, { run }]) => [name, run]))
  service.typertRemote = { service, serviceKey, namespace }
  ctx.provide(serviceKey, service)
  ctx.inject(['typert'], (ctx) =>
    claim(ctx, `/api/${namespace}`, () =>
      need(ctx, 'typert').register({
        package: `dsh-sotto/${namespace}`,
        face: 'host',
        schemas: [],
        model: { services: [], events: [], objects: [] },
        invocations: entries.map(([name, method]) => remoteDescriptor(namespace, name, method, { mode: 'src-json' })),
      }),
    ),
  )
}
