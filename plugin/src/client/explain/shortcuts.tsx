// Two buttons that write an `/explain` line in an empty composer. Sending it is left to the user.

import { type ReactNode, useRef } from 'react'
import { type Composer, overwriteDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { say } from '../page/language'
import { IconButton } from '../ui/controls'
import { BulbIcon } from '../ui/icons'
import { notify } from '../ui/notices'
import { STRINGS } from './strings'

const MAX_SELECTION_CHARS = 10_000

interface Turn {
  turn: number
  data: { get(kind: 'turn-tail'): { closing?: { finalNode: { messageId?: string } } | null } | undefined }
}

interface ReplyProps extends SessionProps {
  messageId: string
  useChat<T>(select: (chat: { timeline: { turns: Map<number, Turn> } }) => T): T
}

export function SelectionButton(props: SessionProps): ReactNode {
  const composer = useComposer(props)
  const take = () => {
    const characters = [...tidy(document.getSelection()?.toString() ?? '')]
    if (characters.length === 0) return notify(STRINGS.selectFirst)
    const filled = fillIn(composer, `--selection ${characters.slice(0, MAX_SELECTION_CHARS).join('')}`)
    if (filled && characters.length > MAX_SELECTION_CHARS) notify(STRINGS.selectionCut(MAX_SELECTION_CHARS))
  }
  return (
    // Pressing the button must not clear the selection.
    <IconButton label={STRINGS.explainSelection} onMouseDown={(event) => event.preventDefault()} onClick={take}>
      <BulbIcon size={16} />
    </IconButton>
  )
}

export function LearnAnswer(props: ReplyProps): ReactNode {
  const composer = useComposer(props)
  const isIt = ({ data }: Turn): boolean => data.get('turn-tail')?.closing?.finalNode.messageId === props.messageId
  // Every reply is asked this for each piece that streams, so it looks through the turns only until it has found its own.
  const found = useRef<{ messageId?: string; turn?: number }>({})
  const turn = props.useChat(({ timeline }) => {
    if (found.current.messageId !== props.messageId || found.current.turn === undefined)
      found.current = { messageId: props.messageId, turn: [...timeline.turns.values()].find(isIt)?.turn }
    return found.current.turn
  })
  if (turn === undefined) return null
  return (
    <IconButton
      label={STRINGS.learnAnswer}
      onClick={() => fillIn(composer, `--answer ${turn} ${say(STRINGS.keyIdea)}`)}
    >
      <BulbIcon size={16} />
    </IconButton>
  )
}

function fillIn(composer: Composer, argument: string): boolean {
  const { draft, attachmentIds } = composer.input
  const filled = !draft.trim() && attachmentIds.length === 0 && overwriteDraft(composer, `/explain ${argument}`)
  if (filled) focusComposer()
  else notify(STRINGS.composerBusy)
  return filled
}

/** Otherwise Enter would press the button again. The page has no service for this. */
function focusComposer(): void {
  const editor = document.querySelector<HTMLElement>('[data-composer-input]')
  if (!editor) return
  editor.focus()
  getSelection()?.selectAllChildren(editor)
  getSelection()?.collapseToEnd()
}

function tidy(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/\s+/g, ' ').trim())
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}
