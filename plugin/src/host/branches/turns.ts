// Tells the engine as each turn begins and ends and when tools ran in it, and holds back a tool until the workspace has
// been recorded.

import { setTimeout } from 'node:timers/promises'
import type { CalledTool, ToolHold, ToolRun } from '../../generated/protocol'
import type { Agent, Context, Session, SessionEvent } from '../dsh'
import type { Engine } from '../engine/client'
import { need, rootOf } from '../services'
import { dataOf, type Header, isHuman, isMessage, textIn, toCall } from './log'

interface Execution {
  name: string
  arguments: unknown
  agent?: Agent
  signal: AbortSignal
}

declare module '../dsh' {
  interface Events {
    'tools/pre-execute': (execution: Execution, next: () => Promise<unknown>) => Promise<unknown>
    'tools/execute': (execution: Execution, next: () => Promise<unknown>) => Promise<unknown>
  }
}

/** Until the engine has said otherwise, which one that hangs never does. */
const FIRST_HOLD: ToolHold = { exempt: [], waitMs: 3_000 }

export function reportTurns(ctx: Context, engine: Engine): void {
  const turns = new Map<string, Turn>()
  const running = new Set<ToolRun>()
  const observe = (session: Session, event: SessionEvent): void => {
    const { cwd } = session.header as Header
    if (session.header.origin === 'subagent' || !cwd) return
    if (event.type === 'turn/start') turns.delete(session.id)
    else if (event.type === 'turn/end') {
      turns.get(session.id)?.end(event.time)
      turns.delete(session.id)
    } else if (isMessage(event)) {
      const message = dataOf(event).id ?? ''
      const turn =
        turns.get(session.id) ?? new Turn(engine, { session: session.id, turn: message, folder: cwd }, [...running])
      turns.set(session.id, turn)
      if (isHuman(event)) turn.asked(message, textIn(event.data.content, '\n\n'), directoryOf(ctx, session))
    }
  }
  ctx.on('session/event', observe, { global: true })
  ctx.on(
    'tools/pre-execute',
    async ({ name, arguments: given, agent, signal }, next) => {
      if (agent)
        await turns.get(rootOf(ctx, agent.id))?.admit(toCall(name, given, directoryOf(ctx, agent.session)), signal)
      return next()
    },
    { global: true, prepend: true },
  )
  // This comes after any wait for approval, in which the user may well edit a file.
  ctx.on(
    'tools/execute',
    async ({ name, arguments: given, agent }, next) => {
      if (!agent) return next()
      const directory = directoryOf(ctx, agent.session)
      const folders = [(agent.session.header as Header).cwd ?? directory, directory]
      const call = { ...toCall(name, given, directory), command: null }
      const run: ToolRun = { call, session: rootOf(ctx, agent.id), folders, from: Date.now(), to: null }
      running.add(run)
      for (const turn of turns.values()) turn.runs.push(run)
      try {
        return await next()
      } finally {
        run.to = Date.now()
        running.delete(run)
      }
    },
    { global: true },
  )
}

/** It runs before every tool, which a failure here must not stop. */
function directoryOf(ctx: Context, session: Session): string {
  const { cwd = '/' } = session.header as Header
  try {
    return need(ctx, 'sessionProjections').snapshot(session, ['workingDirectory']).values.workingDirectory ?? cwd
  } catch {
    return cwd
  }
}

class Turn {
  readonly #calls = new Map<string, CalledTool>()
  readonly #recording = new Set<Promise<unknown>>()
  readonly #overtaken = new AbortController()
  #hold = FIRST_HOLD
  #isAsked = false

  constructor(
    private readonly engine: Engine,
    private readonly place: { session: string; turn: string; folder: string },
    /** Those of every session, since any may have changed a file. */
    readonly runs: ToolRun[],
  ) {
    const onItem = (hold: ToolHold): void => {
      this.#hold = hold
    }
    this.#track(engine.call('branches/turnBegan', place, { signal: this.#overtaken.signal, onItem }))
  }

  /** Only the first message counts: later ones steer the turn. */
  asked(message: string, text: string, directory: string): void {
    if (this.#isAsked) return
    this.#isAsked = true
    const [sent, { signal }] = [{ message, text, directory }, this.#overtaken]
    if (text.includes('@')) this.#track(this.engine.call('branches/questionSent', sent, { signal }))
  }

  async admit(call: CalledTool, signal: AbortSignal): Promise<void> {
    this.#calls.set(`${call.name} ${call.path}`, call)
    if (this.#recording.size === 0 || this.#hold.exempt.includes(call.name)) return
    const timeUp = setTimeout(this.#hold.waitMs, true, { signal, ref: false }).catch(() => false)
    if ((await Promise.race([Promise.all(this.#recording), timeUp])) !== true) return
    this.#overtaken.abort()
    this.#recording.clear()
    this.engine.call('branches/overtaken', { folder: this.place.folder, at: Date.now() }).catch(() => {})
  }

  end(at: number): void {
    const ended = { ...this.place, at, calls: [...this.#calls.values()], overtaken: this.#overtaken.signal.aborted }
    this.engine.call('branches/turnEnded', { ...ended, runs: this.runs }).catch(() => {})
  }

  /** A turn never fails for want of a checkpoint. */
  #track(request: Promise<unknown>): void {
    const settled: Promise<unknown> = request.catch(() => {}).then(() => this.#recording.delete(settled))
    this.#recording.add(settled)
  }
}
