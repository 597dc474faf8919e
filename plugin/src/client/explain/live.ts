// What the engine pushes, followed once for all the components that show it.

import { useEffect } from 'react'
import type { Failure, LearningNews, LessonDraft } from '../../generated/protocol'
import { call, follow, type Method, type Params, useResult } from '../page/engine'
import { Store, useStore } from '../page/store'
import { notify } from '../ui/notices'

interface Live {
  /** Rises with each change. */
  version: number
  enabled: boolean
  failure?: Failure
}

const live = new Store<Live>({ version: 0, enabled: false })
const draft = new Store<LessonDraft | null>(null)
let followers = 0
let following: AbortController | undefined

export function useLive(): Live {
  useEffect(() => {
    if (followers++ === 0) start()
    return () => {
      if (--followers === 0) following?.abort()
    }
  }, [])
  return useStore(live)
}

/** The explanation that is being written, for a component under one that uses `useLive`. */
export function useDraft(): LessonDraft | null {
  return useStore(draft)
}

/** A result that is read again after each change. */
export function useCurrent<M extends Method>(
  method: M,
  params: Params<M> | undefined,
): ReturnType<typeof useResult<M>> {
  const [{ version, failure }, loaded] = [useLive(), useResult(method, params)]
  const { reload } = loaded
  useEffect(() => void (version > 0 && reload()), [version, reload])
  return failure ? { value: loaded.value, failure, reload: start } : loaded
}

/** For a request whose outcome shows in the thread. Resolves to whether it was done. */
export async function act<M extends Method>(method: M, params: Params<M>): Promise<boolean> {
  const { failure } = await call(method, params)
  if (failure) notify(failure.message, 'error')
  return !failure
}

/** `crypto.randomUUID` is missing where the page is not served from loopback or over TLS. */
export function newRequestId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}

function start(): void {
  following?.abort()
  following = new AbortController()
  const { signal } = following
  const onItem = (news: LearningNews): void => {
    if ('writing' in news) draft.set(news.writing)
    else live.set({ version: live.get().version + 1, enabled: news.changed.enabled })
  }
  draft.set(null)
  live.set({ version: 0, enabled: live.get().enabled })
  void follow('explain/watch', {}, { signal, onItem }).then(({ failure }) => {
    if (!signal.aborted) live.set({ ...live.get(), failure })
  })
}
