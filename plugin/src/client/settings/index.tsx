// Sotto's page in the settings, made from the engine's schema.

import { Button, IconSearchOutlineRegular, Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ComponentType, type ReactNode, useState } from 'react'
import type {
  Failure,
  ModelOffer,
  SettingChange,
  SettingField,
  SettingsForm,
  SettingsTable,
} from '../../generated/protocol'
import { fill } from '../page'
import { call, useResult, useWatch } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { FailureNote } from '../ui/controls'
import { notify } from '../ui/notices'
import { edits, rebase, shownValue } from './edits'
import { Field } from './field'
import { STRINGS } from './strings'
import './settings.css'

const extras = new Map<string, ComponentType[]>()

export function install(): void {
  fill('settings.section', { id: 'sotto', order: 60, label: () => 'Sotto' }, Page)
}

/** Adds what a schema cannot say, such as a state or a secret, below the title of a table. */
export function addToTable(name: string, extra: ComponentType): void {
  extras.set(name, [...(extras.get(name) ?? []), extra])
}

function Page(): ReactNode {
  const [{ value: form, failure, reload }, say] = [useWatch('settings/watch', {}), useSay()]
  const offers = useResult('model/find', { name: '', effort: null }).value?.offers ?? []
  const [query, setQuery] = useState('')
  const matches = (table: SettingsTable, { key, about }: SettingField): boolean =>
    `${key} ${say(about)} ${say(table.title)}`.toLowerCase().includes(query.trim().toLowerCase())
  const tables = form?.tables.filter((table) => table.fields.some((field) => matches(table, field)))
  return (
    <div className="sotto-settings">
      <Input
        icon={<IconSearchOutlineRegular size={14} />}
        aria-label={say(STRINGS.search)}
        placeholder={say(STRINGS.search)}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {failure && <FailureNote failure={failure} onRetry={reload} />}
      {form?.problems.map((message) => (
        <FailureNote key={message.en} failure={{ message }} />
      ))}
      {tables?.map((table) => (
        <Table key={table.name} table={table} offers={offers} shows={(field) => matches(table, field)} />
      ))}
      {query && tables?.length === 0 && <p className="sotto-muted">{say(STRINGS.nothing)}</p>}
      {form && <SaveBar form={form} onSaved={reload} />}
    </div>
  )
}

function Table({
  table,
  offers,
  shows,
}: {
  table: SettingsTable
  offers: ModelOffer[]
  shows(field: SettingField): boolean
}): ReactNode {
  const [changes, say] = [useStore(edits), useSay()]
  return (
    <section aria-label={say(table.title)}>
      <h3>{say(table.title)}</h3>
      {extras.get(table.name)?.map((Extra, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list is fixed once the features are installed
        <Extra key={index} />
      ))}
      {table.fields.filter(shows).map((field) => (
        <Field
          key={field.key}
          field={field}
          value={shownValue(changes, field)}
          suggestions={suggest(field, table, changes, offers)}
        />
      ))}
    </section>
  )
}

/** A model goes with the provider above it, and an effort with both. */
function suggest(
  field: SettingField,
  { fields }: SettingsTable,
  changes: readonly SettingChange[],
  offers: ModelOffer[],
): string[] {
  const above = fields.slice(0, fields.indexOf(field))
  const narrow = (offers: ModelOffer[], part: 'provider' | 'model'): ModelOffer[] => {
    const chooser = above.findLast(({ control }) => control.kind === part)
    const chosen = chooser && shownValue(changes, chooser)
    return offers.filter(({ route }) => !chosen || route[part] === chosen)
  }
  const byKind: Record<string, string[]> = {
    provider: offers.map(({ route }) => route.provider),
    model: narrow(offers, 'provider').map(({ route }) => route.model),
    effort: narrow(narrow(offers, 'provider'), 'model').flatMap(({ efforts }) => efforts),
  }
  return [...new Set(byKind[field.control.kind])]
}

function SaveBar({ form, onSaved }: { form: SettingsForm; onSaved(): void }): ReactNode {
  const [changes, say] = [useStore(edits), useSay()]
  const [state, setState] = useState<{ saving?: true; failure?: Failure }>({})
  if (changes.length === 0) return null
  const save = async (): Promise<void> => {
    setState({ saving: true })
    const { failure } = await call('settings/save', { changes: [...changes] })
    setState({ failure })
    onSaved()
    if (failure) return failure.code === 'STALE_SETTINGS' ? rebase(form) : undefined
    edits.set(edits.get().filter((change) => !changes.includes(change)))
    notify(STRINGS.saved, 'success')
  }
  const discard = (): void => {
    edits.set([])
    setState({})
  }
  return (
    <footer>
      {state.failure ? (
        <FailureNote failure={state.failure} />
      ) : (
        <div className="sotto-muted">{say(STRINGS.unsaved(changes.length))}</div>
      )}
      <Button onClick={discard}>{say(STRINGS.discard)}</Button>
      <Button variant="primary" disabled={state.saving} onClick={() => void save()}>
        {say(STRINGS.save)}
      </Button>
    </footer>
  )
}
