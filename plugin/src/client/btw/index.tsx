// `/btw` and a button in the session's header open a tab in the right sidebar. Unlike a card above the composer, it
// stays in sight while an approval has taken the composer's place.

import { IconQuestionOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import { command, fill, page, sidebarTab } from '../page'
import type { Text } from '../page/language'
import { IconButton } from '../ui/controls'
import { notify } from '../ui/notices'
import { openings, Panel } from './panel'
import { STRINGS } from './strings'
import { ask, startOver } from './thread'
import './btw.css'

const TAB = 'sotto-btw'

export function install(): void {
  sidebarTab({ id: TAB, title: STRINGS.tab }, Panel)
  fill('conversation.session.header.utilities', { id: TAB, order: 5 }, Opener)
  command({ name: 'btw', about: STRINGS.about, hint: STRINGS.hint, run })
}

/** A question starts a new thread. With none, the last one opens again. */
function run(session: string, question: string): Text | undefined {
  if (!open()) return STRINGS.noSidebar
  if (question) {
    startOver(session)
    void ask(session, question)
  }
  return undefined
}

function open(): boolean {
  const sidebar = page.get('sidebarRight')
  try {
    sidebar?.openTab(TAB)
  } catch {
    return false
  }
  openings.set(openings.get() + 1)
  return sidebar !== undefined
}

function Opener(): ReactNode {
  return (
    <IconButton label={STRINGS.open} onClick={() => open() || notify(STRINGS.noSidebar, 'error')}>
      <IconQuestionOutlineRegular size={16} />
    </IconButton>
  )
}
