// The switch, and how Explain stands: in the settings and after `/explain status`.

import { Modal } from '@deepseek-ai/dsh-client-ui-primitives'
import { Fragment, type ReactNode } from 'react'
import type { LearningStatus, Route } from '../../generated/protocol'
import { call } from '../page/engine'
import { type Text, useSay } from '../page/language'
import { Store, useStore } from '../page/store'
import { FailureNote } from '../ui/controls'
import { notify } from '../ui/notices'
import { SHARED } from '../ui/strings'
import { useCurrent } from './live'
import { STRINGS } from './strings'

export const statusShown = new Store(false)

/** Resolves to the reason if it was refused. */
export async function switchTo(on: boolean): Promise<Text | undefined> {
  const { result, failure } = await call('explain/switch', { on })
  if (failure) return failure.message
  notify(on && result.route ? STRINGS.switchedOn(name(result.route), result.budgetLimit) : STRINGS.switchedOff)
  return undefined
}

export function Status(): ReactNode {
  const [{ value: status, failure, reload }, say] = [useCurrent('explain/status', {}), useSay()]
  return (
    <div className="sotto-explain-status">
      <dl>
        {status &&
          rows(status).map(
            ([label, value]) =>
              value && (
                <Fragment key={label.en}>
                  <dt>{say(label)}</dt>
                  <dd>{typeof value === 'string' ? value : say(value)}</dd>
                </Fragment>
              ),
          )}
      </dl>
      {failure ? (
        <FailureNote failure={failure} onRetry={reload} />
      ) : (
        status?.failure && <FailureNote failure={status.failure} />
      )}
    </div>
  )
}

export function StatusDialog(): ReactNode {
  const [open, say] = [useStore(statusShown), useSay()]
  if (!open) return null
  return (
    <Modal open onClose={() => statusShown.set(false)} title={say(STRINGS.explain)} closeLabel={say(SHARED.close)}>
      <Status />
    </Modal>
  )
}

function rows(status: LearningStatus): [Text, Text | string | false][] {
  const { state, route, contextPressure, contextWindow, budgetResumesAt } = status
  const when = (at: number | null): Text => (at === null ? STRINGS.never : STRINGS.time(at))
  const percent = Math.ceil((contextPressure ?? 0) * 100)
  return [
    [STRINGS.state, STRINGS[state]],
    [STRINGS.model, route ? name(route) : STRINGS.ownModel],
    [STRINGS.context, contextWindow !== null && STRINGS.pressure(percent, contextWindow)],
    [STRINGS.waiting, STRINGS.counts(status.active, status.candidates)],
    [STRINGS.budget, STRINGS.used(status.budgetUsed, status.budgetLimit)],
    [STRINGS.resumes, budgetResumesAt !== null && when(budgetResumesAt)],
    [STRINGS.lastAction, when(status.lastActionAt)],
    [STRINGS.lastCompaction, when(status.lastCompactionAt)],
  ]
}

function name({ provider, model }: Route): string {
  return `${provider}/${model}`
}
