// Writing in the page's composer. Each write is refused if the draft has changed since `input` was read.

import type { InputActions, InputState, SessionProps } from './dsh'

export interface Composer {
  readonly input: InputState
  readonly actions: InputActions
}

export function useComposer({ useInput, inputActions }: SessionProps): Composer {
  return { input: useInput((input) => input), actions: inputActions }
}

/** One undo step. Inline references stay references if `text` still has them in order, and each then adds a step. */
export function replaceDraft(composer: Composer, text: string): boolean {
  const { input, actions } = composer
  const [before, after] = [around(input), split(text, references(input))]
  if (!after) return overwriteDraft(composer, text)
  if (input.phase !== 'plain' || actions.captureInsertion().draftRev !== input.draftRev) return false
  let end = length(input)
  for (let index = before.length - 1; index >= 0; index--) {
    const [old = '', replacement = ''] = [before[index], after[index]]
    const span = { start: end - old.length, end, draftRev: actions.captureInsertion().draftRev }
    if (old !== replacement && !actions.insertText(replacement, span)) return false
    end = span.start - 1
  }
  return true
}

/** Replaces inline references too. Attachments stay. */
export function overwriteDraft({ input, actions }: Composer, text: string): boolean {
  return input.phase === 'plain' && actions.insertText(text, { start: 0, end: length(input), draftRev: input.draftRev })
}

/** After a blank line, unless the draft is empty. */
export function appendToDraft({ input, actions }: Composer, text: string): boolean {
  const span = { start: length(input), end: length(input), draftRev: input.draftRev }
  return input.phase === 'plain' && actions.insertText(input.draft.trim() ? `\n\n${text}` : text, span)
}

function references({ draft, occurrences }: InputState): string[] {
  return occurrences.map(({ offset, length }) => draft.slice(offset, offset + length))
}

/** The text before, between and after the references. */
function around({ draft, occurrences }: InputState): string[] {
  const starts = [0, ...occurrences.map(({ offset, length }) => offset + length)]
  return starts.map((start, index) => draft.slice(start, occurrences[index]?.offset))
}

function split(text: string, separators: string[]): string[] | undefined {
  const parts: string[] = []
  let from = 0
  for (const separator of separators) {
    const at = text.indexOf(separator, from)
    if (at < 0) return undefined
    parts.push(text.slice(from, at))
    from = at + separator.length
  }
  return [...parts, text.slice(from)]
}

/** As the composer counts it. */
function length({ draft, occurrences }: InputState): number {
  return occurrences.reduce((total, { length }) => total - length + 1, draft.length)
}
