// Which sessions are working or waiting. It lives here so that it outlasts a restart of the engine.

import { type Busy, REQUEST_PREFIX } from '../generated/protocol'
import type { Decisions } from './decisions'
import type { Agent, Context, Job } from './dsh'
import { type Call, untilAborted } from './rpc'
import { need, rootOf } from './services'

const JOB_EXIT_MS = 10_000
const STOP_ROUNDS = 4

export class Activity {
  readonly attended = new Set<string>()
  readonly #watchers = new Set<() => void>()

  constructor(
    private readonly ctx: Context,
    private readonly decisions: Decisions,
  ) {
    ctx.on('agent/status', () => this.changed(), { global: true })
    ctx.on(
      'session/event',
      (session, { type, data }) => {
        const human = type === 'user/message' && data.source?.kind === 'user'
        if (human && !data.source?.rpcId?.startsWith(REQUEST_PREFIX) && this.attended.delete(session.id)) this.changed()
      },
      { global: true },
    )
  }

  changed(): void {
    for (const watcher of this.#watchers) watcher()
  }

  async watch(call: Call<'host/watch'>): Promise<null> {
    const report = (): void => call.emit({ busy: this.#busy(), waiting: this.decisions.waiting() })
    const unsubscribe = this.ctx.get('jobs')?.events.subscribe({ owners: 'all' }, ({ type }) => {
      if (type !== 'output' && type !== 'progress') report()
    })
    this.#watchers.add(report)
    report()
    await untilAborted(call.signal)
    this.#watchers.delete(report)
    unsubscribe?.()
    return null
  }

  /** A job or subagent that ends wakes its agent, so this takes more than one round. */
  async stopEverything(sessionId: string): Promise<void> {
    for (let round = 0; round < STOP_ROUNDS && this.#busy().some((busy) => busy.session === sessionId); round++) {
      const agents = this.#agents().filter((agent) => rootOf(this.ctx, agent.id) === sessionId)
      await Promise.allSettled(agents.map((agent) => this.#stop(agent, agent.id === sessionId)))
      await new Promise(setImmediate)
    }
  }

  async #stop(agent: Agent, isRoot: boolean): Promise<void> {
    if (isRoot) need(this.ctx, 'sessionController').cancel({ sessionId: agent.id })
    else agent.cancel({ kind: 'parent' })
    const stopJob = ({ id }: Job): Promise<unknown> => {
      const jobs = need(this.ctx, 'jobs')
      jobs.kill(id, agent.id, 'stopped because the user left')
      return jobs.wait(id, JOB_EXIT_MS, agent.id)
    }
    await Promise.all([agent.whenIdle(), ...this.#liveJobs(agent).map(stopJob)])
  }

  #busy(): Busy[] {
    const busy = new Map<string, Busy>()
    for (const agent of this.#agents()) {
      const session = rootOf(this.ctx, agent.id)
      const running = agent.status === 'running'
      const jobs = this.#liveJobs(agent).length + Number(running && session !== agent.id)
      if (!running && jobs === 0) continue
      busy.set(session, { session, jobs: jobs + (busy.get(session)?.jobs ?? 0), attended: this.attended.has(session) })
    }
    return [...busy.values()]
  }

  #agents(): Agent[] {
    return this.ctx.get('agents')?.list() ?? []
  }

  #liveJobs(agent: Agent): Job[] {
    const jobs = this.ctx.get('jobs')?.list(agent.id) ?? []
    return jobs.filter((job) => job.owner === agent.id && (job.status === 'running' || job.status === 'stopping'))
  }
}
