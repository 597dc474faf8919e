// Offers the agent the advisor's tool, guidance and reminder, as far as the engine says to.

import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { ADVISOR_TOOL } from '../../advice'
import type { Advice, AdvisorOffer } from '../../generated/protocol'
import { claim, yieldedNames } from '../claims'
import type { Agent, Context, Message, Tools } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers, Method } from '../rpc'
import { need } from '../services'
import type { ToolDefinition } from './dsh'
import { callsIn, thisTurn } from './log'
import { advisorTool } from './tool'

/** After the host's sections on its own tools. */
const GUIDANCE_ORDER = 3_050
const REMINDER_SOURCE = 'sotto-advisor'
/** How long a step waits for an engine that is starting, and for one that has answered before. */
const WAIT_MS = { first: 10_000, later: 2_000 }

export function advisorHandlers(ctx: Context, engine: Engine): Handlers<Extract<Method, `host/advisor/${string}`>> {
  ctx.inject(['tools', 'systemPrompt'], (ctx) => new Offering(ctx, engine).install())
  return {}
}

class Offering {
  readonly #tool: ToolDefinition<Advice>
  readonly #ended = new AbortController()
  /** What the engine said last. It stays as it is while the engine is away. */
  #latest?: AdvisorOffer
  /** What the host has been given, which changes only as a request is assembled. */
  #offer?: AdvisorOffer
  /** Resolves once this engine has made its first offer. */
  #watching?: Promise<void>
  #waitMs = WAIT_MS.first
  #ownsName = false
  #unregister?: () => void

  constructor(
    private readonly ctx: Context,
    private readonly engine: Engine,
  ) {
    this.#tool = advisorTool(ctx, engine)
  }

  install(): void {
    const { ctx } = this
    ctx.effect(() => () => this.#ended.abort())
    claim(ctx, ADVISOR_TOOL, () => {
      // Trying the name now lets the user be told at the start if it is taken.
      this.#tools().register(this.#tool)()
      const text = ({ scope }: { scope?: object }): string => this.#offerTo(scope)?.guidance ?? ''
      const removeSection = need(ctx, 'systemPrompt').section({ name: 'advisor:guidance', order: GUIDANCE_ORDER, text })
      this.#ownsName = true
      return removeSection
    })

    // The host has assembled the request by now, so it has to do so again if the offer has changed.
    ctx.on(
      'system-prompt/assemble',
      async (_, context, next) => {
        const assembledWith = this.#offer
        await this.#briefly(this.#refresh())
        return this.#offer === assembledWith ? next() : need(ctx, 'systemPrompt').assemble(context)
      },
      { global: true, prepend: true },
    )

    ctx.on(
      'agent/pre-step',
      async ({ agent }, next) => {
        const step = await next()
        if (step.kind !== 'enter') return step
        const reminder = await this.#briefly(this.#reminder(agent))
        return reminder ? { ...step, messages: [...step.messages, reminder] } : step
      },
      { global: true },
    )
  }

  async #refresh(): Promise<void> {
    await yieldedNames()
    if (!this.#ownsName) return
    this.#watching ??= this.#watch()
    await this.#watching
    const offer = this.#latest
    if (!offer || isDeepStrictEqual(offer, this.#offer)) return
    this.#unregister?.()
    this.#unregister = offer.enabled ? this.#tools().register(this.#tool) : undefined
    this.#offer = offer
  }

  #watch(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>()
    const onItem = (offer: AdvisorOffer | null): void => {
      this.#latest = offer ?? this.#latest
      resolve()
    }
    const lost = (): void => {
      this.#watching = undefined
      resolve()
    }
    this.engine.call('advisor/offer', {}, { signal: this.#ended.signal, onItem }).then(lost, lost)
    return promise
  }

  async #reminder(agent: Agent): Promise<Message | undefined> {
    const planningTools = this.#offerTo(agent)?.planningTools
    if (!planningTools?.length) return undefined
    const turn = thisTurn(agent.session)
    const hasPlanned = callsIn(turn).some(({ name }) => planningTools.includes(name))
    if (!hasPlanned || turn.some(({ data }) => data.source?.kind === REMINDER_SOURCE)) return undefined
    const text = await this.engine.call('advisor/reminder', { session: agent.id, turn: turn[0]?.seq ?? 0 })
    if (!text) return undefined
    return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: REMINDER_SOURCE } }
  }

  /** An agent that cannot call the tool is not told of it. */
  #offerTo(scope: object | undefined): AdvisorOffer | undefined {
    return this.#tools().get(ADVISOR_TOOL, scope) === this.#tool ? this.#offer : undefined
  }

  /** The agent's turn neither fails with the advisor nor waits long for it. */
  async #briefly<T>(work: Promise<T>): Promise<T | undefined> {
    const timer = new AbortController()
    const late = setTimeout(this.#waitMs, undefined, { signal: timer.signal })
    const outcome = await Promise.race([work, late]).catch(() => undefined)
    timer.abort()
    this.#waitMs = WAIT_MS.later
    return outcome
  }

  #tools(): Tools {
    return need(this.ctx, 'tools')
  }
}
