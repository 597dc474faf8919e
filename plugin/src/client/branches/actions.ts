// What the buttons do. Each step that needs the user waits for the dialog.

import type { BranchAnswer, Failure, FileChoice, FilePreview, RestoreTarget } from '../../generated/protocol'
import { openSession } from '../page'
import { call, type Method, type Outcome } from '../page/engine'
import type { Text } from '../page/language'
import { notify } from '../ui/notices'
import { comparing, type Decision, deciding, editing, restored } from './state'
import { STRINGS } from './strings'

const FILES_CHANGED = 'FILES_CHANGED'

export async function startEditing(session: string, seq: number): Promise<void> {
  if (editing(session).get()?.seq === seq) return
  const question = reported(await call('branches/question', { session, which: { seq } }))
  if (question) editing(session).set(question)
}

export async function regenerate(session: string, seq: number): Promise<Failure | undefined> {
  const { result, failure } = await call('branches/question', { session, which: { seq } })
  if (result?.caveat) notify(result.caveat)
  return failure ?? reask(session, seq, null)
}

export async function reask(session: string, seq: number, edited: string | null): Promise<Failure | undefined> {
  const checked = await call('branches/check', { session, seq })
  if (checked.failure) return checked.failure
  const files = await fileChoice(checked.result)
  if (!files) return undefined
  const { result, failure } = await call('branches/reask', { session, seq, edited, files, inBrowser: true })
  if (failure?.code === FILES_CHANGED) {
    notify(failure.message)
    return reask(session, seq, edited)
  }
  if (failure) return failure
  if (edited !== null) editing(session).set(undefined)
  restored(result.session).set(result.restored || undefined)
  await show(result.session)
  return undefined
}

export async function choose({ id }: BranchAnswer): Promise<void> {
  reported(await call('branches/choose', { id }))
}

export async function openBranch(session: string, answer: number | null): Promise<void> {
  if (!reported(await call('branches/open', { session, answer }))) return
  comparing.set(undefined)
  if (await show(session)) await offer(session, { branch: session }, STRINGS.branchFiles)
}

/** An archived session cannot go on, so whoever is in it is taken to the original. */
export async function deleteBranch(shown: string, answer: BranchAnswer, original: BranchAnswer): Promise<void> {
  if (reported(await call('branches/delete', { id: answer.id })) === undefined) return
  notify(STRINGS.deleted, 'success')
  if (answer.question.session === shown) await openBranch(original.question.session, null)
}

/** With this conversation's own answer, or else with the first of the others. */
export function compare(answers: BranchAnswer[], { id }: BranchAnswer): void {
  const others = answers.filter((other) => other.id !== id)
  const other = others.find(({ here }) => here) ?? others[0]
  if (other) comparing.set({ answers, sides: [Math.min(id, other.id), Math.max(id, other.id)] })
}

export async function undoRestore(session: string): Promise<void> {
  await offer(session, { undo: { session, back: 1 } }, STRINGS.undoRestore)
}

/** Of restores that were interrupted and have been taken back. */
export async function tellRecoveries(): Promise<void> {
  const { result } = await call('branches/takeNotices', {})
  const inOne = (language: keyof Text) => result?.map(({ message }) => message[language]).join(' ') ?? ''
  if (result?.length) notify({ en: inOne('en'), zh: inOne('zh') }, 'error')
}

async function offer(session: string, target: RestoreTarget, title: Text): Promise<void> {
  const preview = reported(await call('branches/preview', { target }))
  if (preview === null && 'undo' in target) notify(STRINGS.nothingDiffers)
  if (!preview || (await decide(title, preview, false)) !== 'restore') return
  const outcome = await call('branches/restore', { target, token: preview.token, force: true })
  restored(session).set(reported(outcome))
  if (outcome.failure?.code === FILES_CHANGED) await offer(session, target, title)
}

async function fileChoice(preview: FilePreview | null): Promise<FileChoice | undefined> {
  if (!preview) return 'nothingDiffered'
  const decision = await decide(STRINGS.sinceTurn, preview, true)
  if (decision === 'restore') return { restore: { token: preview.token, force: true } }
  return decision === 'keep' ? { keep: { note: preview.note } } : undefined
}

function decide(title: Text, preview: FilePreview, sends: boolean): Promise<Decision> {
  deciding.get()?.decide('cancel')
  return new Promise((resolve) => {
    const close = (decision: Decision): void => {
      deciding.set(undefined)
      resolve(decision)
    }
    deciding.set({ title, preview, sends, decide: close })
  })
}

async function show(session: string): Promise<boolean> {
  const opened = await openSession(session)
  if (!opened) notify(STRINGS.notOpened, 'error')
  return opened
}

function reported<M extends Method>({ result, failure }: Outcome<M>): Outcome<M>['result'] {
  if (failure) notify(failure.message, 'error')
  return result
}
