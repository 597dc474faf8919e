// The pencil on a question, the arrow on a reply, and the arrows between answers on both.

import { IconEditOutlineRegular, IconRefreshOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ComponentType, type ReactNode, useState } from 'react'
import type { Failure } from '../../generated/protocol'
import { fill, page } from '../page'
import type { SessionProps } from '../page/dsh'
import { IconButton } from '../ui/controls'
import { notify } from '../ui/notices'
import { regenerate, startEditing } from './actions'
import { Arrows, InlineAnswer } from './answer'
import { obstacle, useTree } from './state'
import { STRINGS } from './strings'

interface MessageProps extends SessionProps {
  node: { data: { seq: number } }
}

declare module '../page/dsh' {
  interface Slots {
    entries(name: string): { options: { key?: string }; component: unknown }[]
  }
}

const NODES = 'conversation.chat.node'

export function installMessages(): void {
  // A user's message has no slot for actions, so this one goes over the page's own and draws it, in its language.
  fill(NODES, { key: 'user', priority: -1, locale: 'chat' }, Question)
  fill('conversation.chat.assistant-actions', { id: 'sotto-branches', order: 5 }, ReplyActions)
}

function Question(props: MessageProps): ReactNode {
  const stock = page.slots
    .entries(NODES)
    .find(({ options, component }) => options.key === 'user' && component !== Question)
  const Stock = stock?.component as ComponentType<MessageProps>
  const { sessionId, node: message } = props
  const tree = useTree(sessionId, message.data.seq)
  const node = tree?.find.get(message.data.seq)
  const why = tree && node && obstacle(tree, node)
  const chosen = node?.answers.find(({ chosen, here }) => chosen && !here)
  return (
    <>
      <div className="sotto-branches-question" data-versions={node?.answers.length ? '' : undefined}>
        <Stock {...props} />
        {node && (
          <div className="sotto-branches-actions">
            <IconButton
              label={why ?? STRINGS.edit}
              aria-disabled={Boolean(why)}
              data-on-hover=""
              onClick={() => (why ? notify(why) : startEditing(sessionId, node.question.seq))}
            >
              <IconEditOutlineRegular size={15} />
            </IconButton>
            <Arrows answers={node.answers} />
          </div>
        )}
      </div>
      {node && chosen && <InlineAnswer node={node} answer={chosen} />}
    </>
  )
}

function ReplyActions({ sessionId, messageId }: SessionProps & { messageId: string }): ReactNode {
  const tree = useTree(sessionId)
  const [state, setState] = useState<'working' | Failure>()
  const node = tree?.find.get(messageId)
  if (!tree || !node) return null
  const [why, failure] = [obstacle(tree, node), state === 'working' ? undefined : state]
  const onClick = async (): Promise<void> => {
    if (why) return notify(why)
    setState('working')
    const failure = await regenerate(sessionId, node.question.seq)
    setState(failure)
    if (failure) notify(failure.message, 'error')
  }
  return (
    <div className="sotto-branches-actions">
      <IconButton
        label={why ?? failure?.message ?? STRINGS.regenerate}
        aria-disabled={Boolean(why)}
        aria-busy={state === 'working'}
        disabled={state === 'working'}
        data-failed={failure && ''}
        onClick={onClick}
      >
        <IconRefreshOutlineRegular size={17} />
      </IconButton>
      <Arrows answers={node.answers} />
    </div>
  )
}
