// Takes the composer's place while a sent message is edited. The composer keeps its own draft meanwhile.

import { Button, IconEditOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import type { Failure } from '../../generated/protocol'
import { fill, page } from '../page'
import type { SessionProps } from '../page/dsh'
import { useWatch } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { DockCard, FailureNote, isComposing, TextArea } from '../ui/controls'
import { SHARED } from '../ui/strings'
import { reask } from './actions'
import { type Editing, editing } from './state'
import { STRINGS } from './strings'

interface Owner {
  sessionId?: string
  pendingInteraction?: unknown
}

export function installEditor(): void {
  fill('conversation.input.dock', { id: 'sotto-branches-editor' }, Takeover)
}

/** The page picks its composer anew only when an entry comes or goes, so ours is there only during an edit. */
function Takeover({ sessionId }: SessionProps): ReactNode {
  const isEditing = useStore(editing(sessionId)) !== undefined
  useEffect(() => {
    if (!isEditing) return
    const select = (owner: Owner) => (owner.sessionId === sessionId && !owner.pendingInteraction ? sessionId : null)
    return page.slots.register({ name: 'conversation.composer', select }, Slot)
  }, [sessionId, isEditing])
  return null
}

function Slot({ sessionId }: SessionProps): ReactNode {
  const edit = useStore(editing(sessionId))
  return edit && <Editor key={edit.seq} session={sessionId} edit={edit} />
}

function Editor({ session, edit }: { session: string; edit: Editing }): ReactNode {
  const [say, usesCommand] = [useSay(), useCommandKey()]
  const area = useRef<HTMLTextAreaElement>(null)
  const [state, setState] = useState<'sending' | Failure>()
  useEffect(() => {
    area.current?.focus()
    area.current?.setSelectionRange(area.current.value.length, area.current.value.length)
  }, [])
  const canSend = state !== 'sending' && edit.text.trim() !== ''
  const close = (): void => void (state !== 'sending' && editing(session).set(undefined))
  const send = async (): Promise<void> => {
    if (!canSend) return
    setState('sending')
    setState(await reask(session, edit.seq, edit.text))
    area.current?.focus()
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(usesCommand ? event.metaKey : event.ctrlKey) || isComposing(event)) return
    event.preventDefault()
    void send()
  }
  const footer = (
    <>
      <span className="sotto-branches-hint">{say(STRINGS.editorHint(usesCommand ? '⌘ Enter' : 'Ctrl+Enter'))}</span>
      <Button size="sm" variant="outline" disabled={state === 'sending'} onClick={close}>
        {say(SHARED.cancel)}
      </Button>
      <Button size="sm" variant="primary" disabled={!canSend} onClick={send}>
        {say(STRINGS.send)}
      </Button>
    </>
  )
  return (
    <div className="sotto-branches-editor">
      <DockCard icon={<IconEditOutlineRegular size={14} />} title={STRINGS.editing} onClose={close} footer={footer}>
        <TextArea
          aria-label={say(STRINGS.message)}
          areaRef={area}
          value={edit.text}
          readOnly={state === 'sending'}
          onChange={(text) => editing(session).set({ ...edit, text })}
          onKeyDown={onKeyDown}
        />
        {edit.attachments.length > 0 && (
          <p className="sotto-branches-hint">{say(STRINGS.attached(edit.attachments))}</p>
        )}
        {edit.caveat && <p className="sotto-branches-hint">{say(edit.caveat)}</p>}
        {typeof state === 'object' && <FailureNote failure={state} />}
      </DockCard>
    </div>
  )
}

function useCommandKey(): boolean {
  const fields = useWatch('settings/watch', {}).value?.tables.flatMap(({ fields }) => fields)
  const chosen = fields?.find(({ key }) => key === 'branches.sendKey')?.value ?? 'auto'
  return chosen === 'auto' ? navigator.userAgent.includes('Mac') : chosen === 'cmd+enter'
}
