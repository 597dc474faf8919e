// Calls the engine, through the host's login and its one WebSocket.

import { useCallback, useEffect, useState } from 'react'
import type { EngineMethods, Failure } from '../../generated/protocol'
import { DISCONNECTED, RELAY, remoteDescriptor } from '../../remote'
import { page } from '.'

export type Method = keyof EngineMethods
export type Params<M extends Method> = EngineMethods[M]['params']
export type Item<M extends Method> = EngineMethods[M]['item']
export type Outcome<M extends Method> =
  { result: EngineMethods[M]['result']; failure?: undefined } | { result?: undefined; failure: Failure }

export interface CallOptions<M extends Method> {
  /** Aborting cancels the call in the engine. So does leaving the page. */
  signal?: AbortSignal
  onItem?(item: Item<M>): void
}

const CANCELLED: Failure = { category: 'aborted', code: 'CANCELLED', message: { en: 'Cancelled.', zh: '已取消。' } }
const RETRY_MS = [250, 1_000, 3_000, 8_000]
const LOADING_MS = 800

let mounted: Promise<unknown> | undefined

/** Never rejects. */
export async function call<M extends Method>(
  method: M,
  params: Params<M>,
  { signal, onItem }: CallOptions<M> = {},
): Promise<Outcome<M>> {
  try {
    mounted ??= mount()
    await mounted
    for await (const frame of page.get('remote.sotto')?.call(method, params, signal) ?? []) {
      if (signal?.aborted) break
      if ('item' in frame) onItem?.(frame.item as Item<M>)
      else return frame as Outcome<M>
    }
  } catch (error) {
    if (!signal?.aborted) console.warn(`sotto: ${method} was cut off`, error)
  }
  return { failure: signal?.aborted ? CANCELLED : DISCONNECTED }
}

/** Follows a streaming method, starting it again when the connection is lost. Gives up after four tries in a row. */
export async function follow<M extends Method>(
  method: M,
  params: Params<M>,
  { signal, onItem }: Required<CallOptions<M>>,
): Promise<Outcome<M>> {
  for (let tries = 0; ; ) {
    const receive = (item: Item<M>): void => {
      tries = 0
      onItem(item)
    }
    const outcome = await call(method, params, { signal, onItem: receive })
    const pause = RETRY_MS[tries++]
    if (outcome.failure?.code !== DISCONNECTED.code || pause === undefined) return outcome
    await new Promise((resolve) => setTimeout(resolve, pause))
  }
}

export interface Loaded<T> {
  /** The latest, which stays while a failure is shown. Absent until the first has come for these parameters. */
  value?: T
  failure?: Failure
  reload(): void
}

/** The latest item of a streaming method. With no parameters nothing is asked. */
export function useWatch<M extends Method>(method: M, params: Params<M> | undefined): Loaded<Item<M>> {
  return useLoaded(method, params, watchInto)
}

/** The result of a method, asked for again when the parameters change. */
export function useResult<M extends Method>(
  method: M,
  params: Params<M> | undefined,
): Loaded<EngineMethods[M]['result']> {
  return useLoaded(method, params, resultInto)
}

type Load = (
  method: Method,
  params: never,
  signal: AbortSignal,
  show: (value: unknown) => void,
) => Promise<Failure | undefined>

const watchInto: Load = async (method, params, signal, onItem) =>
  (await follow(method, params, { signal, onItem })).failure

const resultInto: Load = async (method, params, signal, show) => {
  const { result, failure } = await call(method, params, { signal })
  if (!failure) show(result)
  return failure
}

function useLoaded<T>(method: Method, params: object | undefined, load: Load): Loaded<T> {
  const asked = JSON.stringify(params)
  const [state, setState] = useState<{ asked?: string; value?: T; failure?: Failure }>({})
  const [round, setRound] = useState(0)
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new round is a reason to ask again
  useEffect(() => {
    if (asked === undefined) return
    const controller = new AbortController()
    const show = (value: unknown): void => setState({ asked, value: value as T })
    void load(method, JSON.parse(asked) as never, controller.signal, show).then((failure) => {
      if (!failure || controller.signal.aborted) return
      setState((before) => ({ ...(before.asked === asked && before), asked, failure }))
    })
    return () => controller.abort()
  }, [method, asked, load, round])
  const reload = useCallback(() => setRound((round) => round + 1), [])
  return state.asked === asked ? { value: state.value, failure: state.failure, reload } : { reload }
}

/** The page's own requests go first while it loads, unless the user has begun to act. */
function afterLoading(): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, LOADING_MS)
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, resolve, { once: true, capture: true })
  })
}

async function mount(): Promise<void> {
  await afterLoading()
  // The engine checks what it is sent, and its answers have the generated types.
  const parse = (value: unknown): unknown => value
  const codec = { mode: 'strict', typeSymbol: 'unknown', schema: { parse }, create: () => ({ parse }) }
  const descriptors = [remoteDescriptor(RELAY.namespace, RELAY.name, RELAY, codec)]
  await page.get('remote')?.$mount({ package: 'dsh-sotto', descriptors })
}
