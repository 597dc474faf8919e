// Keeps the host up while the page is open, and opens the session that `sotto web` named.

import { DISCONNECTED } from '../../remote'
import { notify } from '../ui/notices'
import { openSession, page } from '.'
import { follow } from './engine'

const NAMED_SESSION = /^#sotto=([\w-]+)$/
/** The page may be back from sleep long after the last try. */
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
  while (!signal.aborted) {
    const { failure } = await follow('web/attend', {}, { signal, onItem: () => {} })
    // The page itself says when it is disconnected.
    if (failure?.code !== DISCONNECTED.code)
      return failure && !signal.aborted ? notify(failure.message, 'error') : undefined
    await new Promise((resolve) => setTimeout(resolve, RETURN_MS))
  }
}
