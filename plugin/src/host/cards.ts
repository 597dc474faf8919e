// Asks each tool how its calls and results should be shown. Events carry no card.

import { ADVISOR_TOOL, adviceIn } from '../advice'
import type { Event } from '../generated/protocol'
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
  // The advisor's cards do not come from its tool, which is gone once the advisor is switched off.
  const { question } = Object(args)
  if (name === ADVISOR_TOOL && typeof question === 'string') return { title: name, description: question }
  return orNull(() => ctx.get('tools')?.get(name, scope)?.presentCall?.(args))
}

/** Puts one session's events, which must be given in order, as the engine reads them: each with its card. */
export class Cards {
  readonly #calls = new Map<string | undefined, { name: string; args: unknown }>()

  constructor(private readonly ctx: Context) {}

  /** Events from the log, of a session that may not be awake. */
  async past(sessionId: string, preset: string | undefined, events: readonly SessionEvent[]): Promise<Event[]> {
    const agent = this.ctx.get('agents')?.get(sessionId)
    // A session that is not awake has no agent to look its tools up with.
    const borrowing = agent ? undefined : this.ctx.get('agentPresets')?.acquireScope(preset)
    const borrowed = await borrowing?.catch(() => undefined)
    const carded = events.flatMap((event) => this.add(event, agent ?? borrowed?.key) ?? [])
    await borrowed?.[Symbol.asyncDispose]()
    return carded
  }

  add(event: SessionEvent, scope: object | undefined): Event | undefined {
    // Compaction writes shortened copies over earlier messages. They are for the model; the user saw the originals.
    if (typeof event.surfaceOp === 'object') return undefined
    // `stream` repeats the message piece by piece, and `meta` is what the card is made from.
    const data = { ...event.data, stream: undefined, meta: undefined }
    return { seq: event.seq, kind: event.type, data, card: this.#card(event, scope) }
  }

  #card(event: SessionEvent, scope: object | undefined): unknown {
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
    const advice = adviceIn(data.meta)
    if (advice) return { advice }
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
