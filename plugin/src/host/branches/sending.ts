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
}

/** More of these services than the rest of the plugin uses. */
interface Wider {
  controller: {
    create(request: { cwd?: string; workspaceId?: string; agentPreset?: string }): Promise<{ sessionId: string }>
    fork(request: { sessionId: string; atSeq: number }): Promise<{ sessionId: string }>
  }
  workspaces: { list(): { id: string; sessionIds: string[] }[] }
  permissions: { current(session: Session): string; set(session: Session, name: string): void }
  attachments: {
    readImage(reference: object): Promise<{ data: Uint8Array }>
    readFileStream(reference: object): AsyncIterable<Uint8Array>
  }
  agent: { inbox: { clear(): void } }
}

const wider = <K extends keyof Wider>(_: K, service: unknown) => service as Wider[K]

export async function startBranch(ctx: Context, { source, cut }: StartBranch, signal: AbortSignal): Promise<string> {
  const controller = wider('controller', need(ctx, 'sessionController'))
  const facts = (await need(ctx, 'sessionController').projections({ sessionId: source }, signal))?.values
  const create = async () => {
    const workspaces = wider('workspaces', need(ctx, 'workspaceRegistry')).list()
    const workspaceId = workspaces.find(({ sessionIds }) => sessionIds.includes(source))?.id
    const place = workspaceId ? { workspaceId } : { cwd: (await readLog(ctx, source, signal)).header.cwd }
    return controller.create({ ...place, agentPreset: facts?.agentPreset })
  }
  const { sessionId } = await (cut === null ? create() : controller.fork({ sessionId: source, atSeq: cut }))
  try {
    const agent = await wake(ctx, sessionId)
    // A message that was queued during the turn before the cut, such as the old question, would run first.
    wider('agent', agent).inbox.clear()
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
  const permissions = wider('permissions', need(ctx, 'permissionPresets'))
  if (permissions.current(session) !== preset) permissions.set(session, preset === 'custom' ? 'read-only' : preset)
}

async function attachAgain(ctx: Context, sessionId: string, { type, attachment }: AttachedBlock): Promise<Block[]> {
  if (!attachment) return []
  const [stored, { name, mediaType }] = [wider('attachments', need(ctx, 'attachments')), attachment]
  const block =
    type === 'image'
      ? { name, mediaType, data: Buffer.from((await stored.readImage(attachment)).data).toString('base64') }
      : await need(ctx, 'fileUploads').uploadStream({ sessionId, name, data: stored.readFileStream(attachment) })
  return [{ type, ...block }]
}
