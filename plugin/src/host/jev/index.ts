// Jev's key and its one request. The request is made here so that the host's proxy applies and the key stays put.

import type { JevPosted, PostToJev } from '../../generated/protocol'
import type { Context } from '../dsh'
import type { Handlers, Method } from '../rpc'
import { need } from '../services'

/** A shorter key could be in any response by chance. */
const TELLING_KEY_CHARS = 8

export function jevHandlers(ctx: Context): Handlers<Extract<Method, `host/jev/${string}`>> {
  const credentials = () => need(ctx, 'credentials')
  return {
    'host/jev/has': async ({ name }) => Boolean((await credentials().resolve(name))?.value),

    'host/jev/store': async ({ name, value }) => {
      await (value === null ? credentials().unset(name) : credentials().set(name, value))
      return null
    },

    'host/jev/post': async (request, { signal }) => {
      const key = (await credentials().resolve(request.credential))?.value
      if (!key) return { failed: 'missing-key' }
      // An error's text may quote the header, so it goes no further.
      return post(request, key, signal).catch(() => ({ failed: 'transport-error' }))
    },
  }
}

async function post({ url, body, maxResponseBytes }: PostToJev, key: string, signal: AbortSignal): Promise<JevPosted> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' }
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal })
  if (!response.ok) return { failed: 'http-error' }
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length
    if (bytes > maxResponseBytes) return { failed: 'invalid-response' }
    chunks.push(chunk)
  }
  const answered = new TextDecoder().decode(Buffer.concat(chunks))
  return key.length >= TELLING_KEY_CHARS && answered.includes(key) ? { failed: 'invalid-response' } : { answered }
}
