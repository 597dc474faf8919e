// Explain in the page: the Learning tab, `/explain`, two shortcuts that fill in a draft, and its state in the settings.

import { command, fill } from '../page'
import { say, type Text } from '../page/language'
import { addToTable } from '../settings'
import { AskedCard, ask } from './asked'
import { LearnAnswer, SelectionButton } from './shortcuts'
import { Finder } from './source'
import { Status, StatusDialog, statusShown, switchTo } from './status'
import { STRINGS } from './strings'
import { Tab } from './tab'
import './explain.css'

const id = 'sotto-explain'

export function install(): void {
  fill('conversation.view', { id, order: 20, label: () => say(STRINGS.learning) }, Tab)
  fill('conversation.input.dock', { id }, AskedCard)
  fill('conversation.input.dock', { id: `${id}-finder` }, Finder)
  fill('conversation.input.left', { id, order: 100 }, SelectionButton)
  fill('conversation.chat.assistant-actions', { id, order: 30 }, LearnAnswer)
  fill('shell.overlay', { id }, StatusDialog)
  addToTable('explain', Status)
  command({ name: 'explain', about: STRINGS.about, hint: STRINGS.hint, run })
}

function run(session: string, argument: string): Text | undefined | Promise<Text | undefined> {
  if (argument === '') return STRINGS.usage
  if (argument === 'on' || argument === 'off') return switchTo(argument === 'on')
  return argument === 'status' ? void statusShown.set(true) : ask(session, argument)
}
