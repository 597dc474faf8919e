// Reading single events.

import { resolve } from 'node:path'
import type { CalledTool } from '../../generated/protocol'
import type { Block, Context, SessionEvent } from '../dsh'
import { need } from '../services'

const COMMAND_CHARS = 200

export interface Header {
  cwd?: string
  parentSession?: string
}

/** The fields that only this feature reads. */
export interface Data {
  id?: string
  active?: boolean
  reason?: { kind: string }
  inserted?: unknown[]
}

export interface AttachedBlock extends Block {
  attachment?: { name?: string; mediaType?: string }
}

export async function readLog(ctx: Context, session: string, signal: AbortSignal) {
  const { meta, events, inheritedEventCount } = await need(ctx, 'sessionController').inspect(session, signal)
  return { header: meta as Header, events, inherited: inheritedEventCount }
}

export function dataOf({ data }: SessionEvent): Data {
  return data as Data
}

/** Compaction's shortened copies of messages are for the model. */
export function isMessage({ type, surfaceOp }: SessionEvent): boolean {
  return type === 'user/message' && typeof surfaceOp !== 'object'
}

export function isHuman(event: SessionEvent): boolean {
  return isMessage(event) && event.data.source?.kind === 'user'
}

export function textIn(blocks: Block[] = [], separator = ''): string {
  return blocks.flatMap(({ type, text }) => (type === 'text' && text ? [text] : [])).join(separator)
}

/** Never through the middle of a character, which the engine could not read. */
export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text
}

export function toCall(name: string, given: unknown, directory: string): CalledTool {
  const { file_path, path = file_path, command } = parsed(given)
  return {
    name,
    path: typeof path === 'string' ? resolve(directory, path) : null,
    command: typeof command === 'string' ? cut(command, COMMAND_CHARS) : null,
  }
}

function parsed(given: unknown): Record<string, unknown> {
  try {
    return (typeof given === 'string' ? JSON.parse(given) : given) ?? {}
  } catch {
    return {}
  }
}
