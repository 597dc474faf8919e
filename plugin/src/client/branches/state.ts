// What the messages, the editor, the dialogs and the tree share.

import { useEffect } from 'react'
import type { BranchAnswer, BranchNode, BranchTree, FilePreview } from '../../generated/protocol'
import { follow } from '../page/engine'
import type { Text } from '../page/language'
import { perSession, Store, useStore } from '../page/store'
import { STRINGS } from './strings'

export interface Tree extends BranchTree {
  /** This conversation's questions, by their place in its log and by the ids of their replies. */
  find: Map<number | string, BranchNode>
}

export interface Editing {
  seq: number
  text: string
  attachments: string[]
  caveat: Text | null
}

export type Decision = 'restore' | 'keep' | 'cancel'

export interface Deciding {
  title: Text
  preview: FilePreview
  /** A message goes out whether the files are restored or kept. */
  sends: boolean
  decide(decision: Decision): void
}

export const editing = perSession<Editing | undefined>(undefined)
/** How many files have just been restored. */
export const restored = perSession<number | undefined>(undefined)
export const deciding = new Store<Deciding | undefined>(undefined)
export const comparing = new Store<{ answers: BranchAnswer[]; sides: number[] } | undefined>(undefined)

const trees = perSession<Tree | undefined>(undefined)
const followers = new Map<string, { count: number; controller: AbortController }>()

/** However many components ask, a session's tree is followed once. */
export function useTree(session: string): Tree | undefined {
  useEffect(() => {
    const following = followers.get(session) ?? { count: 0, controller: new AbortController() }
    followers.set(session, following)
    if (following.count++ === 0) {
      const onItem = (tree: BranchTree): void => trees(session).set(indexed(tree))
      void follow('branches/watch', { session, full: false }, { signal: following.controller.signal, onItem })
    }
    return () => {
      if (--following.count > 0) return
      following.controller.abort()
      followers.delete(session)
      trees(session).set(undefined)
    }
  }, [session])
  return useStore(trees(session))
}

/** Why a question cannot be asked again now. */
export function obstacle({ running }: BranchTree, { blockers }: BranchNode): Text | undefined {
  if (running) return STRINGS.running
  return blockers.length > 0 ? STRINGS.blocked(blockers) : undefined
}

function indexed(tree: BranchTree): Tree {
  const find: Tree['find'] = new Map()
  for (const node of tree.nodes.filter(({ turn }) => turn !== null))
    for (const key of [node.question.seq, ...node.replyIds]) find.set(key, node)
  return { ...tree, find }
}
