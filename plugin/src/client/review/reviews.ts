// A session's reviews, from one stream however many components show them, and what can be asked about them.

import { useCallback, useSyncExternalStore } from 'react'
import type { AnnotationIntent, Failure, KeptReview } from '../../generated/protocol'
import { call, follow } from '../page/engine'
import { Store } from '../page/store'
import { notify } from '../ui/notices'
import { STRINGS } from './strings'

export interface Reviews {
  /** Newest first. Absent until they have been loaded, which is not the same as there being none. */
  all?: KeptReview[]
  failure?: Pick<Failure, 'message'>
}

interface Watched {
  readonly store: Store<Reviews>
  users: number
  stream?: AbortController
  /** Measured when its last user leaves. */
  bytes: number
}

const MAX_UNUSED_SESSIONS = 8
const MAX_UNUSED_BYTES = 16 << 20
const NOT_LOADED: Reviews = {}

/** The least recently used first. */
const sessions = new Map<string, Watched>()

export function useReviews(session: string): Reviews {
  const subscribe = useCallback((listener: () => void) => watch(session, listener), [session])
  return useSyncExternalStore(subscribe, () => sessions.get(session)?.store.get() ?? NOT_LOADED)
}

/** Only reads: it starts no review. */
export function sync(session: string): void {
  const watched = sessions.get(session)
  if (!watched?.users) return
  const { store } = watched
  watched.stream?.abort()
  watched.stream = new AbortController()
  const { signal } = watched.stream
  const onItem = (news: KeptReview[]): void => {
    if (!Array.isArray(news)) {
      store.set({ ...store.get(), failure: { message: STRINGS.malformed } })
      return
    }
    const byId = new Map([...(store.get().all ?? []), ...news].map((kept) => [kept.id, kept]))
    store.set({ all: [...byId.values()].sort((a, b) => (b.review?.startedAt ?? 0) - (a.review?.startedAt ?? 0)) })
  }
  void follow('review/watch', { session }, { signal, onItem }).then(({ failure }) => {
    if (!signal.aborted) store.set({ ...store.get(), failure })
  })
}

/** Resolves to the new review's id. */
export async function start(session: string, message: string, reuse: boolean): Promise<string | undefined> {
  const { result, failure } = await call('review/start', { session, reply: { message }, reuse })
  if (failure) notify(failure.message, 'error')
  else if (sessions.get(session)?.store.get().failure) sync(session)
  return result
}

export async function stop(id: string): Promise<void> {
  const { failure } = await call('review/stop', { id })
  if (failure) notify(failure.message, 'error')
}

export async function mark({ id, triage }: KeptReview, annotation: string, intent: AnnotationIntent): Promise<void> {
  const { reviewFingerprint, revision: expectedRevision } = triage
  const { failure } = await call('review/mark', { review: id, reviewFingerprint, expectedRevision, annotation, intent })
  if (failure) notify(failure.message, 'error')
}

export async function resetIntents({ id }: KeptReview): Promise<void> {
  const { failure } = await call('review/resetIntents', { review: id })
  if (failure) notify(failure.message, 'error')
}

export function intentOf({ triage }: KeptReview, annotation: string): AnnotationIntent {
  return triage.intents[annotation] ?? 'pending'
}

function watch(session: string, listener: () => void): () => void {
  const watched = sessions.get(session) ?? { store: new Store(NOT_LOADED), users: 0, bytes: 0 }
  sessions.set(session, watched)
  const unsubscribe = watched.store.subscribe(listener)
  if (watched.users++ === 0) sync(session)
  return () => {
    unsubscribe()
    if (--watched.users > 0) return
    watched.stream?.abort()
    watched.bytes = 2 * JSON.stringify(watched.store.get()).length
    sessions.delete(session)
    sessions.set(session, watched)
    evict()
  }
}

function evict(): void {
  const unused = [...sessions].filter(([, { users }]) => users === 0).reverse()
  let total = 0
  for (const [index, [session, { bytes }]] of unused.entries()) {
    total += bytes
    if (index >= MAX_UNUSED_SESSIONS || total > MAX_UNUSED_BYTES) sessions.delete(session)
  }
}
