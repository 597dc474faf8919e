// `ask_advisor`. Its definition is in every request, so it never varies: a change would cost the provider's cache.

import { ADVISOR_TOOL } from '../../advice'
import type { Advice } from '../../generated/protocol'
import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import { rootOf } from '../services'
import type { ToolDefinition } from './dsh'
import { readLog } from './log'

const TEXT = { type: 'string' }

export function advisorTool(ctx: Context, engine: Engine): ToolDefinition<Advice> {
  return {
    name: ADVISOR_TOOL,
    description:
      'Ask another model for ways to see a hard problem, precedents, pitfalls and things to verify. It sees only ' +
      'these two strings, has no tools, and gives no plan or code. Explore first, and send no secrets.',
    parameters: {
      type: 'object',
      properties: {
        question: { ...TEXT, description: "The goal and what you are asking, in the user's language." },
        context: { ...TEXT, description: 'The facts and constraints that you have established.' },
      },
      required: ['question', 'context'],
      additionalProperties: false,
    },
    output: {
      schema: {
        type: 'object',
        properties: { text: TEXT, items: { type: 'array' }, issues: { type: 'array', items: TEXT } },
        required: ['text', 'items', 'issues'],
        additionalProperties: true,
      },
      render: (_, { jevNote, text }) => [{ type: 'text', text: jevNote ? `${jevNote}\n\n${text}` : text }],
      presentationMeta: (_, sottoAdvice) => ({ sottoAdvice }),
    },
    execute: (args, { agent, callId, signal }) => {
      const [session, log] = [agent?.id ?? '', agent ? readLog(agent.session) : null]
      const request = { session, root: rootOf(ctx, session), callId, arguments: args ?? null, log }
      return untilAborted(engine.call('advisor/consult', request, { signal }), signal)
    },
  }
}

/** An engine that is stuck does not answer a cancellation either, and the agent's turn must still be able to stop. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
