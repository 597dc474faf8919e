// The agent's tokens across all sessions, from the host's list.

import type { Tokens } from '../generated/protocol'
import type { Context, Projections, SessionRow } from './dsh'
import { toTokens } from './facts'
import { need } from './services'

export class Listing {
  readonly #inherited = new Map<string, Projections['tokenUsage']>()

  constructor(private readonly ctx: Context) {}

  /** The host counts in a fork the turns that it copied, which were paid for only once. */
  async tokens(signal: AbortSignal): Promise<Tokens> {
    const rows = await this.#rows(signal)
    for (const { sessionId, parentSessionId } of rows) {
      // One that cannot be read, such as a newer host's, is counted whole.
      if (parentSessionId && !this.#inherited.has(sessionId))
        await this.#readInherited(sessionId, signal).catch(() => {})
    }
    const own = ({ sessionId, projections }: SessionRow, bucket: keyof Tokens): number =>
      Math.max(0, (projections?.values.tokenUsage?.[bucket] ?? 0) - (this.#inherited.get(sessionId)?.[bucket] ?? 0))
    return toTokens((bucket) => rows.reduce((sum, row) => sum + own(row, bucket), 0))
  }

  async #readInherited(sessionId: string, signal: AbortSignal): Promise<void> {
    const {
      meta,
      inheritedEventCount: count,
      events,
    } = await need(this.ctx, 'sessionController').inspect(sessionId, signal)
    const { snapshot } = need(this.ctx, 'sessionProjections').restore({}, events.slice(0, count), 0, meta, count)
    this.#inherited.set(sessionId, snapshot.values.tokenUsage)
  }

  async #rows(signal: AbortSignal): Promise<SessionRow[]> {
    const { items } = await need(this.ctx, 'sessionController').list({}, signal)
    return Promise.all(items.map((row) => (row.blank && !row.agentAvailable ? this.#reread(row, signal) : row)))
  }

  /** The list comes from a cache that lags by seconds, so a session whose host died early in its first turn looks blank. */
  async #reread(row: SessionRow, signal: AbortSignal): Promise<SessionRow> {
    const reading = need(this.ctx, 'sessionController').projections({ sessionId: row.sessionId }, signal)
    const projections = await reading.catch(() => null)
    const metadata = projections?.values.sessionListMetadata
    if (!metadata) return row
    return { ...row, projections, blank: metadata.blank, updatedAt: metadata.lastPromptAt ?? row.updatedAt }
  }
}
