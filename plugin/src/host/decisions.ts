// Approvals and questions: offered to our clients and to the browser at once, and settled by whoever answers first.

import { randomUUID } from 'node:crypto'
import type { HostRequest, Verdict, Waiting } from '../generated/protocol'
import { callCard, callIdOf, parseArguments } from './cards'
import type { Agent, ApprovalRequest, Context, QuestionRequest } from './dsh'
import { rootOf } from './services'

export class Decisions {
  readonly #pending = new Map<string, Waiting & { settle(verdict: Verdict): void }>()

  constructor(
    private readonly ctx: Context,
    private readonly changed: () => void,
  ) {
    const first = { global: true, prepend: true } as const
    ctx.on(
      'approval/request',
      (request, next) =>
        this.#race(request, next, this.#approval(request), (verdict) =>
          verdict === 'allow' ? 'allowed-once' : 'rejected',
        ),
      first,
    )
    ctx.on(
      'user-questions/request',
      (request, next) =>
        this.#race(request, next, questions(request), (verdict) => {
          if (typeof verdict === 'string') throw new Error('The user dismissed the question without answering.')
          return { answers: verdict.answers.map(({ custom, ...answer }) => ({ ...answer, ...(custom && { custom }) })) }
        }),
      first,
    )
  }

  waiting(): Waiting[] {
    return [...this.#pending.values()].map(({ id, session, request }) => ({ id, session, request }))
  }

  settle(id: string, verdict: Verdict): null {
    this.#pending.get(id)?.settle(verdict)
    return null
  }

  async #race<Result>(
    asked: { agent?: Agent; signal?: AbortSignal },
    askBrowser: () => Promise<Result>,
    request: HostRequest,
    toResult: (verdict: Verdict) => Result,
  ): Promise<Result> {
    if (!asked.agent) return askBrowser()
    const id = randomUUID()
    const { promise: verdict, resolve: settle } = Promise.withResolvers<Verdict>()
    this.#pending.set(id, { id, session: rootOf(this.ctx, asked.agent.id), request, settle })
    this.changed()

    // Aborting the signal that the browser was given is what closes its card.
    const original = asked.signal
    const settled = new AbortController()
    asked.signal = original ? AbortSignal.any([original, settled.signal]) : settled.signal
    try {
      return await Promise.race([verdict.then(toResult), askBrowser()])
    } finally {
      asked.signal = original
      settled.abort()
      this.#pending.delete(id)
      this.changed()
    }
  }

  #approval({ agent, toolName, callId, reason, displayReason }: ApprovalRequest): HostRequest {
    const call = agent.session.snapshotEvents().findLast((event) => callId && callIdOf(event) === callId)
    const args = parseArguments(call?.data.arguments)
    const english = displayReason?.en ?? reason ?? ''
    return {
      approval: {
        tool: toolName,
        arguments: JSON.stringify(args ?? {}),
        card: callCard(this.ctx, agent, toolName, args),
        reason: english,
        reasonZh: displayReason?.zh ?? english,
      },
    }
  }
}

function questions(request: QuestionRequest): HostRequest {
  return {
    questions: request.questions.map(({ id, question, detail, options, multiSelect, intent }) => ({
      id,
      text: question,
      detail: detail ?? null,
      options: (options ?? []).map(({ label, description }) => ({ label, description: description ?? null })),
      multiple: multiSelect ?? false,
      approvesPlan: (intent?.kind === 'plan-review' && intent.approve) || null,
    })),
  }
}
