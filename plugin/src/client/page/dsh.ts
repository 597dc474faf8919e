// The parts of DSH 0.2.1's page that Sotto uses. A feature declares what only it needs in its own folder.

import type { ComponentType } from 'react'
import type { RelayFrame } from '../../remote'
import type { Slot } from '../../slots'

export interface Context {
  get<K extends keyof Services>(name: K): Services[K] | undefined
  effect(setUp: () => () => void): void
  /** Runs `use` whenever all the services are there, with a context that ends when one goes. */
  inject(names: (keyof Services)[], use: (ctx: Context) => void): void
  readonly slots: Slots
  readonly locale: Observable<{ active: string }>
}

export interface Services {
  slots: Slots
  locale: Context['locale']
  remote: { $mount(contribution: object): Promise<unknown> }
  'remote.sotto': { call(method: string, params: unknown, signal?: AbortSignal): AsyncIterable<RelayFrame> }
  inputTriggers: { registerSource(source: object): () => void }
  uiWorkspace: UiWorkspace
  sessions: Sessions
  sidebarRight: { readonly mounted: Observable<string | undefined>; openTab(kind: string): void }
  sidebarRightTabs: { register(type: object): () => void }
}

export interface UiWorkspace {
  /** Throws for a session that the page does not know yet. */
  openSession(sessionId: string): void
}

export interface Sessions {
  readonly list: Observable<{ byId: Record<string, SessionRow> }>
  binding(sessionId: string): { session: { loadThrough(seq: number): Promise<unknown> } } | undefined
}

export interface SessionRow {
  id: string
  displayTitle?: string
  retainedBy?: { mainView?: number }
}

export interface Observable<T> {
  getSnapshot(): T
  subscribe(listener: () => void): () => void
}

export interface Slots {
  inject(name: Slot, register: () => () => void): () => void
  register<Props>(entry: SlotEntry & { name: Slot }, component: ComponentType<Props>): () => void
}

export interface SlotEntry {
  id?: string
  key?: string
  order?: number
  label?(): string
  [option: string]: unknown
}

/** What every slot inside a session is given. */
export interface SessionProps {
  sessionId: string
  useInput<T>(select: (input: InputState) => T): T
  inputActions: InputActions
}

export interface InputState {
  draft: string
  draftRev: number
  phase: 'plain' | 'claimed' | 'adjudicating' | 'submitting'
  /** Inline references, as ranges of `draft`. */
  occurrences: readonly { offset: number; length: number }[]
  attachmentIds: readonly string[]
  claim?: { token: string }
}

export interface InputActions {
  captureInsertion(): Span
  /** False if the draft is no longer at `draftRev`, or is being sent. */
  insertText(text: string, span: Span): boolean
}

/** Counts an inline reference or a command as one character. */
export interface Span {
  start: number
  end: number
  draftRev: number
}
