// Calls the engine as any client does, on behalf of the browser and of the agent's hooks.

import { createInterface } from 'node:readline'
import type { Duplex } from 'node:stream'
import { type EngineMethods, type Failure, FRAME_TOO_LARGE } from '../../generated/protocol'
import { DISCONNECTED } from '../../remote'
import { encode, fits } from '../rpc'

export type EngineMethod = keyof EngineMethods

export interface CallOptions<M extends EngineMethod> {
  signal?: AbortSignal
  onItem?(item: EngineMethods[M]['item']): void
}

export class EngineError extends Error {
  readonly code: string

  constructor(readonly failure: Failure) {
    super(failure.message.en)
    this.code = failure.code
  }
}

const NO_ENGINE: Failure = {
  category: 'unavailable',
  code: 'NO_ENGINE',
  message: {
    en: 'Sotto’s engine is not running. Look for the reason in what DSH has printed, then restart DSH.',
    zh: 'Sotto 引擎没有运行。请在 DSH 的输出中查看原因，然后重启 DSH。',
  },
}

interface Open {
  onItem?(item: unknown): void
  resolve(result: unknown): void
  reject(error: EngineError): void
}

interface Frame {
  id?: number
  result?: unknown
  error?: { data: Failure }
  params?: { id: number; value: unknown }
}

export class Engine {
  readonly #open = new Map<number, Open>()
  #pipe = Promise.withResolvers<Duplex | Failure>()
  #givenUp = false
  #lastId = 0

  /** Waits for an engine that is starting. Rejects with an `EngineError`, so catch it: the host ends otherwise. */
  async call<M extends EngineMethod>(
    method: M,
    params: EngineMethods[M]['params'],
    { signal, onItem }: CallOptions<M> = {},
  ): Promise<EngineMethods[M]['result']> {
    const pipe = await this.#pipe.promise
    if ('category' in pipe) throw new EngineError(pipe)
    if (this.#givenUp || !pipe.writable) throw new EngineError(DISCONNECTED)
    const id = ++this.#lastId
    const request = encode({ id, method, params })
    if (!fits(request)) throw new EngineError(FRAME_TOO_LARGE)
    const { promise, resolve, reject } = Promise.withResolvers<unknown>()
    this.#open.set(id, { onItem, resolve, reject })
    pipe.write(request)
    const cancel = (): boolean => pipe.write(encode({ method: '$/cancel', params: { id } }))
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    try {
      return (await promise) as EngineMethods[M]['result']
    } finally {
      signal?.removeEventListener('abort', cancel)
      this.#open.delete(id)
    }
  }

  attach(pipe: Duplex): void {
    if (this.#givenUp || pipe.destroyed) return
    pipe.on('close', () => {
      if (!this.#givenUp) this.#pipe = Promise.withResolvers()
      for (const open of this.#open.values()) open.reject(new EngineError(DISCONNECTED))
    })
    const lines = createInterface({ input: pipe })
    lines.on('error', () => {})
    lines.on('line', (line) => {
      try {
        this.#receive(JSON.parse(line))
      } catch {
        // An engine that is killed may leave half a frame.
      }
    })
    this.#settle(pipe)
  }

  /** Fails every call, waiting or new, until an engine attaches. */
  refuse(why: Failure): null {
    this.#settle(why)
    return null
  }

  /** No engine will come. */
  giveUp(): void {
    this.#givenUp = true
    this.refuse(NO_ENGINE)
  }

  #settle(outcome: Duplex | Failure): void {
    this.#pipe.resolve(outcome)
    this.#pipe = Promise.withResolvers()
    this.#pipe.resolve(outcome)
  }

  #receive({ id, result, error, params }: Frame): void {
    const open = this.#open.get(params?.id ?? id ?? 0)
    if (params) open?.onItem?.(params.value)
    else if (error) open?.reject(new EngineError(error.data))
    else open?.resolve(result)
  }
}
