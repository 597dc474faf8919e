// The memory tree, in the right sidebar.

import {
  Button,
  IconRightUpOutlineRegular,
  Menu,
  SegmentedControl,
  Tooltip,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type MouseEvent, type ReactNode, useRef, useState } from 'react'
import type { AnswerState, BranchAnswer, BranchNode, BranchQuestion, BranchTree } from '../../generated/protocol'
import type { SessionProps } from '../page/dsh'
import { useWatch } from '../page/engine'
import { type Say, useSay } from '../page/language'
import { FailureNote, IconButton } from '../ui/controls'
import { choose, compare, deleteBranch, openBranch, undoRestore } from './actions'
import { AnswerBody, Arrows, OpenButton } from './answer'
import { ORIGINS, STRINGS } from './strings'

/** More are read on request, so a long session opens as fast as a short one. */
const PAGE = 50
const SUMMARY_CHARS = 120

export function TreeTab({ sessionId }: SessionProps): ReactNode {
  const [say, [mode, setMode], [count, setCount]] = [useSay(), useState<'stream' | 'full'>('stream'), useState(PAGE)]
  const wanted = { session: sessionId, full: mode === 'full', most: count }
  const { value, failure, reload } = useWatch('branches/watch', wanted)
  // The list stays as it is while more of it is read.
  const [shown, subject] = [useRef<{ subject?: string; tree?: BranchTree }>({}), `${mode} ${sessionId}`]
  if (value || shown.current.subject !== subject) shown.current = { subject, tree: value }
  const { tree } = shown.current
  const options = [
    { value: 'stream' as const, label: say(STRINGS.stream) },
    { value: 'full' as const, label: say(STRINGS.full) },
  ]
  return (
    <section className="sotto-branches-tree" aria-label={say(STRINGS.tree)}>
      <header>
        <SegmentedControl
          id="sotto-tree-mode"
          label={say(STRINGS.mode)}
          value={mode}
          options={options}
          onChange={setMode}
        />
        {tree?.canUndo && (
          <Button size="sm" variant="outline" onClick={() => undoRestore(sessionId)}>
            {say(STRINGS.undoRestore)}
          </Button>
        )}
      </header>
      {failure && <FailureNote failure={failure} onRetry={reload} />}
      {tree?.unrecorded && <p className="sotto-branches-hint">{say(tree.unrecorded)}</p>}
      {tree?.nodes.length === 0 && <p className="sotto-branches-hint">{say(STRINGS.noQuestions)}</p>}
      <ol>
        {tree?.nodes.map((node) => (
          <Node key={node.question.message} shown={sessionId} node={node} />
        ))}
      </ol>
      {tree?.hasEarlier && (
        <Button size="sm" onClick={() => setCount(count * 2)}>
          {say(STRINGS.earlier)}
        </Button>
      )}
    </section>
  )
}

function Node({ shown, node }: { shown: string; node: BranchNode }): ReactNode {
  const [say, [isReading, setReading]] = [useSay(), useState(false)]
  const { question, turn, leadsHere, answers } = node
  const read = (answer: BranchAnswer): void => {
    setReading(!(isReading && answer.chosen))
    void choose(answer)
  }
  return (
    <li data-aside={leadsHere ? undefined : ''}>
      <Dot state={question.state} />
      <header>
        <span className="sotto-branches-hint">{say(turn === null ? STRINGS.elsewhere : STRINGS.turn(turn))}</span>
        <Arrows answers={answers} />
        {turn === null && answers.length === 0 && (
          <IconButton label={STRINGS.open} onClick={() => openBranch(question.session, null)}>
            <IconRightUpOutlineRegular size={14} />
          </IconButton>
        )}
      </header>
      <Tooltip label={summary(question, say)} side="bottom" delayMs={500} maxWidth={340} portal>
        <p className="sotto-prose">{question.text}</p>
      </Tooltip>
      {answers.map((answer) => (
        <div key={answer.id}>
          <Row shown={shown} answers={answers} answer={answer} onRead={read} />
          {isReading && answer.chosen && (
            <AnswerBody answer={answer} showsQuestion={answer.question.text !== question.text} />
          )}
        </div>
      ))}
    </li>
  )
}

interface RowProps {
  shown: string
  answers: BranchAnswer[]
  answer: BranchAnswer
  onRead(answer: BranchAnswer): void
}

function Row({ shown, answers, answer, onRead }: RowProps): ReactNode {
  const [say, [pointer, setPointer]] = [useSay(), useState<DOMRect | null>(null)]
  const { question, origin, chosen, here } = answer
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault()
    setPointer(new DOMRect(event.clientX, event.clientY))
  }
  const items = [
    { id: 'open', label: say(STRINGS.open), disabled: question.session === shown },
    { id: 'compare', label: say(STRINGS.compare) },
    ...(origin === 'original' ? [] : [{ id: 'delete', label: say(STRINGS.deleteBranch), danger: true }]),
  ]
  const onSelect = (id: string): void => {
    setPointer(null)
    if (id === 'open') void openBranch(question.session, answer.id)
    else if (id === 'compare') compare(answers, answer)
    else if (answers[0]) void deleteBranch(shown, answer, answers[0])
  }
  const places = [...(chosen ? [STRINGS.reading] : []), here ? STRINGS.here : STRINGS.elsewhere]
  return (
    <div className="sotto-branches-row" aria-current={chosen}>
      <Tooltip label={summary(question, say)} side="bottom" delayMs={500} maxWidth={340} portal>
        <button type="button" onClick={() => onRead(answer)} onContextMenu={onContextMenu}>
          <Dot state={question.state} />
          <span>{say(ORIGINS[origin])}</span>
          <span className="sotto-branches-hint">{places.map(say).join(' · ')}</span>
        </button>
      </Tooltip>
      {!here && <OpenButton answer={answer} />}
      {pointer && (
        <Menu
          open
          portal
          anchor={null}
          getAnchorRect={() => pointer}
          items={items}
          onSelect={onSelect}
          onClose={() => setPointer(null)}
        />
      )}
    </div>
  )
}

function Dot({ state }: { state: AnswerState }): ReactNode {
  return <span className="sotto-branches-dot" data-state={state} role="img" aria-label={useSay()(STRINGS[state])} />
}

function summary({ text, reply, state }: BranchQuestion, say: Say): string {
  const brief = (text: string): string => {
    const characters = [...text.slice(0, 4 * SUMMARY_CHARS).replace(/\s+/g, ' ')]
    return characters.slice(0, SUMMARY_CHARS).join('') + (characters.length > SUMMARY_CHARS ? '…' : '')
  }
  return say(STRINGS.summary(brief(text), reply ? brief(reply) : say(STRINGS[state])))
}
