// An explanation that was asked for in this page, in a card above the composer. It shows in an empty session too.

import type { ReactNode } from 'react'
import type { Failure, LessonCard } from '../../generated/protocol'
import type { SessionProps } from '../page/dsh'
import { call } from '../page/engine'
import type { Text } from '../page/language'
import { perSession, Store, useStore } from '../page/store'
import { DockCard, FailureNote } from '../ui/controls'
import { BulbIcon } from '../ui/icons'
import { CardBody, Feedback, Growing } from './card'
import { newRequestId, useCurrent, useDraft } from './live'
import { STRINGS } from './strings'

interface Asked {
  requestId: string
  line: string
  controller: AbortController
  result?: LessonCard
  failure?: Failure
}

export const askedIn = perSession<Asked | undefined>(undefined)
/** The tab shows explanations itself, so only a failure is shown here meanwhile. */
export const tabShown = new Store(false)

export function isRunning(asked: Asked | undefined): asked is Asked {
  return asked !== undefined && !asked.result && !asked.failure
}

export function ask(session: string, line: string): Text | undefined {
  const store = askedIn(session)
  if (isRunning(store.get())) return STRINGS.stillWriting
  const asked = { requestId: newRequestId(), line, controller: new AbortController() }
  const { requestId, controller } = asked
  store.set(asked)
  void call('explain/ask', { requestId, session, line }, { signal: controller.signal }).then((outcome) => {
    if (store.get() === asked) store.set(outcome.result && tabShown.get() ? undefined : { ...asked, ...outcome })
  })
  return undefined
}

export function dismiss(session: string): void {
  askedIn(session).get()?.controller.abort()
  askedIn(session).set(undefined)
}

export function AskedCard({ sessionId }: SessionProps): ReactNode {
  const [asked, isInTab] = [useStore(askedIn(sessionId)), useStore(tabShown)]
  return asked && (asked.failure || !isInTab) && <Shown key={asked.requestId} session={sessionId} asked={asked} />
}

function Shown({ session, asked }: { session: string; asked: Asked }): ReactNode {
  // The tab is absent from an empty session, so the explanation that stands in the way is answered here.
  const isBlocked = asked.failure?.code === 'EXPLAIN_SOURCE_BUSY'
  const waiting = useCurrent('explain/thread', isBlocked ? { query: '', before: null, limit: 1 } : undefined).value
    ?.active
  const current = useCurrent('explain/card', asked.result && { id: asked.result.id })
  const draft = useDraft()
  const card = current.value ?? asked.result ?? waiting?.find(({ source }) => source.session === session)
  const isOver = card?.state === 'understood' || card?.state === 'dismissed'
  if (isOver || current.failure?.code === 'EXPLANATION_NOT_FOUND') return null

  const mine = draft && 'request' in draft.purpose && draft.purpose.request === asked.requestId ? draft : undefined
  return (
    <DockCard
      icon={<BulbIcon size={14} />}
      title={STRINGS.explain}
      route={(card ?? mine)?.route}
      onClose={() => dismiss(session)}
      closeLabel={isRunning(asked) ? STRINGS.stop : undefined}
      footer={card && <Feedback card={card} />}
    >
      <div className="sotto-explain-lesson">
        {asked.failure && <FailureNote failure={asked.failure} onRetry={() => ask(session, asked.line)} />}
        {card && <CardBody card={card} />}
        {isRunning(asked) && <Growing lesson={mine?.lesson} />}
      </div>
    </DockCard>
  )
}
