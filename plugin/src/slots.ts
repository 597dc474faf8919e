// The slots of DSH's page that Sotto fills, and what each serves. The page's half can name no other.

import type { Feature } from './generated/protocol'

export const SLOTS = {
  'conversation.chat.assistant-actions': ['branches', 'review', 'explain'],
  'conversation.chat.node': ['branches'],
  'conversation.chat.turnTail': ['review'],
  'conversation.composer': ['branches'],
  'conversation.composer.dock': ['usage'],
  'conversation.input.dock': ['clarify', 'rewrite', 'branches', 'explain'],
  'conversation.input.left': ['explain'],
  'conversation.input.right': ['clarify', 'rewrite'],
  'conversation.session.header.utilities': ['btw', 'branches'],
  'conversation.view': ['explain'],
  main: ['review'],
  'settings.section': ['settings', 'usage'],
  'shell.overlay': ['branches', 'explain', 'usage'],
  'sidebar.panellist': ['review'],
  'sidebar.right.pane.tab': ['btw', 'branches', 'review'],
  'tool.call.toolview': ['advisor'],
} satisfies Record<string, Feature[]>

export type Slot = keyof typeof SLOTS
