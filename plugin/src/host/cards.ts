// Asks each tool how its calls and results should be shown. Events carry no card.

import type { Context, SessionEvent } from './dsh'

/** The id of the call that this event starts: the model's own, or one made from inside its code. */
export function callIdOf({ type, data }: SessionEvent): string | undefined {
  if (type === 'tool/call') return data.callId
  return type === 'tool/ptc-dispatch-start' ? data.subCallId : undefined
}

export function parseArguments(value: unknown): unknown {
  return typeof value === 'string' ? orNull(() => JSON.parse(value)) : value
}

export function callCard(ctx: Context, scope: object | undefined, name: string, args: unknown): unknown {
  return orNull(() => ctx.get('tools')?.get(name, scope)?.presentCall?.(args))
}

/** The cards of one session's events, which must be given in order. */
export class Cards {
  readonly #calls = new Map<string | undefined, { name: string; args: unknown }>()

  constructor(private readonly ctx: Context) {}

  of(event: SessionEvent, scope: object | undefined): unknown {
    const { type, data } = event
    const started = callIdOf(event)
    if (started) {
      const call = { name: data.name ?? '', args: parseArguments(data.arguments) }
      this.#calls.set(started, call)
      return callCard(this.ctx, scope, call.name, call.args)
    }
    if (type !== 'tool/result' && type !== 'tool/ptc-dispatch') return null
    const id = data.message?.toolCallId ?? data.subCallId
    const call = this.#calls.get(id)
    this.#calls.delete(id)
    const { content = [], isError = false } = data.message ?? data
    const tool = call && this.ctx.get('tools')?.get(call.name, scope)
    return orNull(() => tool?.presentResult?.(call?.args, { content, isError, meta: data.meta }))
  }
}

/** Arguments come from the model unchecked, and a tool may throw on them. The engine then shows a plain card. */
function orNull(read: () => unknown): unknown {
  try {
    return read() ?? null
  } catch {
    return null
  }
}
