// A session's clarification as this page holds it, and what the card can do with it.

import type {
  ClarifyAction,
  ClarifyInput,
  ClarifyQuestion,
  ClarifyState,
  ClarifyUpdate,
} from '../../generated/protocol'
import { DISCONNECTED } from '../../remote'
import { call, follow } from '../page/engine'
import type { Text } from '../page/language'
import { perSession } from '../page/store'
import { notify } from '../ui/notices'
import { STRINGS } from './strings'

export interface Talk {
  seed: string
  state?: ClarifyState
  /** Ends the following of the process. */
  controller: AbortController
  starting: boolean
  /** Why no process is followed any more. */
  lost?: Text
  /** The engine has yet to take an action. */
  sending: boolean
  /** The user has left the question for the draft. */
  reviewing: boolean
  /** The version that they read and are asked to confirm. */
  confirming?: string
  /** An answer or, in the review, feedback. Nothing but sending it empties it. */
  text: string
  /** A command took the seed out of the composer, which is to get it back. */
  owesSeed: boolean
  aboutToClose: boolean
}

export type Phase =
  | { name: 'thinking' | 'reviewing' | 'confirming' }
  | { name: 'asking'; question: ClarifyQuestion }
  | { name: 'failed' | 'paused'; why: Text }

export const talkOf = perSession<Talk | undefined>(undefined)

export function change(session: string, changes: Partial<Talk>): void {
  const talk = talkOf(session).get()
  if (talk) talkOf(session).set({ ...talk, aboutToClose: false, ...changes })
}

export function phaseOf({ state, starting, lost, sending, reviewing, confirming }: Talk): Phase {
  if (lost) return { name: 'paused', why: lost }
  if (!state || starting) return { name: 'thinking' }
  const { status, failure, writing } = state
  if (status === 'complete')
    return sending ? { name: 'confirming' } : { name: 'paused', why: STRINGS.acceptedElsewhere }
  if (status !== 'running')
    return { name: 'paused', why: status === 'cancelled' ? STRINGS.closedElsewhere : status.stale.message }
  if (failure) return { name: 'failed', why: failure.message }
  const question = questionOf(state)
  if (question && !reviewing) return { name: 'asking', question }
  if (writing) return { name: writing.draft ? 'reviewing' : 'thinking' }
  return { name: confirming === versionOf(state) ? 'confirming' : 'reviewing' }
}

export function questionOf(state: ClarifyState | undefined): ClarifyQuestion | undefined {
  return (state?.writing ?? (state?.input ? undefined : state?.rounds.at(-1)))?.question ?? undefined
}

export function versionOf(state: ClarifyState | undefined): string {
  return state?.rounds.at(-1)?.version ?? ''
}

/** All that the user has said, oldest first. */
export function inputsOf(state: ClarifyState | undefined): ClarifyInput[] {
  return [...(state?.rounds ?? []), state].flatMap((round) => round?.input ?? [])
}

/** Does nothing while a clarification is open, whose answers it would drop. */
export function start(session: string, seed: string, owesSeed = false): boolean {
  if (talkOf(session).get()) return false
  talkOf(session).set({ ...blank(seed, new AbortController()), owesSeed })
  goOn(session)
  return true
}

/** Starts a process from all that this page has of the last one. */
export function goOn(session: string): void {
  const talk = talkOf(session).get()
  if (!talk) return
  talk.controller.abort()
  const controller = new AbortController()
  change(session, { controller, starting: true, lost: undefined })
  const request = { session, seed: talk.seed, rounds: talk.state?.rounds ?? [], input: talk.state?.input ?? null }
  const options = { signal: controller.signal, onItem: (update: ClarifyUpdate) => receive(session, update) }
  void call('clarify/start', request, options).then(({ failure }) => {
    if (failure?.code === DISCONNECTED.code) void attend(session, controller)
    else if (failure) lose(session, controller, failure.message)
  })
}

/** Brings back what a closed tab left unfinished. */
export function rejoin(session: string): void {
  if (!talkOf(session).get()) void attend(session, new AbortController())
}

/** Follows the session's process through lost connections, which it outlives unless the engine has gone too. */
async function attend(session: string, controller: AbortController): Promise<void> {
  const store = talkOf(session)
  const onItem = (update: ClarifyUpdate): void => {
    if (!store.get() && 'state' in update) store.set(blank(update.state.seed, controller))
    const talk = store.get()
    const isAnother = 'state' in update && update.state.seed !== talk?.state?.seed && talk?.state !== undefined
    if (isAnother) lose(session, controller, STRINGS.closedElsewhere)
    if (isAnother || talk?.controller !== controller) controller.abort()
    else receive(session, update)
  }
  const { failure } = await follow('clarify/rejoin', { session }, { signal: controller.signal, onItem })
  const talk = store.get()
  const hasEnded = talk?.state && !talk.starting && talk.state.status !== 'running'
  if (!hasEnded) lose(session, controller, (failure ?? DISCONNECTED).message)
}

/** Says whether the engine took it. */
export async function act(session: string, action: ClarifyAction): Promise<boolean> {
  const talk = talkOf(session).get()
  if (!talk?.state || talk.sending) return false
  change(session, { sending: true })
  const { signal } = talk.controller
  const { failure } = await call('clarify/act', { process: talk.state.process, action }, { signal })
  const wasTyped = typeof action === 'object' && ('say' in action || 'refine' in action)
  change(session, { sending: false, ...(wasTyped && !failure && { text: '', reviewing: false }) })
  // After a conflict the state, which comes by itself, says why.
  if (failure && !['conflict', 'aborted'].includes(failure.category)) notify(failure.message, 'error')
  return !failure
}

/** The words that are withdrawn come back to be edited. */
export async function stepBack(session: string, { state, text }: Talk): Promise<void> {
  const input = inputsOf(state).at(-1)
  if (!input || !(await act(session, { back: { version: versionOf(state) } }))) return
  change(session, { reviewing: input.question === null, text: text || (input.typed ? input.text : '') })
}

export function close(session: string, { state, text, aboutToClose, controller }: Talk): void {
  if (!aboutToClose && (text || inputsOf(state).length > 0)) {
    change(session, { aboutToClose: true })
    return
  }
  talkOf(session).set(undefined)
  if (state) void call('clarify/act', { process: state.process, action: 'cancel' }).then(() => controller.abort())
  else controller.abort()
}

function blank(seed: string, controller: AbortController): Talk {
  const flags = { starting: true, sending: false, reviewing: false, owesSeed: false, aboutToClose: false }
  return { seed, controller, text: '', ...flags }
}

function receive(session: string, update: ClarifyUpdate): void {
  const talk = talkOf(session).get()
  if (!talk) return
  const { state } = talk
  if ('state' in update) talkOf(session).set({ ...talk, state: update.state, starting: false })
  else if (state?.writing) {
    const writing = { ...state.writing, draft: state.writing.draft + update.more }
    talkOf(session).set({ ...talk, state: { ...state, writing } })
  }
}

function lose(session: string, controller: AbortController, why: Text): void {
  const talk = talkOf(session).get()
  if (talk?.controller === controller && !controller.signal.aborted)
    change(session, { lost: why, state: talk.state && { ...talk.state, writing: null } })
}
