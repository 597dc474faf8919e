// Messages that wait for the agent.

import type { Context } from './dsh'
import { textOf, waitingIn } from './facts'
import type { Handlers } from './rpc'
import { CodedError, need } from './services'

export function queueHandlers(ctx: Context): Handlers<`host/queue/${'read' | 'update'}`> {
  return {
    'host/queue/read': async ({ session, id }, { signal }) => {
      const projections = await need(ctx, 'sessionController').projections({ sessionId: session }, signal)
      const message = waitingIn(projections?.values ?? {}).find((waiting) => waiting.id === id)
      if (!message) throw new CodedError('session/queue-item-not-found', id)
      return textOf(message)
    },

    'host/queue/update': async ({ session, id, change }) => {
      const action =
        typeof change === 'string'
          ? { kind: change }
          : { kind: 'edit' as const, content: [{ type: 'text', text: change.edit }] }
      await need(ctx, 'sessionController').updateQueue({ sessionId: session, itemId: id, action })
      return null
    },
  }
}
