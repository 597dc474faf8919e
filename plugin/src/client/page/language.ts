// Messages follow the page's language. The engine's come in both, like those written here.

import { useSyncExternalStore } from 'react'
import { page } from '.'

export interface Text {
  en: string
  zh: string
}

/** The type of a feature's `strings.ts`, for `satisfies`. */
export type Strings = Record<string, Text | ((...values: never[]) => Text)>

export type Say = (text: Text) => string

const ENGLISH: Say = ({ en }) => en
const CHINESE: Say = ({ zh }) => zh

function current(): Say {
  return page.locale.getSnapshot().active.startsWith('zh') ? CHINESE : ENGLISH
}

function subscribe(listener: () => void): () => void {
  return page.locale.subscribe(listener)
}

/** For use outside a component. */
export function say(text: Text): string {
  return current()(text)
}

export function useSay(): Say {
  return useSyncExternalStore(subscribe, current)
}
