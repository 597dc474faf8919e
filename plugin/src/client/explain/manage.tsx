// Exporting the thread, and forgetting a topic or all of it.

import { Button, IconEllipsisOutlineRegular, Menu, Modal } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { LessonFormat, LessonTopic } from '../../generated/protocol'
import { call } from '../page/engine'
import { useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { IconButton } from '../ui/controls'
import { notify } from '../ui/notices'
import { SHARED } from '../ui/strings'
import { act } from './live'
import { STRINGS } from './strings'

/** What the user is being asked to confirm. With no topic it is everything. */
export const forgetting = new Store<{ topic?: LessonTopic } | undefined>(undefined)

export function Manage(): ReactNode {
  const [[open, setOpen], say] = [useState(false), useSay()]
  const select = (id: string): void => {
    setOpen(false)
    if (id === 'forget') forgetting.set({})
    else void download(id as LessonFormat)
  }
  const items = [
    { id: 'markdown', label: say(STRINGS.exportMarkdown) },
    { id: 'anki', label: say(STRINGS.exportAnki) },
    { id: 'forget', label: say(STRINGS.forgetAll), danger: true },
  ]
  const anchor = (
    <IconButton label={STRINGS.more} onClick={() => setOpen(!open)}>
      <IconEllipsisOutlineRegular size={16} />
    </IconButton>
  )
  return (
    <>
      <Menu
        open={open}
        anchor={anchor}
        items={items}
        align="end"
        portal
        onSelect={select}
        onClose={() => setOpen(false)}
      />
      <Confirmation />
    </>
  )
}

function Confirmation(): ReactNode {
  const [asked, say] = [useStore(forgetting), useSay()]
  if (!asked) return null
  const [{ topic }, close] = [asked, () => forgetting.set(undefined)]
  const erase = async (): Promise<void> => {
    close()
    if (await act('explain/forget', { topicKey: topic?.key ?? null })) notify(STRINGS.erased, 'success')
  }
  return (
    <Modal
      open
      onClose={close}
      title={say(topic ? STRINGS.forgetTopic : STRINGS.forgetAll)}
      description={say(topic ? STRINGS.confirmTopic(topic.title) : STRINGS.confirmAll)}
      closeLabel={say(SHARED.close)}
      footer={
        <>
          <Button variant="outline" onClick={close}>
            {say(SHARED.cancel)}
          </Button>
          <Button variant="primary" onClick={() => void erase()}>
            {say(STRINGS.erase)}
          </Button>
        </>
      }
    />
  )
}

async function download(format: LessonFormat): Promise<void> {
  const pieces: string[] = []
  const { failure } = await call('explain/export', { format }, { onItem: (piece) => pieces.push(piece) })
  if (failure) return notify(failure.message, 'error')
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob(pieces))
  link.download = format === 'anki' ? 'learning.csv' : 'learning.md'
  link.click()
  URL.revokeObjectURL(link.href)
}
