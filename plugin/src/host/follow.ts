// Streams one session to the engine: its recent past, then its events and the reply being written.

import type { Frame } from '../generated/protocol'
import { Cards } from './cards'
import type { Chunk, Context, Projections, SessionEvent, Snapshot } from './dsh'
import { FACT_KEYS, toFacts } from './facts'
import { type Call, type Handlers, toFailure } from './rpc'
import { need, wake } from './services'

/** The past that a session opens with: whole turns where they fit. */
const WINDOW = { maxMessages: 200, turnWindow: { minMessages: 40, minTurns: 2 } }

export function followHandlers(ctx: Context): Handlers<'host/session/follow'> {
  return { 'host/session/follow': ({ session }, call) => new Follower(ctx, session, call).run() }
}

class Follower {
  readonly #cards: Cards
  #projections: Projections = {}
  #caughtUp = false

  constructor(
    private readonly ctx: Context,
    private readonly sessionId: string,
    private readonly call: Call<'host/session/follow'>,
  ) {
    this.#cards = new Cards(ctx)
  }

  async run(): Promise<null> {
    const { ctx, sessionId, call } = this
    const unsubscribe = ctx.get('sessionProjections')?.onChanged((session, key, value) => {
      if (session.id !== sessionId || !FACT_KEYS.has(key)) return
      this.#projections = { ...this.#projections, [key]: value }
      if (this.#caughtUp) call.emit({ facts: toFacts(this.#projections) })
    })
    try {
      const request = { address: { kind: 'session', sessionId }, assistantStream: true, ...WINDOW } as const
      for await (const frame of need(ctx, 'sessionController').follow(request, call.signal)) {
        if (frame.type === 'snapshot') await this.#catchUp(frame)
        else if (frame.type === 'event') await this.#liveEvent(frame.event)
        else if (frame.frame?.chunk) this.#chunk(frame.frame.chunk)
        const draining = call.drained()
        if (draining) await draining
      }
      return null
    } finally {
      unsubscribe?.()
    }
  }

  async #catchUp({ records, hasMore, projections, assistantStream }: Snapshot): Promise<void> {
    const { ctx, call } = this
    const agent = ctx.get('agents')?.get(this.sessionId)
    // A session that is not awake has no agent to look its tools up with.
    const borrowing = agent ? undefined : ctx.get('agentPresets')?.acquireScope(projections.values.agentPreset)
    const borrowed = await borrowing?.catch(() => undefined)
    for (const { event } of records) this.#event(event, agent ?? borrowed?.key)
    await borrowed?.[Symbol.asyncDispose]()

    for (const { type, texts } of assistantStream?.activeAttempt?.stream ?? []) {
      if (type === 'text-chunks') call.emit({ text: texts?.join('') ?? '' })
      if (type === 'reasoning-chunks') call.emit({ reasoning: texts?.join('') ?? '' })
    }
    this.#projections = { ...projections.values, ...this.#projections }
    call.emit({ facts: toFacts(this.#projections) })
    call.emit({ caughtUp: { truncated: hasMore } })
    this.#caughtUp = true

    // Waking a long session blocks the host for a while, so the past goes out first.
    await new Promise(setImmediate)
    void this.#wake().then((frame) => call.emit(frame))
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
    // The host writes its log in batches. A turn that is shown as finished must already be on disk.
    if (event.type === 'turn/end' && agent) await this.ctx.get('sessions')?.flush(agent.session).catch(console.error)
    this.#event(event, agent)
  }

  #event(event: SessionEvent, scope: object | undefined): void {
    // Compaction writes shortened copies over earlier messages. They are for the model; the user saw the originals.
    if (typeof event.surfaceOp === 'object') return
    // `stream` repeats the message piece by piece, and `meta` is what the card is made from.
    const data = { ...event.data, stream: undefined, meta: undefined }
    this.call.emit({ event: { seq: event.seq, kind: event.type, data, card: this.#cards.of(event, scope) } })
  }

  #chunk(chunk: Chunk): void {
    if (chunk.type === 'text-delta') this.call.emit({ text: chunk.text })
    else if (chunk.type === 'reasoning-delta') this.call.emit({ reasoning: chunk.text })
    else if (chunk.type === 'tool-call-delta' && chunk.name) this.call.emit({ preparing: chunk.name })
  }
}
