// One model request outside any session. It names no session and no purpose, so nothing logs it or reacts to it.

import { randomUUID } from 'node:crypto'
import type { Finish, Message, Reported, RequestedCall } from '../generated/protocol'
import type { Block, Context, FinishReason, Message as HostMessage, Usage } from './dsh'
import { toFacts } from './facts'
import { fitted } from './fit'
import type { Handlers } from './rpc'
import { CodedError, need, wake } from './services'

export function generateHandlers(ctx: Context): Handlers<'host/generate'> {
  return {
    'host/generate': async ({ route: { provider, model, effort }, maxTokens, prefix, prefixRoom, messages }, call) => {
      const start =
        'conversation' in prefix
          ? await conversation(ctx, prefix.conversation, prefixRoom ?? Infinity)
          : { ...('tools' in prefix ? prefix.tools : prefix), messages: [] }
      const stream = need(ctx, 'llm').stream({
        provider,
        model,
        ...(effort && { reasoningEffort: effort }),
        maxTokens,
        ...start,
        messages: [...start.messages, ...messages.map(toHostMessage)],
        signal: call.signal,
      })

      const content: Block[] = []
      for await (const chunk of stream) {
        if (chunk.type === 'text-delta') call.emit({ text: chunk.text })
        else if (chunk.type === 'reasoning-delta') call.emit({ reasoning: chunk.text })
        else if (chunk.type === 'block-end') content.push(chunk.block)
        else if (chunk.type === 'usage') call.emit({ usage: toReported(chunk.usage) })
        else if (chunk.type === 'finish') {
          const source = { kind: 'model', provider, model, replayState: chunk.replayState }
          return {
            finish: toFinish(chunk.reason),
            message: { id: randomUUID(), role: 'assistant', content, source },
            toolCalls: toolCallsIn(content),
          }
        }
      }
      throw new CodedError('STREAM_CLOSED', 'the model stream ended without a finish')
    },
  }
}

/** Built here from the session's own objects, so that even the order of keys is the agent's. */
async function conversation(ctx: Context, sessionId: string, room: number): Promise<{ messages: HostMessage[] }> {
  const { session } = await wake(ctx, sessionId)
  const header = session.requestHeader()
  if (!header) throw new CodedError('BLANK_SESSION', sessionId)
  const prefix = { tools: header.tools, toolHistory: session.toolHistory(), messages: session.deriveMessages() }
  const open = openStep(prefix.messages)
  const { values } = ctx.get('sessionProjections')?.snapshot(session, ['contextPressure']) ?? {}
  const used = values && toFacts(values).context?.used
  return { ...prefix, messages: fitted(prefix.messages.slice(0, open?.at), header.tools, used, room) }
}

/** While a tool runs its call has no answer yet, and providers refuse such a history. */
export function openStep(messages: HostMessage[]): { at: number; unanswered: RequestedCall[] } | undefined {
  const at = messages.findLastIndex(({ role }) => role === 'assistant')
  const answered = new Set(messages.slice(at).map(({ toolCallId }) => toolCallId))
  const unanswered = toolCallsIn(messages[at]?.content ?? []).filter(({ id }) => !answered.has(id))
  return unanswered.length > 0 ? { at, unanswered } : undefined
}

function toolCallsIn(content: Block[]): RequestedCall[] {
  const calls = content.filter(({ type }) => type === 'tool-call')
  return calls.map(({ id = '', name = '', arguments: written = '' }) => ({ id, name, arguments: written }))
}

function toHostMessage(message: Message): HostMessage {
  if ('user' in message) return { role: 'user', content: [{ type: 'text', text: message.user }] }
  if ('assistant' in message) return message.assistant as HostMessage
  const { callId, text, isError } = message.toolResult
  const content = [{ type: 'text', text }]
  return {
    id: randomUUID(),
    role: 'tool',
    toolCallId: callId,
    source: { kind: 'tool', callId },
    content,
    isError,
  }
}

function toReported({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: Usage): Reported {
  // The adapters give zeros for a provider that reported nothing; a real request always has input.
  const reported = inputTokens + outputTokens + (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0) > 0
  return {
    uncachedInput: reported ? inputTokens : null,
    output: reported ? outputTokens : null,
    cacheRead: (reported ? cacheReadTokens : null) ?? null,
    cacheWrite: (reported ? cacheWriteTokens : null) ?? null,
  }
}

function toFinish({ kind, failure }: FinishReason): Finish {
  if (!failure) return kind === 'max-tokens' ? 'maxTokens' : 'stop'
  const wait = failure.providerRetryAfterMs
  return { error: { code: failure.code, message: failure.message, retryAfterMs: wait ? Math.ceil(wait) : null } }
}
