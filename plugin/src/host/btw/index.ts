// What the agent is in the middle of, for a question asked meanwhile.

import { parseArguments } from '../cards'
import type { Context } from '../dsh'
import { openStep } from '../generate'
import type { Handlers } from '../rpc'
import { wake } from '../services'

export function btwHandlers(ctx: Context): Handlers<'host/btw/openCalls'> {
  return {
    'host/btw/openCalls': async ({ session }) => {
      const calls = openStep((await wake(ctx, session)).session.deriveMessages())?.unanswered ?? []
      // Spelled as in an approval, so that the engine can tell which call one is about.
      return calls.map((call) => ({ ...call, arguments: JSON.stringify(parseArguments(call.arguments) ?? {}) }))
    },
  }
}
