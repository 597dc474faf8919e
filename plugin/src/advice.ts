// How both halves of the plugin recognise advice in a session's log.

import type { Advice } from './generated/protocol'

export const ADVISOR_TOOL = 'ask_advisor'

/** From a tool result's `meta`. Another plugin's tool of the same name leaves none. */
export function adviceIn(meta: unknown): Advice | undefined {
  return Object(meta).sottoAdvice
}
