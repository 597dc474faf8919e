// Streams one session to the engine: its recent past, then its events and the reply being written.

import type { Frame } from '../generated/protocol'
import { Cards } from './cards'
import type { Chunk, Context, Projections, SessionEvent, Snapshot } from './dsh'
import { FACT_KEYS, toFacts } from './facts'
import { type Call, type Handlers, toFailure } from './rpc'
import { onceSaved } from './saving'
import { need, wake } from './services'

/** The past that a session opens with: whole turns where they fit. */
const WINDOW = { maxMessages: 200, turnWindow: { minMessages: 40, minTurns: 2 } }

declare module './dsh' {
  interface SessionController {
    follow(
      request: Omit<FollowRequest, 'address'> & { address: Source['address'] },
      signal: AbortSignal,
    ): AsyncIterable<FollowFrame>
  }
}

/** Which session is followed, and how much of its past goes out first. */
interface Source {
  address:
    | { kind: 'session'; sessionId: string }
    | { kind: 'subagent'; parentSessionId: string; childSessionId: string; mode: 'unknown' }
  past(snapshot: Snapshot): readonly SessionEvent[] | Promise<readonly SessionEvent[]>
}

export function followHandlers(ctx: Context): Handlers<'host/session/follow'> {
  return {
    'host/session/follow': ({ session }, call) =>
      new Follower(ctx, session, call).run({ address: { kind: 'session', sessionId: session }, past: recent }),
  }
}

/** A reply is numbered, and a tool's result is read, by what came before in its step. So a log is cut only here. */
export function startsStep({ type }: SessionEvent): boolean {
  return type === 'turn/start' || type === 'step/start'
}

function recent({ records, hasMore }: Snapshot): SessionEvent[] {
  const events = records.map(({ event }) => event)
  return hasMore ? events.slice(Math.max(0, events.findIndex(startsStep))) : events
}

export class Follower {
  readonly #cards: Cards
  #projections: Projections = {}
  #caughtUp = false

  constructor(
    private readonly ctx: Context,
    private readonly sessionId: string,
    private readonly call: Pick<Call<'host/session/follow'>, 'signal' | 'emit' | 'drained'>,
  ) {
    this.#cards = new Cards(ctx)
  }

  async run({ address, past }: Source): Promise<null> {
    const { ctx, sessionId, call } = this
    const unsubscribe = ctx.get('sessionProjections')?.onChanged((session, key, value) => {
      if (session.id !== sessionId || !FACT_KEYS.has(key)) return
      this.#projections = { ...this.#projections, [key]: value }
      if (this.#caughtUp) call.emit({ facts: toFacts(this.#projections) })
    })
    try {
      const request = { address, assistantStream: true, ...WINDOW } as const
      for await (const frame of need(ctx, 'sessionController').follow(request, call.signal)) {
        if (frame.type === 'snapshot') {
          await this.#catchUp(frame, await past(frame))
          // Waking a long session blocks the host for a while, so the past goes out first.
          await new Promise(setImmediate)
          if (address.kind === 'session') void this.#wake().then((frame) => call.emit(frame))
        } else if (frame.type === 'event') await this.#liveEvent(frame.event)
        else if (frame.frame?.chunk) this.#chunk(frame.frame.chunk)
        const draining = call.drained()
        if (draining) await draining
      }
      return null
    } finally {
      unsubscribe?.()
    }
  }

  async #catchUp(snapshot: Snapshot, past: readonly SessionEvent[]): Promise<void> {
    const { call } = this
    const { hasMore, projections, assistantStream } = snapshot
    const saved = await Promise.all(past.map((event) => onceSaved(this.ctx, this.sessionId, event)))
    for (const event of await this.#cards.past(this.sessionId, projections.values.agentPreset, saved))
      call.emit({ event })
    for (const { type, texts } of assistantStream?.activeAttempt?.stream ?? []) {
      if (type === 'text-chunks') call.emit({ text: texts?.join('') ?? '' })
      if (type === 'reasoning-chunks') call.emit({ reasoning: texts?.join('') ?? '' })
    }
    this.#projections = { ...projections.values, ...this.#projections }
    call.emit({ facts: toFacts(this.#projections) })
    call.emit({ caughtUp: { truncated: hasMore } })
    this.#caughtUp = true
  }

  async #wake(): Promise<Frame> {
    try {
      const agent = await wake(this.ctx, this.sessionId)
      return { awake: { compacts: this.ctx.get('agentPresets')?.serviceFor(agent, 'compaction') !== undefined } }
    } catch (error) {
      return { unwritable: toFailure(error) }
    }
  }

  async #liveEvent(event: SessionEvent): Promise<void> {
    const agent = this.ctx.get('agents')?.get(this.sessionId)
    const carded = this.#cards.add(await onceSaved(this.ctx, this.sessionId, event), agent)
    if (carded) this.call.emit({ event: carded })
  }

  #chunk(chunk: Chunk): void {
    if (chunk.type === 'text-delta') this.call.emit({ text: chunk.text })
    else if (chunk.type === 'reasoning-delta') this.call.emit({ reasoning: chunk.text })
    else if (chunk.type === 'tool-call-delta' && chunk.name) this.call.emit({ preparing: chunk.name })
  }
}
