// The key is written and cleared here, and never read back.

import { Button, Input, Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useState } from 'react'
import type { Failure } from '../../generated/protocol'
import { call, useResult } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { edits } from '../settings/edits'
import { FailureNote } from '../ui/controls'
import { KEY_STATES, STRINGS } from './strings'

export function KeyField(): ReactNode {
  const [{ value: status, failure: unread, reload }, say] = [useResult('jev/key/status', {}), useSay()]
  const [key, setKey] = useState('')
  const [refused, setRefused] = useState<Failure>()
  const isMoving = useStore(edits).some((change) => change.key === 'review.jevEndpoint')
  useEffect(() => (isMoving ? reload : undefined), [isMoving, reload])

  const settle = ({ failure }: { failure?: Failure }): void => {
    setRefused(failure)
    if (!failure) setKey('')
    reload()
  }
  const failure = refused ?? unread
  return (
    <form
      className="sotto-jev-key"
      onSubmit={(event) => {
        event.preventDefault()
        void call('jev/key/set', { key }).then(settle)
      }}
    >
      <div>
        {say(STRINGS.key)}
        {status && <Tag tone={status.state === 'missing' ? 'quiet' : 'neutral'}>{say(KEY_STATES[status.state])}</Tag>}
      </div>
      <div>
        <Input
          type="password"
          autoComplete="new-password"
          aria-label={say(STRINGS.key)}
          disabled={isMoving}
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
        <Button type="submit" variant="outline" disabled={isMoving || !key.trim()}>
          {say(STRINGS.saveKey)}
        </Button>
        {status?.state === 'saved' && (
          <Button type="button" disabled={isMoving} onClick={() => void call('jev/key/clear', {}).then(settle)}>
            {say(STRINGS.clearKey)}
          </Button>
        )}
      </div>
      {failure && <FailureNote failure={failure} />}
      {status && <small>{say(isMoving ? STRINGS.saveAddressFirst : STRINGS.keyHelp(status.endpoint))}</small>}
    </form>
  )
}
