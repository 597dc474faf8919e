// The ways into Clarify: a button by the model picker, and `/clarify` before or after the draft.

import { IconQuestionOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect } from 'react'
import { command, fill } from '../page'
import { appendToDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { useStore } from '../page/store'
import { IconButton } from '../ui/controls'
import { Card } from './card'
import { STRINGS } from './strings'
import { change, rejoin, start, talkOf } from './talk'
import './clarify.css'

/** Chinese puts no space before it, while `src/clarify` is a path. */
const TRAILING = /(?<![!-~])[/／]clarify$/i
/** The page's send button has nothing but its label to tell it by. */
const SEND_LABEL = /^(Send|Queue|Steer) message$|^(发送消息|排队发送|插话发送)$/

export function install(): void {
  fill('conversation.input.right', { id: 'sotto-clarify', order: 990 }, StartButton)
  fill('conversation.input.dock', { id: 'sotto-clarify', order: 990 }, Card)
  command({
    name: 'clarify',
    about: STRINGS.about,
    hint: STRINGS.hint,
    run: (session, seed) => (start(session, seed, seed !== '') ? undefined : STRINGS.alreadyOpen),
  })
}

function StartButton(props: SessionProps): ReactNode {
  const { sessionId } = props
  const [talk, composer] = [useStore(talkOf(sessionId)), useComposer(props)]
  const { draft, phase } = composer.input
  const seed = draft.trimEnd().replace(TRAILING, '')
  const endsWithCommand = phase === 'plain' && seed.trim() !== '' && seed !== draft.trimEnd()

  useEffect(() => rejoin(sessionId), [sessionId])

  // The page saves what its composer holds, so the seed outlasts a cancel or a closed tab there.
  useEffect(() => {
    if (talk?.owesSeed && draft === '' && appendToDraft(composer, talk.seed)) change(sessionId, { owesSeed: false })
  })

  // The page looks for a command only at the start of a draft, and would send this one as a prompt.
  useEffect(() => {
    if (!endsWithCommand) return
    const intercept = (event: KeyboardEvent | MouseEvent): void => {
      if (!sends(event)) return
      event.preventDefault()
      event.stopPropagation()
      start(sessionId, seed)
    }
    const listening = new AbortController()
    for (const type of ['keydown', 'click'] as const)
      document.addEventListener(type, intercept, { capture: true, signal: listening.signal })
    return () => listening.abort()
  }, [endsWithCommand, sessionId, seed])

  return (
    <IconButton
      label={STRINGS.about}
      disabled={phase !== 'plain'}
      aria-pressed={talk !== undefined}
      onClick={() => start(sessionId, seed)}
    >
      <IconQuestionOutlineRegular size={16} />
    </IconButton>
  )
}

function sends(event: KeyboardEvent | MouseEvent): boolean {
  const target = event.target instanceof Element ? event.target : undefined
  if (event instanceof MouseEvent) return SEND_LABEL.test(target?.closest('button')?.getAttribute('aria-label') ?? '')
  const isEnter = event.key === 'Enter' && !event.shiftKey && !event.isComposing && event.keyCode !== 229
  return isEnter && Boolean(target?.closest('[data-lexical-editor]'))
}
