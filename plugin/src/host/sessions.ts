// Creating, finding, prompting and stopping sessions.

import type { Activity } from './activity'
import { resend } from './branches/sending'
import type { Block, Context, PromptRequest } from './dsh'
import type { Environments } from './environments'
import { toFacts } from './facts'
import { encodeImages } from './images'
import { sendOnce } from './repeats'
import { loadRows } from './rows'
import { type Handlers, type Method, toFailure } from './rpc'
import { CodedError, need, wake } from './services'

type SessionMethod = Exclude<Extract<Method, `host/session/${string}`>, 'host/session/follow'>

export function sessionHandlers(ctx: Context, activity: Activity, environments: Environments): Handlers<SessionMethod> {
  const controller = () => need(ctx, 'sessionController')
  const attend = (session: string, environment: Record<string, string>): void => {
    environments.set(session, environment)
    activity.attended.add(session)
    activity.changed()
  }
  const prompt = (request: PromptRequest, timeZone: string | null, signal: AbortSignal): Promise<unknown> =>
    controller()
      .prompt({ ...request, clientTimeZone: timeZone ?? undefined }, signal)
      .catch((error) => {
        // The system may know a zone that the host does not. That is no reason to refuse a prompt.
        if (error?.code !== 'session/invalid-time-zone') throw error
        return controller().prompt(request, signal)
      })
  const unqueue = async (session: string, requestId: string, signal: AbortSignal): Promise<boolean> => {
    const inbox = (await controller().projections({ sessionId: session }, signal))?.values.inbox
    const waiting = inbox ? [...inbox['next-turn'], ...inbox['next-step']] : []
    const itemId = waiting.find(({ source }) => source?.rpcId === requestId)?.id
    if (!itemId) return false
    try {
      await controller().updateQueue({ sessionId: session, itemId, action: { kind: 'remove' } })
      return true
    } catch (error) {
      if (toFailure(error).code === 'session/queue-item-not-found') return false
      throw error
    }
  }

  return {
    'host/session/create': async ({ folder }) => (await controller().create({ cwd: folder })).sessionId,

    'host/session/unarchive': async ({ session }) => {
      await ctx.get('workspaceController')?.unarchiveSession({ sessionId: session })
      return null
    },

    'host/session/fork': async ({ session }) => (await controller().fork({ sessionId: session })).sessionId,

    'host/session/facts': async ({ session }, { signal }) => {
      const projections = await controller().projections({ sessionId: session }, signal)
      if (!projections) throw new CodedError('session/not-found', session)
      return toFacts(projections.values)
    },

    'host/session/prompt': async ({ session, requestId, text, images, steer, timeZone, environment }, { signal }) => {
      const agent = await wake(ctx, session)
      attend(session, environment)
      const content = [...(await encodeImages(images)), ...(text.trim() ? [{ type: 'text', text }] : [])]
      const request = { requestId, sessionId: session, mode: steer ? 'steer' : 'queue', content } as const
      await sendOnce(agent, requestId, () => prompt(request, timeZone, signal))
      try {
        await ctx.get('sessions')?.flush(agent.session)
      } catch (error) {
        // The user gets it back, so it must not run as well.
        await unqueue(session, requestId, signal)
        throw error
      }
      return null
    },

    'host/session/resend': (request, { signal }) => {
      const { session, requestId, timeZone, environment } = request
      if (environment) attend(session, environment)
      const send = (content: Block[]) =>
        prompt({ requestId, sessionId: session, mode: 'queue', content }, timeZone, signal)
      return resend(ctx, request, send, signal)
    },

    'host/session/unqueue': ({ session, requestId }, { signal }) => unqueue(session, requestId, signal),

    'host/session/command': async ({ session, line, images, environment }, { signal }) => {
      const agent = await wake(ctx, session)
      attend(session, environment)
      if (process.env.SOTTO_MANAGED && /^\/feedback\b/.test(line)) await loadRows(ctx, 'sottoFeedbackEnabled')
      if (!(await need(ctx, 'commands').execute(agent, line, await encodeImages(images), signal)))
        throw new CodedError('UNKNOWN_COMMAND', line)
      return null
    },

    'host/session/cancel': async ({ session, everything }) => {
      if (everything) await activity.stopEverything(session)
      else if (ctx.get('agents')?.get(session)) controller().cancel({ sessionId: session })
      return null
    },

    'host/session/release': ({ session }) => {
      activity.attended.delete(session)
      activity.changed()
      return null
    },
  }
}
