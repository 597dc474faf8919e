// A question's options, and the draft below them.

import { IconCheckOutlineRegular, Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import { type MouseEventHandler, type ReactNode, useEffect, useRef } from 'react'
import type { ClarifyQuestion, ClarifyState } from '../../generated/protocol'
import { useSay } from '../page/language'
import { WordDiff } from '../ui/text'
import { STRINGS } from './strings'

interface OptionsProps {
  question: ClarifyQuestion
  highlighted: number
  ticked: number[]
  disabled: boolean
  onTake(index: number): MouseEventHandler
}

export function Options({ question, highlighted, ticked, disabled, onTake }: OptionsProps): ReactNode {
  const say = useSay()
  return (
    <div className="sotto-clarify-options">
      {question.options.map((option, index) => (
        <button
          key={option}
          type="button"
          disabled={disabled}
          data-highlighted={index === highlighted}
          aria-pressed={question.multiple ? ticked.includes(index) : undefined}
          onClick={onTake(index)}
        >
          <span className="sotto-clarify-mark" aria-hidden>
            {question.multiple ? ticked.includes(index) && <IconCheckOutlineRegular size={12} /> : index + 1}
          </span>
          <span>{option}</span>
          {index === 0 && <Tag tone="info">{say(STRINGS.recommended)}</Tag>}
        </button>
      ))}
    </div>
  )
}

/** With its changes marked, unless it is `final`. A `brief` one scrolls by itself, so the question stays in view. */
export function Draft({ state, final, brief }: { state: ClarifyState; final: boolean; brief: boolean }): ReactNode {
  const { seed, rounds, writing } = state
  const box = useRef<HTMLDivElement>(null)
  const [say, round] = [useSay(), rounds.at(-1)]
  const [live, before] = [writing?.draft, rounds.at(-2)?.draft ?? seed]
  useEffect(() => {
    if (live) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [live])
  const draft = live || round?.draft
  if (!draft) return null
  const notes = writing ? [say(STRINGS.writing)] : final ? [] : (round?.changes ?? [])
  return (
    <div className="sotto-clarify-draft">
      <p>
        {say(STRINGS.draft)}
        <span className="sotto-muted">{notes.map((note) => ` · ${note}`)}</span>
      </p>
      <div ref={box} data-brief={brief}>
        {live || final || !before ? (
          <div className="sotto-prose">{draft}</div>
        ) : (
          <WordDiff before={before} after={draft} />
        )}
      </div>
    </div>
  )
}
