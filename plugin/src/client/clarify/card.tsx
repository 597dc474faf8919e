// The card above the composer. Enter in its field does what the highlighted option or the main button does.

import {
  Button,
  IconCheckOutlineRegular,
  IconQuestionOutlineRegular,
  TextShimmer,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import type { ClarifyInput, ClarifyQuestion } from '../../generated/protocol'
import { type Composer, replaceDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { type Text, useSay } from '../page/language'
import { useStore } from '../page/store'
import { DockCard, isComposing, TextArea } from '../ui/controls'
import { notify } from '../ui/notices'
import { SHARED } from '../ui/strings'
import { Draft, Options } from './parts'
import { STRINGS } from './strings'
import {
  act,
  change,
  close,
  goOn,
  inputsOf,
  type Phase,
  phaseOf,
  questionOf,
  stepBack,
  type Talk,
  talkOf,
  versionOf,
} from './talk'

interface Control {
  label: Text
  run(): unknown
}

/** Where the user is among one question's options. */
interface Pick {
  question?: string
  highlighted: number
  ticked: number[]
}

export function Card(props: SessionProps): ReactNode {
  const [talk, composer] = [useStore(talkOf(props.sessionId)), useComposer(props)]
  return talk ? <OpenCard key={props.sessionId} session={props.sessionId} talk={talk} composer={composer} /> : null
}

function OpenCard({ session, talk, composer }: { session: string; talk: Talk; composer: Composer }): ReactNode {
  const { state, text, sending } = talk
  const [say, phase, inputs, version] = [useSay(), phaseOf(talk), inputsOf(state), versionOf(state)]
  const question = phase.name === 'asking' ? phase.question : undefined
  const [picked, setPick] = useState<Pick>({ highlighted: 0, ticked: [] })
  const fresh = { question: question?.id, highlighted: question?.optional ? -1 : 0, ticked: [] }
  const pick: Pick = picked.question === question?.id ? picked : fresh
  const field = useRef<HTMLTextAreaElement>(null)
  const latest = useRef(composer)
  latest.current = composer
  const hasDraft = composer.input.draft.trim() !== ''
  // biome-ignore lint/correctness/useExhaustiveDependencies: the page takes the focus back when a command has run
  useEffect(() => field.current?.focus(), [talk.owesSeed])

  const choose = ({ id }: ClarifyQuestion, options: number[]): unknown =>
    act(session, { choose: { question: id, options } })
  const take = (question: ClarifyQuestion, index: number): void => {
    const others = pick.ticked.filter((ticked) => ticked !== index)
    const ticked = !question.multiple ? [] : others.length < pick.ticked.length ? others : [...others, index]
    setPick({ ...pick, highlighted: index, ticked })
    if (!question.multiple) choose(question, [index])
  }
  const accept = async (): Promise<void> => {
    const draft = state?.rounds.at(-1)?.draft ?? ''
    if (!(await act(session, { accept: { version } }))) return
    if (!replaceDraft(latest.current, draft)) return change(session, { lost: STRINGS.notInserted })
    talkOf(session).set(undefined)
    notify(STRINGS.accepted)
  }

  const review: Control = { label: STRINGS.review, run: () => change(session, { reviewing: true }) }
  /** The last is the main one. */
  const controls = (): Control[] => {
    switch (phase.name) {
      case 'thinking':
        return []
      case 'paused':
        return [{ label: STRINGS.goOn, run: () => goOn(session) }]
      case 'failed':
        // Another model needs another process.
        return [{ label: SHARED.retry, run: () => (state?.needsSetup ? goOn(session) : act(session, 'retry')) }]
      case 'confirming':
        return [
          { label: STRINGS.notYet, run: () => change(session, { confirming: undefined }) },
          { label: hasDraft ? STRINGS.replace : STRINGS.insert, run: accept },
        ]
      case 'reviewing': {
        const back = { label: STRINGS.toQuestion, run: () => change(session, { reviewing: false }) }
        const main = text.trim()
          ? { label: STRINGS.refine, run: () => act(session, { refine: { version, feedback: text } }) }
          : { label: STRINGS.accept, run: () => change(session, { confirming: version }) }
        return questionOf(state) ? [back, main] : [main]
      }
      case 'asking': {
        const { id, options } = phase.question
        // What was ticked is part of the answer.
        const words = [...pick.ticked.map((index) => options[index]), text].join('\n')
        if (text.trim())
          return [review, { label: STRINGS.answer, run: () => act(session, { say: { question: id, text: words } }) }]
        const chosen = pick.ticked.length > 0 ? pick.ticked : [pick.highlighted]
        return pick.highlighted < 0
          ? [review]
          : [review, { label: STRINGS.answer, run: () => choose(phase.question, chosen) }]
      }
    }
  }
  const buttons = controls()
  const main = sending || (phase.name === 'reviewing' && state?.writing) ? undefined : buttons.at(-1)

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (!question || text || isComposing(event) || (!step && event.key !== ' ')) return
    event.preventDefault()
    const count = question.options.length
    if (step) setPick({ ...pick, highlighted: (pick.highlighted + step + count) % count })
    else if (question.multiple && pick.highlighted >= 0) take(question, pick.highlighted)
  }
  /** The second click of a double click would land on whatever the first one brought up. */
  const click = (run: () => unknown) => (event: { detail: number }) => {
    field.current?.focus()
    if (event.detail < 2) run()
  }

  const canStepBack = inputs.length > 0 && !talk.starting && phase.name !== 'paused'
  const footer = (
    <>
      <TextArea
        areaRef={field}
        value={text}
        readOnly={sending || phase.name === 'confirming'}
        placeholder={say(question ? STRINGS.ownAnswer : STRINGS.askForChange)}
        onChange={(text) => change(session, { text })}
        onEnter={() => main?.run()}
        onKeyDown={onKeyDown}
      />
      {buttons.map((control, index) => (
        <Button
          key={control.label.en}
          size="sm"
          variant={index === buttons.length - 1 ? 'primary' : 'outline'}
          disabled={index === buttons.length - 1 ? !main : sending}
          onClick={click(control.run)}
        >
          {say(control.label)}
        </Button>
      ))}
    </>
  )
  const back = canStepBack && (
    <Button size="sm" variant="ghost" disabled={sending} onClick={click(() => stepBack(session, talk))}>
      {say(STRINGS.back)}
    </Button>
  )
  return (
    <DockCard
      icon={<IconQuestionOutlineRegular size={14} />}
      title={STRINGS.title}
      route={state?.route}
      actions={back}
      onClose={() => close(session, talk)}
      footer={footer}
    >
      <div className="sotto-clarify">
        {talk.aboutToClose && (
          <p className="sotto-clarify-warning" role="alert">
            {say(STRINGS.discard)}
          </p>
        )}
        <Said inputs={inputs} />
        <Lead phase={phase} talk={talk} hasDraft={hasDraft} />
        {question && (
          <Options
            question={question}
            ticked={pick.ticked}
            highlighted={text ? -1 : pick.highlighted}
            disabled={sending}
            onTake={(index) => click(() => take(question, index))}
          />
        )}
        {question && sending && state?.writing && <p className="sotto-muted">{say(STRINGS.answerWaits)}</p>}
        {state && <Draft state={state} final={phase.name === 'confirming'} brief={question !== undefined} />}
      </div>
    </DockCard>
  )
}

const RECENT_INPUTS = 3

function Said({ inputs }: { inputs: ClarifyInput[] }): ReactNode {
  if (inputs.length === 0) return null
  const rows = inputs.map(({ question, text }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: inputs only come and go at the end
    <li key={index}>
      <IconCheckOutlineRegular size={12} />
      {question && <span className="sotto-muted">{question}</span>}
      <span>{text}</span>
    </li>
  ))
  return <ul className="sotto-clarify-said">{rows.slice(-RECENT_INPUTS)}</ul>
}

/** The line that says how things stand. */
function Lead({ phase, talk: { state }, hasDraft }: { phase: Phase; talk: Talk; hasDraft: boolean }): ReactNode {
  const [say, hasAnswers] = [useSay(), inputsOf(state).length > 0]
  switch (phase.name) {
    case 'thinking':
      return (
        <p className="sotto-muted">
          <TextShimmer active>{say(STRINGS.thinking)}</TextShimmer>
        </p>
      )
    case 'asking':
      return <h3 aria-live="polite">{phase.question.text}</h3>
    case 'confirming':
      return <h3>{say(hasDraft ? STRINGS.confirmReplace : STRINGS.confirmInsert)}</h3>
    case 'reviewing':
      return questionOf(state) ? null : <h3>{say(hasAnswers ? STRINGS.nothingToAsk : STRINGS.alreadyClear)}</h3>
    default: {
      const more = [state?.needsSetup && STRINGS.needsSetup, hasAnswers && STRINGS.answersKept]
      return (
        <p className={phase.name === 'failed' ? 'sotto-failure' : 'sotto-clarify-warning'} role="alert">
          {[phase.why, ...more].flatMap((text) => (text ? say(text) : [])).join(' ')}
        </p>
      )
    }
  }
}
