// The star beside the model picker, and a card with the rewrite as it streams and then what it changed.

import { Button, IconStopFillRegular, TextShimmer } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useEffect } from 'react'
import type { Progress, Route } from '../../generated/protocol'
import { fill } from '../page'
import { type Composer, replaceDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { call } from '../page/engine'
import { type Text, useSay } from '../page/language'
import { perSession, type Store, useStore } from '../page/store'
import { DockCard, FailureNote, IconButton } from '../ui/controls'
import { StarIcon } from '../ui/icons'
import { notify } from '../ui/notices'
import { WordDiff } from '../ui/text'
import { STRINGS } from './strings'

/** What has ended is about one revision of the draft, and goes when the draft moves on. */
type Rewrite =
  | { stage: 'running'; route?: Route; text: string; controller: AbortController }
  | { stage: 'done'; route: Route; before: string; after: string; draftRev: number }
  | { stage: 'failed'; message: Text; draftRev: number }

const rewriteOf = perSession<Rewrite | undefined>(undefined)

export function install(): void {
  fill('conversation.input.right', { id: 'sotto-rewrite', order: 1_000 }, Star)
  fill('conversation.input.dock', { id: 'sotto-rewrite', order: 1_000 }, Card)
}

async function start(session: string, composer: Composer): Promise<void> {
  const [store, controller, before] = [rewriteOf(session), new AbortController(), composer.input.draft]
  let running: Rewrite & { stage: 'running' } = { stage: 'running', text: '', controller }
  const onItem = (progress: Progress): void => {
    running =
      'text' in progress
        ? { ...running, text: running.text + progress.text }
        : { ...running, route: progress.attempt, text: '' }
    store.set(running)
  }
  store.set(running)
  const request = { draft: before, session, selected: null }
  const { result, failure } = await call('rewrite/run', request, { signal: controller.signal, onItem })
  if (controller.signal.aborted) return

  const now = (): number => composer.actions.captureInsertion().draftRev
  if (failure) {
    store.set({ stage: 'failed', message: failure.message, draftRev: now() })
  } else if (!result.changed) {
    store.set(undefined)
    notify(STRINGS.unchanged)
  } else if (replaceDraft(composer, result.text)) {
    store.set({ stage: 'done', route: result.route, before, after: result.text, draftRev: now() })
  } else {
    store.set({ stage: 'failed', message: STRINGS.stale, draftRev: now() })
  }
}

function dismiss(store: Store<Rewrite | undefined>): void {
  const rewrite = store.get()
  if (rewrite?.stage === 'running') rewrite.controller.abort()
  store.set(undefined)
}

function Star(props: SessionProps): ReactNode {
  const [store, composer] = [rewriteOf(props.sessionId), useComposer(props)]
  const running = useStore(store)?.stage === 'running'
  useEffect(() => () => dismiss(store), [store])
  const { draft, phase } = composer.input
  return (
    <IconButton
      label={running ? STRINGS.stop : STRINGS.rewrite}
      disabled={!running && (phase !== 'plain' || !draft.trim())}
      aria-pressed={running}
      // The caret stays in the composer, so that its own undo key works at once.
      onMouseDown={(event) => event.preventDefault()}
      // The second click of a double click would stop what the first began.
      onClick={({ detail }) => detail < 2 && (running ? dismiss(store) : void start(props.sessionId, composer))}
    >
      {running ? <IconStopFillRegular size={14} /> : <StarIcon size={16} />}
    </IconButton>
  )
}

function Card(props: SessionProps): ReactNode {
  const [store, composer, say] = [rewriteOf(props.sessionId), useComposer(props), useSay()]
  const rewrite = useStore(store)
  if (!rewrite || (rewrite.stage !== 'running' && rewrite.draftRev !== composer.input.draftRev)) return null
  const card = { icon: <StarIcon size={14} />, onClose: () => dismiss(store) }
  switch (rewrite.stage) {
    case 'running':
      return (
        <DockCard {...card} title={STRINGS.rewriting} route={rewrite.route} closeLabel={STRINGS.stop}>
          <div className="sotto-prose sotto-muted">
            {rewrite.text || <TextShimmer active>{say(STRINGS.waiting)}</TextShimmer>}
          </div>
        </DockCard>
      )
    case 'failed':
      return (
        <DockCard {...card} title={STRINGS.notRewritten}>
          <FailureNote failure={rewrite} onRetry={() => void start(props.sessionId, composer)} />
        </DockCard>
      )
    case 'done': {
      const undo = (
        <Button size="sm" variant="outline" onClick={() => replaceDraft(composer, rewrite.before)}>
          {say(STRINGS.undo)}
        </Button>
      )
      return (
        <DockCard {...card} title={STRINGS.rewritten} route={rewrite.route} actions={undo}>
          <WordDiff before={rewrite.before} after={rewrite.after} />
        </DockCard>
      )
    }
  }
}
