// Going to a review's details, and from there to its reply.

import type { KeptReview } from '../../generated/protocol'
import { openSession, page } from '../page'
import type { SessionRow } from '../page/dsh'
import { perSession } from '../page/store'
import { notify } from '../ui/notices'
import { STRINGS } from './strings'

export const TAB = 'sotto-review'

/** How long the page may take to draw what it was asked for. */
const DRAW_MS = 5_000

/** What a session's sidebar shows. With no review chosen it shows the newest. */
export const chosenIn = perSession<{ review: string; annotation?: string } | undefined>(undefined)

export async function openDetails(
  { id, session }: Pick<KeptReview, 'id' | 'session'>,
  annotation?: string,
): Promise<void> {
  chosenIn(session).set({ review: id, annotation })
  const sidebar = page.get('sidebarRight')
  const isShown = (): boolean => sidebar?.mounted.getSnapshot() === session
  if (isShown() || (rowOf(session) && (await openSession(session)) && (await once(isShown)))) sidebar?.openTab(TAB)
  else notify(STRINGS.sessionMissing, 'error')
}

/** Loads older history first if it has to. */
export async function goToReply({ session, messageSeq }: KeptReview): Promise<void> {
  const find = () => [...document.querySelectorAll(`[data-sotto-reply="${session}/${messageSeq}"]`)].at(-1)
  if (!find()) await page.get('sessions')?.binding(session)?.session.loadThrough(messageSeq).catch(console.warn)
  const card = await once(find)
  if (card) card.scrollIntoView({ block: 'center' })
  else notify(STRINGS.replyMissing, 'error')
}

export function currentSession(): string | undefined {
  return Object.values(rows()).find(({ retainedBy }) => retainedBy?.mainView)?.id
}

export function rowOf(session: string): SessionRow | undefined {
  return rows()[session]
}

function rows(): Record<string, SessionRow> {
  return page.get('sessions')?.list.getSnapshot().byId ?? {}
}

async function once<T>(find: () => T): Promise<T> {
  for (const deadline = Date.now() + DRAW_MS; !find() && Date.now() < deadline; )
    await new Promise(requestAnimationFrame)
  return find()
}
