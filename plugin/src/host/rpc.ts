// The answering side of the engine's pipe. Nothing here may throw or reject: either would end the host.

import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { type Failure, FRAME_TOO_LARGE, type HostMethods, MAX_FRAME_BYTES } from '../generated/protocol'

export type Method = keyof HostMethods
type Result<M extends Method> = HostMethods[M]['result']

export interface Call<M extends Method> {
  readonly signal: AbortSignal
  emit(item: HostMethods[M]['item']): void
  /** Resolves when the engine has caught up. A stream that awaits it cannot flood the pipe. */
  drained(): Promise<void> | undefined
}

export type Handlers<Names extends Method = Method> = {
  [M in Names]: (params: HostMethods[M]['params'], call: Call<M>) => Result<M> | Promise<Result<M>>
}

interface Request {
  id?: number
  method: string
  params: { id?: number }
}

export function serve(input: Readable, output: Writable, handlers: Handlers): void {
  const open = new Map<number | undefined, AbortController>()
  const outbox = new Outbox(output)

  async function answer({ id, method, params }: Request): Promise<void> {
    const controller = new AbortController()
    open.set(id, controller)
    let failure: Failure | undefined
    try {
      const handler = handlers[method as Method] as (params: unknown, call: Call<Method>) => unknown
      const result = await handler(params, {
        signal: controller.signal,
        emit: (item) => {
          if (failure || outbox.item(id, item)) return
          failure = FRAME_TOO_LARGE
          controller.abort()
        },
        drained: () => outbox.drained(),
      })
      if (!failure && !outbox.frame({ id, result })) failure = FRAME_TOO_LARGE
    } catch (error) {
      failure ??= toFailure(error)
    }
    if (failure) outbox.frame({ id, error: { code: -32000, message: failure.message.en, data: failure } })
    open.delete(id)
    controller.abort()
  }

  const lines = createInterface({ input })
  lines.on('error', () => {})
  lines.on('close', () => {
    for (const controller of open.values()) controller.abort()
  })
  lines.on('line', (line) => {
    try {
      const request: Request = JSON.parse(line)
      if (request.method === '$/cancel') open.get(request.params.id)?.abort()
      else void answer(request)
    } catch {
      // An engine that is killed may leave half a frame.
    }
  })
}

export function toFailure(error: unknown): Failure {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown }
  const text = String(message ?? error)
  return { category: 'error', code: typeof code === 'string' ? code : 'HOST_ERROR', message: { en: text, zh: text } }
}

export function untilAborted(signal: AbortSignal): Promise<null> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null)
    else signal.addEventListener('abort', () => resolve(null), { once: true })
  })
}

/** Gathers the frames of one turn of the event loop into one write, joining neighbouring pieces of text. */
class Outbox {
  #lines = ''
  #run?: { id: number | undefined; kind: 'text' | 'reasoning'; text: string }
  #scheduled = false
  #draining?: Promise<void>

  constructor(private readonly output: Writable) {
    output.on('error', () => {})
  }

  item(id: number | undefined, item: unknown): boolean {
    const { text, reasoning } = Object(item) as { text?: string; reasoning?: string }
    const piece = text ?? reasoning
    const kind = text === undefined ? 'reasoning' : 'text'
    if (piece === undefined || Object.keys(Object(item)).length > 1) {
      return this.frame({ method: '$/item', params: { id, value: item } })
    }
    if (this.#run?.kind === kind && this.#run.id === id) {
      this.#run.text += piece
    } else {
      this.#endRun()
      this.#run = { id, kind, text: piece }
      this.#schedule()
    }
    return true
  }

  /** False if it is too large to send. */
  frame(frame: object): boolean {
    const line = encode(frame)
    if (!fits(line)) return false
    this.#endRun()
    this.#lines += line
    this.#schedule()
    return true
  }

  drained(): Promise<void> | undefined {
    if (!this.output.writableNeedDrain) return undefined
    this.#draining ??= new Promise((resolve) => {
      const done = (): void => {
        this.output.off('drain', done).off('close', done)
        this.#draining = undefined
        resolve()
      }
      this.output.on('drain', done).on('close', done)
    })
    return this.#draining
  }

  #endRun(): void {
    if (!this.#run) return
    const { id, kind, text } = this.#run
    this.#lines += encode({ method: '$/item', params: { id, value: { [kind]: text } } })
    this.#run = undefined
  }

  #schedule(): void {
    if (this.#scheduled) return
    this.#scheduled = true
    setImmediate(() => {
      this.#endRun()
      if (this.output.writable) this.output.write(this.#lines)
      this.#lines = ''
      this.#scheduled = false
    })
  }
}

/** The engine hangs up on a frame past its limit, which would end every other call on that pipe. */
export function fits(line: string): boolean {
  return Buffer.byteLength(line) <= MAX_FRAME_BYTES
}

export function encode(frame: object): string {
  const whole = { jsonrpc: '2.0', ...frame }
  const line = JSON.stringify(whole)
  // Text cut inside a surrogate pair is written as a lone `\udXXX`, which is not Unicode and which Rust refuses.
  if (!line.includes('\\ud')) return `${line}\n`
  return `${JSON.stringify(whole, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value))}\n`
}
