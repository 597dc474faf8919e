// State that outlives a component, or that several slots share.

import { useSyncExternalStore } from 'react'

export class Store<T> {
  readonly #listeners = new Set<() => void>()
  #value: T

  constructor(value: T) {
    this.#value = value
  }

  readonly get = (): T => this.#value

  readonly set = (value: T): void => {
    this.#value = value
    for (const listener of this.#listeners) listener()
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get)
}

/** A store for each session, which keeps its value while another session is shown. */
export function perSession<T>(initial: T): (sessionId: string) => Store<T> {
  const stores = new Map<string, Store<T>>()
  return (sessionId) => {
    const store = stores.get(sessionId) ?? new Store(initial)
    stores.set(sessionId, store)
    return store
  }
}
