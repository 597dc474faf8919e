// Switches DSH's own page on in a host that started without it.

import { randomBytes } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { yieldedNames } from '../claims'
import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import { loadRows } from '../rows'
import type { Handlers, Method } from '../rpc'
import { need } from '../services'
import { relayPage } from './relay'
import type { RouteHandler } from './routes'

declare module '../dsh' {
  interface Services {
    webStartup: { port?: number }
    webServer: {
      getOrigin(): string
      register(route: { kind: 'exact'; path: string; handler: RouteHandler }): () => void
    }
    typert: { register(contribution: object): () => void }
  }
  interface Connection {
    readonly browserAuth?: { secret: Buffer }
    authenticatedUrl(origin: string): string
    requestRejection?(request: IncomingMessage): 401 | 403 | undefined
  }
  interface WorkspaceRegistry {
    create(path: string): Promise<{ readonly sessionIds: string[]; attachSession(id: string): Promise<void> }>
  }
}

export function webHandlers(ctx: Context, engine: Engine): Handlers<Extract<Method, `host/web/${string}`>> {
  relayPage(ctx, engine)
  if (process.env.SOTTO_MANAGED) keepLoginOffDisk(ctx)

  return {
    'host/web/port': () => {
      const origin = ctx.get('webServer')?.getOrigin()
      return origin ? Number(new URL(origin).port || 80) : null
    },

    'host/web/serve': async ({ port, folder, sessions }) => {
      if (!ctx.get('webServer')) await switchOn(ctx, port)
      const url = need(ctx, 'connection').authenticatedUrl(need(ctx, 'webServer').getOrigin())
      // The page works without the folder in its list.
      await listFolder(ctx, folder, sessions).catch((error: unknown) => console.error(`sotto: ${error}`))
      return { url, yielded: await yieldedNames() }
    },
  }
}

async function switchOn(ctx: Context, port: number | null): Promise<void> {
  need(ctx, 'webStartup').port = port ?? 0
  await loadRows(ctx, 'sottoWebEnabled')
}

async function listFolder(ctx: Context, folder: string, sessions: string[]): Promise<void> {
  const workspace = await need(ctx, 'workspaceRegistry').create(folder)
  for (const session of sessions) if (!workspace.sessionIds.includes(session)) await workspace.attachSession(session)
}

/**
 * The host signs login cookies with a secret from its credentials file. A command in the agent's sandbox can read that
 * file and reach the port, so it could log in and approve itself. This host signs with one that is only in memory.
 */
function keepLoginOffDisk(ctx: Context): void {
  const secret = randomBytes(32)
  ctx.inject(['connection'], (ctx) => {
    const { browserAuth } = need(ctx, 'connection')
    if (browserAuth) browserAuth.secret = secret
  })
}
