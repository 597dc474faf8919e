// Reviews in the page: a button and a card on each reply, a tab in the right sidebar, and the inbox.

import { IconChecklistOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { fill, page } from '../page'
import { say } from '../page/language'
import { addToTable } from '../settings'
import { BothSwitch } from './both'
import { Inbox } from './inbox'
import { TAB } from './navigation'
import { ReplyButton, ReplyCard } from './reply'
import { Sidebar } from './sidebar'
import { STRINGS } from './strings'
import './review.css'

const INBOX = 'sotto-review-inbox'

export function install(): void {
  fill('conversation.chat.assistant-actions', { id: TAB, order: 100 }, ReplyButton)
  fill('conversation.chat.turnTail', { id: TAB, order: 100 }, ReplyCard)
  fill('sidebar.right.pane.tab', { key: TAB }, Sidebar)
  fill('sidebar.panellist', { id: INBOX, order: 100, label: () => say(STRINGS.inbox) }, InboxIcon)
  fill('main', { key: INBOX }, Inbox)
  addToTable('review', BothSwitch)

  const [title, description] = [() => say(STRINGS.tab), () => say(STRINGS.aboutTab)]
  const guide = [{ id: TAB, order: 100, title, description, icon: IconChecklistOutlineRegular }]
  const tab = { id: TAB, kind: TAB, title, guide }
  page.inject(['sidebarRightTabs'], (ctx) => ctx.effect(() => ctx.get('sidebarRightTabs')?.register(tab) ?? (() => {})))
}

function InboxIcon({ size }: { size: number }) {
  return <IconChecklistOutlineRegular size={size} />
}
