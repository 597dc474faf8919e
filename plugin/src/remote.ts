// What the host half and the page agree on: the one Remote method through which the page calls the engine.

import type { Failure } from './generated/protocol'

export const RELAY = { namespace: 'sotto', name: 'call', parameters: ['method', 'params'], streams: true as const }

/** A call is any number of items, then its result or its failure. */
export type RelayFrame = { item: unknown } | { result: unknown } | { failure: Failure }

export const DISCONNECTED: Failure = {
  category: 'unavailable',
  code: 'DISCONNECTED',
  message: { en: 'The connection to Sotto’s engine was lost. Try again.', zh: '与 Sotto 引擎的连接已断开，请重试。' },
}

/** Describes a method to DSH's gateway, on either side of it. */
export function remoteDescriptor(
  namespace: string,
  method: string,
  { parameters, streams }: { parameters: string[]; streams?: true },
  codec: object,
): object {
  return {
    id: `dsh-sotto#${namespace}/${method}`,
    service: `sotto:${namespace}`,
    namespace,
    method,
    ...(streams && { mode: 'stream' }),
    invocation: { kind: 'direct' },
    cancellation: { parameter: 'signal' },
    parameters: parameters.map((name) => ({ name, wire: name, source: 'json', codec })),
    result: codec,
  }
}
