// What a session's model would see, in a form that is cheap to compare.

import { createHash } from 'node:crypto'
import type { ClarifyContext } from '../../generated/protocol'
import type { Agent, Message } from '../dsh'

/** The host's messages and headers are frozen and shared, so each is read once. */
const digests = new WeakMap<object, string>()

export function contextOf({ session, status }: Agent): ClarifyContext {
  const header = session.requestHeader()
  const messages = session.deriveMessages()
  const version = createHash('sha256').update(digest(header?.tools ?? []))
  for (const { role, content } of messages) version.update(role).update(digest(content))
  const last = (matches: (source: NonNullable<Message['source']>) => boolean): string | null =>
    messages.findLast(({ source }) => source && matches(source))?.id ?? null
  return {
    version: version.digest('hex').slice(0, 32),
    blank: header === undefined,
    turnRunning: status === 'running',
    lastPrompt: last(({ kind }) => kind === 'user'),
    lastCompaction: last(({ kind }) => kind === 'compact-checkpoint'),
    lastRecall: last(({ form }) => form === 'recall'),
  }
}

function digest(value: object): string {
  const known = digests.get(value) ?? createHash('sha256').update(JSON.stringify(value)).digest('hex')
  digests.set(value, known)
  return known
}
