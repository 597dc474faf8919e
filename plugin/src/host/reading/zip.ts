// The host's own archive of a session. Only its HTTP route makes one, and that can be called without a port.

import { writeFile } from 'node:fs/promises'
import type { Context } from '../dsh'
import { CodedError, need } from '../services'

declare module '../dsh' {
  interface Services {
    connection: Connection
  }
  interface Connection {
    readonly browserPeer: object
    createSharedFetchHandler(channel: '/api'): { fetch(request: Request, peer: object): Promise<Response> }
  }
}

export async function writeZip(ctx: Context, sessionId: string, path: string, signal: AbortSignal): Promise<null> {
  const connection = need(ctx, 'connection')
  const query = new URLSearchParams({ sessionId, includeDescendants: 'true' })
  const request = new Request(`http://localhost/api/session.export?${query}`, { signal })
  const response = await connection.createSharedFetchHandler('/api').fetch(request, connection.browserPeer)
  if (!response.ok || !response.body) throw new CodedError('EXPORT_FAILED', await response.text())
  await writeFile(path, response.body, { flag: 'wx', signal })
  return null
}
