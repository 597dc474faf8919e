// A session's jobs and subagents. Output is read by position, which leaves the agent's own cursor where it is.

import { setTimeout as sleep } from 'node:timers/promises'
import type { FollowJob, JobInfo, JobReport, JobState } from '../../generated/protocol'
import type { Context, Job } from '../dsh'
import type { Call } from '../rpc'
import { need, rootOf } from '../services'
import type { ControlHandlers } from '.'

declare module '../dsh' {
  interface Services {
    subagents: {
      listDescendants(root: string, signal: AbortSignal): Promise<Descendant[]>
      interrupt(id: string, authority: { kind: 'user'; parentSessionId: string }): void
    }
  }
  interface Job {
    kind: string
    label: string
    progress?: string
    detail?: string
    output: { total: number; earliest: number }
  }
  interface Jobs {
    get(id: string, caller: string): Job
    readAt(id: string, from: number, caller: string): { chunks: { at: number; text: string }[] }
  }
}

interface Descendant {
  id: string
  parentId: string
  label?: string
  mode?: string
  /** Why the host cannot read it. */
  reason?: string
}

interface JobEvent {
  type: string
  id?: string
  job?: Job
}

const TAIL_BYTES = 32 << 10
/** The least time between two reports, however fast a job writes. */
const REPORT_GAP_MS = 50
/** The same for the list, for which the host may read its subagents from disk. */
const LIST_GAP_MS = 250

export function jobHandlers(ctx: Context): ControlHandlers<'job'> {
  return {
    'host/controls/job/list': ({ session }, call) => watchList(ctx, session, call),

    'host/controls/job/follow': (request, call) => follow(ctx, request, call),

    'host/controls/job/stop': ({ handle }) => {
      if ('job' in handle) need(ctx, 'jobs').kill(handle.job.id, handle.job.owner, 'stopped by the user')
      else
        need(ctx, 'subagents').interrupt(handle.subagent.id, { kind: 'user', parentSessionId: handle.subagent.parent })
      return null
    },
  }
}

async function watchList(ctx: Context, session: string, call: Call<'host/controls/job/list'>): Promise<null> {
  let changed = Promise.withResolvers<void>()
  const subscriptions = [
    need(ctx, 'jobs').events.subscribe({ owners: 'all' }, ({ type }) => type === 'output' || changed.resolve()),
    ctx.on('agent/status', () => changed.resolve(), { global: true }),
  ]
  call.signal.addEventListener('abort', () => changed.resolve())
  try {
    while (!call.signal.aborted) {
      changed = Promise.withResolvers()
      call.emit(await list(ctx, session, call.signal))
      await Promise.all([changed.promise, sleep(LIST_GAP_MS), call.drained()])
    }
    return null
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe()
  }
}

async function list(ctx: Context, session: string, signal: AbortSignal): Promise<JobInfo[]> {
  const subagents = (await ctx.get('subagents')?.listDescendants(session, signal)) ?? []
  const owners = need(ctx, 'agents')
    .list()
    .filter(({ id }) => rootOf(ctx, id) === session)
  const jobsOf = (owner: string): JobInfo[] =>
    need(ctx, 'jobs')
      .list(owner)
      .filter((job) => job.owner === owner)
      .map((job) => toInfo(job, owner))
  return [...subagents.map((row) => subagentInfo(ctx, row)), ...owners.flatMap(({ id }) => jobsOf(id))].reverse()
}

async function follow(ctx: Context, { id, owner }: FollowJob, call: Call<'host/controls/job/follow'>): Promise<null> {
  const jobs = need(ctx, 'jobs')
  const report = (job: Job): JobReport => {
    const from = Math.max(job.output.total - TAIL_BYTES, job.output.earliest)
    const { chunks } = jobs.readAt(id, from, owner)
    const whole = chunks.map(({ text }) => text).join('')
    const tail = whole.slice(-TAIL_BYTES)
    return { job: toInfo(job, owner), tail, truncated: (chunks[0]?.at ?? from) > 0 || tail.length < whole.length }
  }

  let changed = Promise.withResolvers<void>()
  let last: JobReport | undefined
  const unsubscribe = jobs.events.subscribe({ owners: 'all' }, (event: JobEvent) => {
    if ((event.job?.id ?? event.id) !== id) return
    // A foreground command's record goes as soon as it settles, so its end cannot be read later.
    if (event.type === 'settled' && event.job) last = report(event.job)
    changed.resolve()
  })
  call.signal.addEventListener('abort', () => changed.resolve())
  try {
    while (!call.signal.aborted) {
      changed = Promise.withResolvers()
      const current = last ?? report(jobs.get(id, owner))
      call.emit(current)
      if (current.job.state !== 'running' && current.job.state !== 'stopping') break
      await Promise.all([changed.promise, sleep(REPORT_GAP_MS), call.drained()])
    }
    return null
  } finally {
    unsubscribe()
  }
}

function toInfo({ id, kind, label, status, detail, progress }: Job, owner: string): JobInfo {
  return { handle: { job: { id, owner } }, kind, label, state: status as JobState, detail: detail ?? progress ?? null }
}

function subagentInfo(ctx: Context, { id, parentId, label, mode, reason }: Descendant): JobInfo {
  // The row's own `activity` says only whether the session is loaded.
  const running = ctx.get('agents')?.get(id)?.status === 'running'
  return {
    handle: { subagent: { id, parent: parentId } },
    kind: 'subagent',
    label: label ?? id,
    state: mode === 'external' ? 'unknown' : running ? 'running' : 'ended',
    detail: reason ?? null,
  }
}
