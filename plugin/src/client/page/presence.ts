// Keeps the host up while the page is open, and opens the session that `sotto web` named.

import { DISCONNECTED } from '../../remote'
import { notify } from '../ui/notices'
import { openSession, page } from '.'
import { follow } from './engine'

const NAMED_SESSION = /^#sotto=([\w-]+)$/
/** The machine may wake from sleep, or another host let go of the home, long after the last try. */
const RETURN_MS = 30_000

export function install(): void {
  page.effect(() => {
    const controller = new AbortController()
    void attend(controller.signal)
    return () => controller.abort()
  })
  page.inject(['sessions', 'uiWorkspace'], () => {
    const [, session] = NAMED_SESSION.exec(location.hash) ?? []
    if (!session) return
    history.replaceState(history.state, '', location.pathname + location.search)
    void openSession(session)
  })
}

async function attend(signal: AbortSignal): Promise<void> {
  // The page itself says when it is disconnected.
  const told = new Set([DISCONNECTED.code])
  for (;;) {
    const { failure } = await follow('web/attend', {}, { signal, onItem: () => {} })
    if (signal.aborted) return
    if (failure && !told.has(failure.code)) {
      told.add(failure.code)
      notify(failure.message, 'error')
    }
    await new Promise((resolve) => setTimeout(resolve, RETURN_MS))
  }
}
