// The Learning tab: the same thread in every session.

import { Button, IconSearchOutlineRegular, Input, Switch } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { LessonCard, LessonPage } from '../../generated/protocol'
import type { SessionProps } from '../page/dsh'
import { type Text, useSay } from '../page/language'
import { useStore } from '../page/store'
import { FailureNote } from '../ui/controls'
import { notify } from '../ui/notices'
import { askedIn, dismiss, isRunning, tabShown } from './asked'
import { Growing } from './card'
import { Folded, Recall, Waiting } from './entries'
import { useCurrent, useDraft, useLive } from './live'
import { Manage } from './manage'
import { Overview } from './overview'
import { useGiveWay } from './source'
import { switchTo } from './status'
import { STRINGS } from './strings'

const PAGE = 20

export function Tab({
  sessionId,
  openView,
}: SessionProps & { openView(view: string, focus: string): void }): ReactNode {
  const [{ enabled }, say] = [useLive(), useSay()]
  const top = useRef<HTMLDivElement>(null)
  /** `cursors` holds where each page after the first begins. */
  const [{ query, cursors }, setView] = useState({ query: '', cursors: [] as number[] })
  const { value, failure, reload } = useCurrent('explain/thread', {
    query,
    before: cursors.at(-1) ?? null,
    limit: PAGE,
  })
  // The last page stays until the next has come.
  const last = useRef<{ page: LessonPage; isFirst: boolean }>(undefined)
  if (value) last.current = { page: value, isFirst: !query.trim() && cursors.length === 0 }
  const { page, isFirst } = last.current ?? {}
  useGiveWay(sessionId, openView)
  useEffect(() => {
    tabShown.set(true)
    top.current?.scrollIntoView()
    return () => tabShown.set(false)
  }, [])

  const turnTo = (cursors: number[]): void => {
    setView({ query, cursors })
    top.current?.scrollIntoView()
  }
  const toggle = (on: boolean) => void switchTo(on).then((refusal) => refusal && notify(refusal, 'error'))
  // A title would give the answer to its question away.
  const history = page?.cards.filter(({ id }) => !page.due.some((due) => due.id === id))
  const oldest = value?.more ? value.cards.at(-1)?.id : undefined
  return (
    <div className="sotto-explain" ref={top}>
      <header>
        <Input
          icon={<IconSearchOutlineRegular size={14} />}
          aria-label={say(STRINGS.search)}
          placeholder={say(STRINGS.search)}
          value={query}
          onChange={({ target }) => setView({ query: target.value, cursors: [] })}
        />
        <span aria-hidden>{say(STRINGS.automatic)}</span>
        <Switch label={say(STRINGS.automatic)} checked={enabled} onChange={toggle} />
        <Manage />
      </header>
      {failure && <FailureNote failure={failure} onRetry={reload} />}
      {page && isFirst && <Current session={sessionId} page={page} />}
      <Section title={query.trim() ? STRINGS.found : STRINGS.history} cards={history} as={Folded} />
      {query.trim() && value?.cards.length === 0 && <p className="sotto-muted">{say(STRINGS.nothingFound)}</p>}
      {(page?.more || cursors.length > 0) && (
        <nav>
          <Button size="sm" disabled={cursors.length === 0} onClick={() => turnTo(cursors.slice(0, -1))}>
            {say(STRINGS.newer)}
          </Button>
          <Button size="sm" disabled={oldest === undefined} onClick={() => oldest && turnTo([...cursors, oldest])}>
            {say(STRINGS.older)}
          </Button>
        </nav>
      )}
      {isFirst && <Overview />}
    </div>
  )
}

function Current({ session, page: { active, due } }: { session: string; page: LessonPage }): ReactNode {
  const [asked, draft, say] = [useStore(askedIn(session)), useDraft(), useSay()]
  const here = active.find(({ source }) => source.session === session)
  const requested =
    draft && 'request' in draft.purpose ? { id: draft.purpose.request, lesson: draft.lesson } : undefined
  const isMine = isRunning(asked) && requested?.id === asked.requestId
  return (
    <>
      <section>
        <h2>{say(STRINGS.here)}</h2>
        {here && <Waiting key={here.id} card={here} />}
        {!here && !isRunning(asked) && <p className="sotto-muted">{say(STRINGS.noneHere)}</p>}
        {!here && isRunning(asked) && (
          <article className="sotto-explain-box sotto-explain-lesson">
            <Growing lesson={isMine ? requested?.lesson : undefined} />
            <footer>
              <Button size="sm" variant="outline" onClick={() => dismiss(session)}>
                {say(STRINGS.stop)}
              </Button>
            </footer>
          </article>
        )}
      </section>
      {requested && !isMine && (
        <article className="sotto-explain-box sotto-explain-lesson">
          <Growing lesson={requested.lesson} />
        </article>
      )}
      <Section title={STRINGS.elsewhere} cards={active.filter((card) => card !== here)} as={Waiting} />
      <Section title={STRINGS.recall} cards={due.slice(0, 1)} as={Recall} />
    </>
  )
}

interface SectionProps {
  title: Text
  cards?: LessonCard[]
  as(props: { card: LessonCard }): ReactNode
}

function Section({ title, cards, as: Card }: SectionProps): ReactNode {
  const say = useSay()
  if (!cards?.length) return null
  return (
    <section>
      <h2>{say(title)}</h2>
      {cards.map((card) => (
        <Card key={card.id} card={card} />
      ))}
    </section>
  )
}
