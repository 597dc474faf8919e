// A session's log as its questions.

import { setTimeout } from 'node:timers/promises'
import type { Anchor, Exchange, OutlinedQuestion, ReadOutline, SessionOutline } from '../../generated/protocol'
import type { Context, SessionEvent } from '../dsh'
import { CodedError, need } from '../services'
import { type AttachedBlock, cut, dataOf, isHuman, isMessage, readLog, textIn, toCall } from './log'

const QUESTION_CHARS = 10_000
const REPLY_CHARS = 240
const SETTLE_MS = 10_000

export async function readOutline(ctx: Context, request: ReadOutline, signal: AbortSignal): Promise<SessionOutline> {
  const { session, around, before, after } = request
  const agent = ctx.get('agents')?.get(session)
  // An agent goes idle a moment after its turn has been reported as over.
  if (agent?.status === 'running' && agent.session.snapshotEvents().findLast(isBoundary)?.type === 'turn/end')
    await Promise.race([agent.whenIdle(), setTimeout(SETTLE_MS, null, { ref: false })])
  const { header, events, inherited } = await readLog(ctx, session, signal)
  const places = placesIn(header, events)
  const middle = indexOf(around, places)
  const [first, end] = [Math.max(0, middle - (before ?? middle)), middle + 1 + (after ?? places.length)]
  return {
    folder: header.cwd ?? null,
    parent: header.parentSession ?? null,
    inherited,
    inheritedTurns: places.filter(({ seq }) => after === null && seq < inherited).map(({ turn }) => turn),
    running: agent?.status === 'running',
    earlier: first,
    total: places.length,
    questions: places
      .slice(first, end)
      .map((place, index) => outlined(place, events.slice(place.seq, places[first + index + 1]?.seq))),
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

/** Where a question lies. */
interface Place {
  /** Of its turn. */
  start: number
  seq: number
  turn: string
}

/** How far a log has been looked through, and the turn that is open there. */
interface Scan {
  places: Place[]
  end: number
  start: number
  turn?: string
}

/** By the header, which is the same object for as long as the host holds the log. A log only grows meanwhile. */
const scans = new WeakMap<object, Scan>()

function placesIn(header: object, events: readonly SessionEvent[]): Place[] {
  const scan = scans.get(header) ?? { places: [], end: 0, start: 0 }
  scans.set(header, scan)
  for (const event of events.slice(scan.end)) {
    if (event.type === 'turn/start') Object.assign(scan, { start: event.seq, turn: undefined })
    else if (isMessage(event)) {
      scan.turn ??= dataOf(event).id ?? ''
      const { places, start, turn } = scan
      if (isHuman(event) && places.at(-1)?.start !== start) places.push({ start, seq: event.seq, turn })
    }
  }
  scan.end = Math.max(scan.end, events.length)
  return scan.places.filter(({ seq }) => seq < events.length)
}

function indexOf(anchor: Anchor, places: Place[]): number {
  const last = Math.max(0, places.length - 1)
  if (anchor === 'last') return last
  const index = 'turn' in anchor ? anchor.turn - 1 : places.findLastIndex(({ seq }) => seq <= anchor.seq)
  return Math.min(Math.max(0, index), last)
}

/** `events` run from the question to the next. */
function outlined({ seq, turn }: Place, events: readonly SessionEvent[]): OutlinedQuestion {
  const asked = events[0] as SessionEvent
  const text = cut(textIn(asked.data.content, '\n\n'), QUESTION_CHARS)
  const [message, unanswered] = [dataOf(asked).id ?? '', { reply: '', ending: null, replyIds: [], tools: [] }]
  const question: OutlinedQuestion = { seq, message, askedAt: asked.time, text, turn, ...unanswered }
  let [isOwnTurn, replyId]: [boolean, string | undefined] = [true, undefined]
  for (const event of events) {
    const { type, data } = event
    const reply = replyIn(event)
    if (type === 'turn/start') [isOwnTurn, replyId] = [false, undefined]
    else if (reply) {
      replyId = data.message?.id
      if (isOwnTurn) question.reply = cut(reply, REPLY_CHARS)
    } else if (isCall(event) && data.name && !question.tools.includes(data.name)) question.tools.push(data.name)
    else if (type === 'turn/end') {
      if (isOwnTurn) question.ending = dataOf(event).reason?.kind ?? ''
      if (replyId) question.replyIds.push(replyId)
    }
  }
  return question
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
