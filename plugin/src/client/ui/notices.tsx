// A passing message at the top of the page.

import { IconWarningOutlineRegular, Toast, writeClipboard } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import { fill } from '../page'
import { type Text, useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { SHARED } from './strings'

type Tone = 'info' | 'success' | 'error'

const HOLD_MS: Record<Tone, number> = { info: 4_000, success: 2_500, error: 10_000 }
const shown = new Store<{ id: number; text: Text; tone: Tone } | undefined>(undefined)
let lastId = 0

export function install(): void {
  fill('shell.overlay', { id: 'sotto-notice' }, Notice)
}

export function notify(text: Text, tone: Tone = 'info'): void {
  shown.set({ id: ++lastId, text, tone })
}

export async function copy(text: string): Promise<void> {
  if (await writeClipboard(text)) notify(SHARED.copied, 'success')
  else notify(SHARED.notCopied, 'error')
}

function Notice(): ReactNode {
  const [notice, say] = [useStore(shown), useSay()]
  if (!notice) return null
  const { id, text, tone } = notice
  return (
    <Toast
      key={id}
      text={say(text)}
      tone={tone === 'success' ? tone : undefined}
      icon={tone === 'error' ? <IconWarningOutlineRegular /> : undefined}
      holdMs={HOLD_MS[tone]}
      onDone={() => shown.set(undefined)}
    />
  )
}
