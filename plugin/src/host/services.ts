// Reaching the host's services. None is injected: a missing one fails the calls that need it, not the plugin.

import type { Agent, Context, Services } from './dsh'

/** An error that the engine can tell apart by its code. */
export class CodedError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export function need<K extends keyof Services>(ctx: Context, name: K): Services[K] {
  const service = ctx.get(name)
  if (service === undefined) throw new CodedError('MISSING_SERVICE', name)
  return service
}

export async function wake(ctx: Context, sessionId: string): Promise<Agent> {
  const outcome = await need(ctx, 'sessionController').resolveAgent(sessionId)
  if ('error' in outcome) throw outcome.error
  return outcome.agent
}

/** The session that a subagent works for, or the session itself. */
export function rootOf(ctx: Context, sessionId: string): string {
  const header = ctx.get('sessions')?.get(sessionId)?.header
  return header?.origin === 'subagent' && header.parentSession ? rootOf(ctx, header.parentSession) : sessionId
}
