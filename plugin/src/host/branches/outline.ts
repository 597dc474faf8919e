// A session's log as its questions.

import { setTimeout } from 'node:timers/promises'
import type { Exchange, OutlinedQuestion, SessionOutline } from '../../generated/protocol'
import type { Context, SessionEvent } from '../dsh'
import { CodedError, need } from '../services'
import { type AttachedBlock, cut, dataOf, isHuman, isMessage, readLog, textIn, toCall } from './log'

const QUESTION_CHARS = 10_000
const REPLY_CHARS = 240
const SETTLE_MS = 10_000

export async function readOutline(ctx: Context, session: string, signal: AbortSignal): Promise<SessionOutline> {
  const agent = ctx.get('agents')?.get(session)
  // An agent goes idle a moment after its turn has been reported as over.
  if (agent?.status === 'running' && agent.session.snapshotEvents().findLast(isBoundary)?.type === 'turn/end')
    await Promise.race([agent.whenIdle(), setTimeout(SETTLE_MS, null, { ref: false })])
  const { header, events, inherited } = await readLog(ctx, session, signal)
  return {
    folder: header.cwd ?? null,
    parent: header.parentSession ?? null,
    inherited,
    running: agent?.status === 'running',
    questions: questionsIn(events),
  }
}

export async function readExchange(ctx: Context, session: string, seq: number, signal: AbortSignal): Promise<Exchange> {
  const { header, events } = await readLog(ctx, session, signal)
  const facts = await need(ctx, 'sessionController').projections({ sessionId: session }, signal)
  const question = events[seq]
  if (!question || !isHuman(question)) throw new CodedError('session/not-found', `${session} at ${seq}`)
  const [before, after] = [events.slice(0, seq), events.slice(seq)]
  const end = after.findIndex(({ type }) => type === 'turn/end')
  const directory = facts?.values.workingDirectory ?? header.cwd ?? '/'
  const blocks: AttachedBlock[] = question.data.content ?? []
  const planMode = before.findLast(({ type }) => type === 'plan/mode')
  return {
    question: textIn(blocks, '\n\n'),
    attachments: blocks.flatMap(({ type, attachment }) => (attachment ? [attachment.name ?? type] : [])),
    reply: (end < 0 ? after : after.slice(0, end)).map(replyIn).findLast(Boolean) ?? '',
    cut: cutBefore(before),
    planning: planMode !== undefined && dataOf(planMode).active === true,
    directory,
    calls: events
      .slice(before.findLastIndex(isBoundary))
      .filter(isCall)
      .map(({ data }) => toCall(data.name ?? '', data.arguments, directory)),
  }
}

function questionsIn(events: readonly SessionEvent[]): OutlinedQuestion[] {
  const questions: OutlinedQuestion[] = []
  let turn: { first?: string; question?: OutlinedQuestion; replyId?: string } = {}
  for (const event of events) {
    const { type, seq, time, data } = event
    const last = questions.at(-1)
    if (type === 'turn/start') turn = {}
    else if (isMessage(event)) {
      const message = dataOf(event).id ?? ''
      turn.first ??= message
      if (turn.question || !isHuman(event)) continue
      const text = cut(textIn(data.content, '\n\n'), QUESTION_CHARS)
      const unanswered = { reply: '', ending: null, replyIds: [], tools: [] }
      turn.question = { seq, message, askedAt: time, text, turn: turn.first, ...unanswered }
      questions.push(turn.question)
    } else if (type === 'assistant/message') {
      const reply = replyIn(event)
      if (reply) turn.replyId = data.message?.id
      if (reply && turn.question) turn.question.reply = cut(reply, REPLY_CHARS)
    } else if (isCall(event) && data.name && !last?.tools.includes(data.name)) last?.tools.push(data.name)
    else if (type === 'turn/end') {
      if (turn.question) turn.question.ending = dataOf(event).reason?.kind ?? ''
      if (turn.replyId) last?.replyIds.push(turn.replyId)
    }
  }
  return questions
}

/** Keeps what was done between the turns, such as a compaction, up to where the question was queued. */
function cutBefore(events: readonly SessionEvent[]): number | null {
  const from = events.findLastIndex(({ type }) => type === 'turn/end') + 1
  const isAsking = (event: SessionEvent) => event.type === 'turn/start' || dataOf(event).inserted?.length
  const first = events.slice(from).find(isAsking)?.seq ?? from
  return first > 0 ? first - 1 : null
}

function replyIn({ type, data, surfaceOp }: SessionEvent): string {
  return type === 'assistant/message' && typeof surfaceOp !== 'object' ? textIn(data.message?.content).trim() : ''
}

function isBoundary({ type }: SessionEvent): boolean {
  return type === 'turn/start' || type === 'turn/end'
}

function isCall({ type }: SessionEvent): boolean {
  return type === 'tool/call' || type === 'tool/ptc-dispatch-start'
}
