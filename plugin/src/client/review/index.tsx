// Reviews in the page: a button and a card on each reply, a tab in the right sidebar, and the inbox.

import { IconChecklistOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { fill, sidebarTab } from '../page'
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
  fill('sidebar.panellist', { id: INBOX, order: 100, label: () => say(STRINGS.inbox) }, InboxIcon)
  fill('main', { key: INBOX }, Inbox)
  addToTable('review', BothSwitch)

  const guide = { order: 100, about: STRINGS.aboutTab, icon: IconChecklistOutlineRegular }
  sidebarTab({ id: TAB, title: STRINGS.tab, guide }, Sidebar)
}

function InboxIcon({ size }: { size: number }) {
  return <IconChecklistOutlineRegular size={size} />
}
