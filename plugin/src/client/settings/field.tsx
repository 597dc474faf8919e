// One setting: what it is, and the control that its kind calls for.

import { Button, IconChevronDownOutlineRegular, Input, Menu, Switch } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { SettingField } from '../../generated/protocol'
import { useSay } from '../page/language'
import { TextArea } from '../ui/controls'
import { edit } from './edits'
import { STRINGS } from './strings'

interface Props {
  field: SettingField
  value: string
  /** What the host has. Anything else can be typed. */
  suggestions: string[]
}

export function Field(props: Props): ReactNode {
  const [{ field, value }, say] = [props, useSay()]
  return (
    <div className="sotto-setting" data-kind={field.control.kind} data-edited={value !== field.value || undefined}>
      <div>
        <div>{say(field.about)}</div>
        <code>{field.key}</code>
        {value !== field.default && (
          <button type="button" onClick={() => edit(field, field.default)}>
            {say(STRINGS.reset)}
          </button>
        )}
      </div>
      <Control {...props} />
    </div>
  )
}

function Control({ field, value, suggestions }: Props): ReactNode {
  const [{ control, key }, say] = [field, useSay()]
  const typed = { value, 'aria-label': key, placeholder: say(STRINGS.unset), spellCheck: false }
  switch (control.kind) {
    case 'switch':
      return <Switch label={key} checked={value === 'true'} onChange={(on) => edit(field, `${on}`)} />
    case 'choice':
      return <Choice field={field} value={value} suggestions={control.choices} />
    case 'text':
      return <TextArea {...typed} onChange={(text) => edit(field, text)} />
    default:
      return (
        <>
          <Input {...typed} list={`sotto-${key}`} onChange={({ target }) => edit(field, target.value)} />
          <datalist id={`sotto-${key}`}>
            {suggestions.map((suggestion) => (
              <option key={suggestion} value={suggestion} />
            ))}
          </datalist>
        </>
      )
  }
}

function Choice({ field, value, suggestions }: Props): ReactNode {
  const [open, setOpen] = useState(false)
  const choose = (choice: string): void => {
    edit(field, choice)
    setOpen(false)
  }
  const anchor = (
    <Button variant="outline" aria-label={field.key} aria-haspopup="menu" onClick={() => setOpen(!open)}>
      {value}
      <IconChevronDownOutlineRegular size={14} />
    </Button>
  )
  const items = suggestions.map((id) => ({ id, label: id }))
  return (
    <Menu
      portal
      align="end"
      open={open}
      anchor={anchor}
      items={items}
      selectedId={value}
      onSelect={choose}
      onClose={() => setOpen(false)}
    />
  )
}
