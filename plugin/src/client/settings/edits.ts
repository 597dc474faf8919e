// Changes that are not saved yet. They outlast a visit to another settings page.

import type { SettingChange, SettingField, SettingsForm } from '../../generated/protocol'
import { Store } from '../page/store'

export const edits = new Store<readonly SettingChange[]>([])

export function shownValue(changes: readonly SettingChange[], field: SettingField): string {
  return changes.find(({ key }) => key === field.key)?.to ?? field.value
}

export function edit({ key, value }: SettingField, to: string): void {
  const from = edits.get().find((change) => change.key === key)?.from ?? value
  const others = edits.get().filter((change) => change.key !== key)
  edits.set(to === value ? others : [...others, { key, from, to }])
}

/** Once the user has been told of a change made elsewhere, saving again replaces it. */
export function rebase({ tables }: SettingsForm): void {
  const current = new Map(tables.flatMap(({ fields }) => fields.map(({ key, value }) => [key, value])))
  edits.set(edits.get().map((change) => ({ ...change, from: current.get(change.key) ?? change.from })))
}
