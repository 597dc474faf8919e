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
  /** How many questions were asked for. */
  most: number
  /** The place in the log of the oldest of them, if there are older ones still. */
  unreadUpTo: number
}

interface Following {
  count: number
  most: number
  controller: AbortController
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
const followers = new Map<string, Following>()

/** How many of the newest questions are read at first. */
const FIRST_READ = 100

/**
 * However many components ask, a session's tree is followed once. It reaches back past the message at `seq`, so the
 * reply above that is covered too.
 */
export function useTree(session: string, seq?: number): Tree | undefined {
  useEffect(() => {
    const following = followers.get(session) ?? { count: 0, most: 0, controller: new AbortController() }
    followers.set(session, following)
    if (following.count++ === 0) watch(session, following, FIRST_READ)
    return () => {
      if (--following.count > 0) return
      following.controller.abort()
      followers.delete(session)
      trees(session).set(undefined)
    }
  }, [session])

  const tree = useStore(trees(session))
  useEffect(() => {
    const following = followers.get(session)
    if (seq !== undefined && tree && seq <= tree.unreadUpTo && following?.most === tree.most)
      watch(session, following, 2 * tree.most)
  }, [session, seq, tree])
  return tree
}

function watch(session: string, following: Following, most: number): void {
  following.controller.abort()
  following.controller = new AbortController()
  following.most = most
  const onItem = (tree: BranchTree): void => trees(session).set(indexed(tree, most))
  void follow('branches/watch', { session, full: false, most }, { signal: following.controller.signal, onItem })
}

/** Why a question cannot be asked again now. */
export function obstacle({ running }: BranchTree, { blockers }: BranchNode): Text | undefined {
  if (running) return STRINGS.running
  return blockers.length > 0 ? STRINGS.blocked(blockers) : undefined
}

function indexed(tree: BranchTree, most: number): Tree {
  const find: Tree['find'] = new Map()
  const own = tree.nodes.filter(({ turn }) => turn !== null)
  for (const node of own) for (const key of [node.question.seq, ...node.replyIds]) find.set(key, node)
  const oldest = own.at(-1)
  const unreadUpTo = tree.hasEarlier && oldest && oldest.turn !== 1 ? oldest.question.seq : -1
  return { ...tree, find, most, unreadUpTo }
}
