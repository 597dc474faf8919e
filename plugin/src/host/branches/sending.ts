// Making a branch's session and sending its question.

import type { Resend, StartBranch } from '../../generated/protocol'
import type { Block, Context, Session } from '../dsh'
import { need, wake } from '../services'
import { type AttachedBlock, isHuman, readLog } from './log'

declare module '../dsh' {
  interface Services {
    fileUploads: {
      uploadStream(upload: {
        sessionId: string
        data: AsyncIterable<Uint8Array>
        name?: string
      }): Promise<{ receiptId: string }>
    }
  }
  interface WorkspaceRegistry {
    list(): { id: string; sessionIds: string[] }[]
  }
}

export async function startBranch(ctx: Context, { source, cut }: StartBranch, signal: AbortSignal): Promise<string> {
  const controller = need(ctx, 'sessionController')
  const facts = (await controller.projections({ sessionId: source }, signal))?.values
  const create = async () => {
    const workspaces = need(ctx, 'workspaceRegistry').list()
    const workspaceId = workspaces.find(({ sessionIds }) => sessionIds.includes(source))?.id
    const place = workspaceId ? { workspaceId } : { cwd: (await readLog(ctx, source, signal)).header.cwd }
    return controller.create({ ...place, agentPreset: facts?.agentPreset })
  }
  const { sessionId } = await (cut === null ? create() : controller.fork({ sessionId: source, atSeq: cut }))
  try {
    const agent = await wake(ctx, sessionId)
    // A message that was queued during the turn before the cut, such as the old question, would run first.
    agent.inbox.clear()
    if (facts?.permissions) permit(ctx, agent.session, facts.permissions.currentValue)
  } catch (error) {
    // The host cannot delete a session.
    await ctx.get('workspaceRegistry')?.archiveSession(sessionId).catch(console.error)
    throw error
  }
  return sessionId
}

export async function resend(
  ctx: Context,
  { session, source, seq, text }: Resend,
  send: (content: Block[]) => Promise<unknown>,
  signal: AbortSignal,
): Promise<null> {
  const blocks: AttachedBlock[] = (await readLog(ctx, source, signal)).events[seq]?.data.content ?? []
  const attached = await Promise.all(blocks.map((block) => attachAgain(ctx, session, block)))
  const agent = await wake(ctx, session)
  const taken = Promise.withResolvers<void>()
  const unsubscribe = ctx.on('session/event', ({ id }, event) => id === session && isHuman(event) && taken.resolve(), {
    global: true,
  })
  try {
    await send([...attached.flat(), ...(text.trim() ? [{ type: 'text', text }] : [])])
    await Promise.race([taken.promise, agent.whenIdle()])
  } finally {
    unsubscribe()
  }
  // The turn is under way, so this is no longer a refusal.
  await ctx.get('sessions')?.flush(agent.session).catch(console.error)
  return null
}

/** A mix of settings that no preset names cannot be copied, and the default might allow more. */
function permit(ctx: Context, session: Session, preset: string): void {
  const permissions = need(ctx, 'permissionPresets')
  if (permissions.current(session) !== preset) permissions.set(session, preset === 'custom' ? 'read-only' : preset)
}

async function attachAgain(ctx: Context, sessionId: string, { type, attachment }: AttachedBlock): Promise<Block[]> {
  if (!attachment) return []
  const [stored, { name, mediaType }] = [need(ctx, 'attachments'), attachment]
  const block =
    type === 'image'
      ? { name, mediaType, data: Buffer.from((await stored.readImage(attachment)).data).toString('base64') }
      : await need(ctx, 'fileUploads').uploadStream({ sessionId, name, data: stored.readFileStream(attachment) })
  return [{ type, ...block }]
}
