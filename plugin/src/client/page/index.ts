// The page that Sotto is in: its slots, its slash commands and its sessions.

import type { Icon } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ComponentType } from 'react'
import type { Slot } from '../../slots'
import type { Context, SlotEntry } from './dsh'
import { say, type Text } from './language'

/** Set before any feature is installed. */
export let page: Context

export function attach(ctx: Context): void {
  page = ctx
  ctx.effect(() => {
    const sheet = document.head.appendChild(document.createElement('style'))
    sheet.textContent = STYLES
    return () => sheet.remove()
  })
}

/** Puts a component in a slot for as long as the slot exists. The page contains an error that it throws. */
export function fill<Props>(name: Slot, entry: SlotEntry, component: ComponentType<Props>): void {
  page.slots.inject(name, () => page.slots.register({ name, ...entry }, component))
}

export interface SidebarTab {
  id: string
  title: Text
  /** Its entry on the page that an empty sidebar shows. */
  guide?: { order: number; about: Text; icon: Icon }
}

/** Adds a kind of tab to the right sidebar. */
export function sidebarTab<Props>({ id, title, guide }: SidebarTab, component: ComponentType<Props>): void {
  const named = { id, title: () => say(title) }
  const entries = guide && [{ ...named, order: guide.order, icon: guide.icon, description: () => say(guide.about) }]
  const type = { ...named, kind: id, guide: entries }
  page.inject(['sidebarRightTabs'], (ctx) =>
    ctx.effect(() => ctx.get('sidebarRightTabs')?.register(type) ?? (() => {})),
  )
  fill('sidebar.right.pane.tab', { key: id }, component)
}

export interface SlashCommand {
  name: string
  about: Text
  /** Shown in the composer until the argument is typed. */
  hint?: Text
  /** A message that it returns is shown as an error, and the composer keeps its text. Otherwise the text goes. */
  run(sessionId: string, argument: string): Text | undefined | Promise<Text | undefined>
}

/** Adds a slash command that runs in the page alone, so it leaves nothing in the session's log. */
export function command({ name, about, hint, run }: SlashCommand): void {
  type Session = { sessionId: string }
  const claim = ({ sessionId }: Session, typed: string): object => ({
    name,
    token: `${typed} `,
    ...(hint && { hint: say(hint) }),
    submit: async (argument: string) => {
      const refusal = await run(sessionId, argument.trim())
      return refusal ? { kind: 'error', text: say(refusal) } : { kind: 'success' }
    },
  })
  const match = (session: Session, line: string): { claim: object } | undefined => {
    const [typed = ''] = line.trim().split(/\s/, 1)
    return typed.toLowerCase() === `/${name}` ? { claim: claim(session, typed) } : undefined
  }
  const source = {
    trigger: '/',
    name: `sotto-${name}`,
    order: 10,
    showGroupTitle: false,
    candidates: async (_: Session, { query, position }: { query: string; position: string }) =>
      position === 'leading' && name.startsWith(query.toLowerCase()) ? [{ name, description: say(about) }] : [],
    onPick: ({ session }: { session: Session }) => match(session, `/${name}`),
    matchSpace: match,
    matchEnter: async (session: Session, line: string) => match(session, line),
    matchClaim: async (session: Session, token: string) => match(session, token)?.claim,
  }
  page.inject(['inputTriggers'], (ctx) =>
    ctx.effect(() => ctx.get('inputTriggers')?.registerSource(source) ?? (() => {})),
  )
}

const UNKNOWN_SESSION_MS = 15_000

/** Shows a session, waiting for the page to learn of one that was just made. Resolves to whether it did. */
export function openSession(sessionId: string): Promise<boolean> {
  return new Promise((resolve) => {
    const list = page.get('sessions')?.list
    const end = (opened: boolean): void => {
      unsubscribe?.()
      clearTimeout(timer)
      resolve(opened)
    }
    const attempt = (): void => {
      if (!list?.getSnapshot().byId[sessionId]) return
      end(true)
      page.get('uiWorkspace')?.openSession(sessionId)
    }
    const timer = setTimeout(end, UNKNOWN_SESSION_MS, false)
    const unsubscribe = list?.subscribe(attempt)
    attempt()
  })
}
