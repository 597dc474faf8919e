// An answer from another conversation: under its question, or beside a second one.

import {
  IconChevronLeftOutlineRegular,
  IconChevronRightOutlineRegular,
  IconCompareSplitOutlineRegular,
  IconRightUpOutlineRegular,
  Modal,
  TextShimmer,
} from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactNode } from 'react'
import type { BranchAnswer, BranchNode } from '../../generated/protocol'
import { useResult } from '../page/engine'
import { useSay } from '../page/language'
import { useStore } from '../page/store'
import { FailureNote, IconButton } from '../ui/controls'
import { SHARED } from '../ui/strings'
import { Markdown } from '../ui/text'
import { choose, compare, openBranch } from './actions'
import { FileList } from './files'
import { comparing } from './state'
import { ORIGINS, STRINGS } from './strings'

interface ArrowsProps {
  answers: BranchAnswer[]
  /** In place of the stored choice. */
  shown?: BranchAnswer
  onTurn?(answer: BranchAnswer): void
}

export function Arrows({ answers, shown, onTurn = choose }: ArrowsProps): ReactNode {
  if (answers.length < 2) return null
  const index = shown ? answers.indexOf(shown) : answers.findIndex(({ chosen }) => chosen)
  const [before, after] = [answers[index - 1], answers[index + 1]]
  return (
    <span className="sotto-branches-arrows">
      <IconButton label={STRINGS.previous} disabled={!before} onClick={() => before && onTurn(before)}>
        <IconChevronLeftOutlineRegular size={14} />
      </IconButton>
      {`${index + 1}/${answers.length}`}
      <IconButton label={STRINGS.next} disabled={!after} onClick={() => after && onTurn(after)}>
        <IconChevronRightOutlineRegular size={14} />
      </IconButton>
    </span>
  )
}

export function OpenButton({ answer }: { answer: BranchAnswer }): ReactNode {
  return (
    <IconButton label={STRINGS.open} onClick={() => openBranch(answer.question.session, answer.id)}>
      <IconRightUpOutlineRegular size={14} />
    </IconButton>
  )
}

export function InlineAnswer({ node, answer }: { node: BranchNode; answer: BranchAnswer }): ReactNode {
  const say = useSay()
  return (
    <section className="sotto-branches-inline" aria-label={say(STRINGS.otherAnswer)}>
      <header>
        <h3>{say(ORIGINS[answer.origin])}</h3>
        <span className="sotto-branches-hint">{say(STRINGS.notSeenHere)}</span>
        <IconButton label={STRINGS.compare} onClick={() => compare(node.answers, answer)}>
          <IconCompareSplitOutlineRegular size={14} />
        </IconButton>
        <OpenButton answer={answer} />
      </header>
      <AnswerBody answer={answer} showsQuestion={answer.question.text !== node.question.text} />
    </section>
  )
}

export function Comparison(): ReactNode {
  const [compared, say] = [useStore(comparing), useSay()]
  if (!compared) return null
  const { answers, sides } = compared
  const side = (at: number): ReactNode => {
    const answer = answers.find(({ id }) => id === sides[at])
    const onTurn = ({ id }: BranchAnswer): void => comparing.set({ answers, sides: sides.with(at, id) })
    return (
      answer && (
        <section>
          <header>
            <h3>{say(ORIGINS[answer.origin])}</h3>
            <Arrows answers={answers} shown={answer} onTurn={onTurn} />
            {!answer.here && <OpenButton answer={answer} />}
          </header>
          <AnswerBody answer={answer} showsQuestion unfolded />
        </section>
      )
    )
  }
  return (
    <Modal
      open
      className="sotto-branches-comparison"
      title={say(STRINGS.compare)}
      closeLabel={say(SHARED.close)}
      onClose={() => comparing.set(undefined)}
    >
      <div className="sotto-branches-sides">
        {side(0)}
        {side(1)}
      </div>
    </Modal>
  )
}

interface BodyProps {
  answer: BranchAnswer
  showsQuestion: boolean
  unfolded?: boolean
}

export function AnswerBody({ answer, showsQuestion, unfolded }: BodyProps): ReactNode {
  const [say, isAnswering] = [useSay(), answer.question.state === 'answering']
  const { value, failure, reload } = useResult('branches/answer', isAnswering ? undefined : { id: answer.id })
  const nothing = value?.files ? STRINGS.noFilesChanged : STRINGS.filesUnrecorded
  return (
    <div className="sotto-branches-body">
      {showsQuestion && <blockquote className="sotto-prose">{value?.question ?? answer.question.text}</blockquote>}
      {failure && <FailureNote failure={failure} onRetry={reload} />}
      {!value && !failure && <TextShimmer active>{say(isAnswering ? STRINGS.answering : STRINGS.loading)}</TextShimmer>}
      {value && (value.reply ? <Markdown text={value.reply} /> : <p className="sotto-muted">{say(STRINGS.stopped)}</p>)}
      {value?.files && <FileList files={value.files} unfolded={unfolded} />}
      {value && unfolded && !value.files?.length && <p className="sotto-branches-hint">{say(nothing)}</p>}
    </div>
  )
}
