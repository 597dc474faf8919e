// Jev's key in the settings, and a check's result for the cards that have one.

import { addToTable } from '../settings'
import { KeyField } from './key'
import './jev.css'

export { JevResult } from './result'

export function install(): void {
  addToTable('review', KeyField)
}
