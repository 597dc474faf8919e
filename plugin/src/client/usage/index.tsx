// Token usage: a figure under the composer that opens the report, `/usage`, and a page in the settings.

import { Modal, SegmentedControl } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import { command, fill } from '../page'
import type { SessionProps } from '../page/dsh'
import { useWatch } from '../page/engine'
import { say, useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { SHARED } from '../ui/strings'
import { compact, Report, total } from './report'
import { STRINGS } from './strings'
import './usage.css'

/** The session whose report is open. */
const opened = new Store<string | undefined>(undefined)

export function install(): void {
  fill('conversation.composer.dock', { id: 'sotto-usage', order: 10 }, Figure)
  fill('shell.overlay', { id: 'sotto-usage' }, Dialog)
  fill('settings.section', { id: 'sotto-usage', order: 61, label: () => say(STRINGS.section) }, Section)
  command({ name: 'usage', about: STRINGS.about, run: (session) => void opened.set(session) })
}

function Figure({ sessionId }: SessionProps): ReactNode {
  const [{ value: usage }, say] = [useWatch('usage/watch', { session: sessionId }), useSay()]
  if (!usage?.purposes.length) return null
  return (
    <button type="button" className="sotto-usage-figure" onClick={() => opened.set(sessionId)}>
      {say(STRINGS.pill(compact(total(usage.auxiliary))))}
    </button>
  )
}

function Dialog(): ReactNode {
  const [session, say] = [useStore(opened), useSay()]
  const [scope, setScope] = useState<'session' | 'all'>('session')
  if (!session) return null
  const options = [
    { value: 'session' as const, label: say(STRINGS.thisSession) },
    { value: 'all' as const, label: say(STRINGS.allSessions) },
  ]
  return (
    <Modal
      open
      onClose={() => opened.set(undefined)}
      title={say(STRINGS.title)}
      closeLabel={say(SHARED.close)}
      className="sotto-usage-dialog"
    >
      <div className="sotto-usage-scope">
        <SegmentedControl
          id="sotto-usage-scope"
          label={say(STRINGS.title)}
          value={scope}
          options={options}
          onChange={setScope}
        />
      </div>
      <Report session={scope === 'session' ? session : null} />
    </Modal>
  )
}

function Section(): ReactNode {
  return <Report session={null} />
}
