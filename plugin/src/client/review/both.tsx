// One switch in the settings for both uses of a second model. Like any edit there, it applies on Save.

import { Switch } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import { useWatch } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { edit, edits, shownValue } from '../settings/edits'
import { STRINGS } from './strings'

const KEYS = ['advisor.enabled', 'review.enabled']

export function BothSwitch(): ReactNode {
  const [form, changes, say] = [useWatch('settings/watch', {}).value, useStore(edits), useSay()]
  const switches = form?.tables.flatMap(({ fields }) => fields).filter(({ key }) => KEYS.includes(key)) ?? []
  const set = (on: boolean): void => {
    for (const field of switches) edit(field, `${on}`)
  }
  return (
    <div className="sotto-setting">
      <div>{say(STRINGS.both)}</div>
      <Switch
        label={say(STRINGS.both)}
        checked={switches.some((field) => shownValue(changes, field) === 'true')}
        onChange={set}
      />
    </div>
  )
}
