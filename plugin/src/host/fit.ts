// Cuts a conversation down to a model's window. It is done here because the history never leaves the host.

import type { Message } from './dsh'

/** Errs high for English and is about right for Chinese. */
const BYTES_PER_TOKEN = 3
/** Each message's share is only an estimate, so a cut aims below the limit. */
const MARGIN = 0.9
const LEFT_OUT = 'The start of this conversation was left out here, because it does not fit in your context window.'

/** Drops the oldest messages, whole, until the rest fits `room`. `counted` is the host's figure for it all. */
export function fitted(messages: Message[], tools: unknown, counted: number | undefined, room: number): Message[] {
  if (counted && counted <= room) return messages
  const sizes = messages.map(({ content }) => estimate(content))
  const estimated = sizes.reduce((sum, size) => sum + size, estimate(tools))
  const used = counted || estimated
  if (used <= room) return messages

  let excess = used - room * MARGIN
  let cut = 0
  for (const { role } of messages) {
    // A tool's result cannot outlive its call.
    if (excess <= 0 && role !== 'tool') break
    if (role !== 'system') excess -= ((sizes[cut] ?? 0) * used) / estimated
    cut++
  }
  const notice = { role: 'user', content: [{ type: 'text', text: LEFT_OUT }] }
  return [...messages.slice(0, cut).filter(({ role }) => role === 'system'), notice, ...messages.slice(cut)]
}

function estimate(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value ?? null)) / BYTES_PER_TOKEN
}
