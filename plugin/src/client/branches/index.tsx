// Editing and regenerating messages, the memory tree, and what becomes of the files.

import { IconBranchOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect } from 'react'
import { command, fill, page, sidebarTab } from '../page'
import type { SessionProps } from '../page/dsh'
import { IconButton } from '../ui/controls'
import { tellRecoveries, undoRestore } from './actions'
import { Comparison } from './answer'
import { installEditor } from './editor'
import { FilesDialog, RestoredCard } from './files'
import { installMessages } from './messages'
import { useTree } from './state'
import { STRINGS } from './strings'
import { TreeTab } from './tree'
import './branches.css'

const TAB = 'sotto-memory-tree'

export function install(): void {
  installMessages()
  installEditor()
  fill('shell.overlay', { id: 'sotto-branches-files' }, FilesDialog)
  fill('shell.overlay', { id: 'sotto-branches-comparison' }, Comparison)
  fill('conversation.input.dock', { id: 'sotto-branches-restored' }, RestoredCard)

  const guide = { order: 50, about: STRINGS.aboutTree, icon: IconBranchOutlineRegular }
  sidebarTab({ id: TAB, title: STRINGS.tree, guide }, TreeTab)
  fill('conversation.session.header.utilities', { id: TAB }, TreeButton)
  command({ name: 'tree', about: STRINGS.aboutTree, run: () => void openTree() })
  command({ name: 'undo-restore', about: STRINGS.undoRestore, run: (session) => void undoRestore(session) })
}

function openTree(): void {
  page.get('sidebarRight')?.openTab(TAB)
}

/** Following the tree also tells the engine that the session is on show, whichever of its views that is in. */
function TreeButton({ sessionId }: SessionProps): ReactNode {
  useEffect(() => void tellRecoveries(), [])
  if (!useTree(sessionId)?.nodes.length) return null
  return (
    <IconButton label={STRINGS.openTree} onClick={openTree}>
      <IconBranchOutlineRegular size={16} />
    </IconButton>
  )
}
