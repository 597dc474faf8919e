// The advisor's card among the agent's steps.

import { DisclosureRow, IconLightOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import { ADVISOR_TOOL, adviceIn } from '../../advice'
import { fill } from '../page'
import { useSay } from '../page/language'
import { Markdown } from '../ui/text'
import { AdviceBody } from './advice'
import { STRINGS } from './strings'
import './advisor.css'

export { AdviceList, answeredBy } from './advice'

interface ToolProps {
  phase: 'preparing' | 'start' | 'result'
  block: {
    args: { text(name: string): string | undefined }
    content?: { text?: string }[]
    isError?: boolean
    meta?: unknown
  }
}

export function install(): void {
  // The lowest priority is drawn, so another plugin that has the tool keeps its own card.
  fill('tool.call.toolview', { key: ADVISOR_TOOL, priority: 1 }, Card)
}

function Card({ phase, block }: ToolProps): ReactNode {
  const [[open, setOpen], say] = [useState(false), useSay()]
  const [question, advice] = [block.args.text('question'), adviceIn(block.meta)]
  const said = block.content?.map(({ text }) => text).join('') ?? ''
  const summary = (
    <span className="sotto-advisor-summary" data-failed={block.isError || undefined}>
      {block.isError ? said : question}
    </span>
  )
  return (
    <DisclosureRow
      icon={<IconLightOutlineRegular size={14} />}
      title={say(STRINGS.advisor)}
      titleClassName="sotto-advisor-title"
      running={phase !== 'result'}
      open={open}
      expandable
      expandOnRowClick
      onToggle={() => setOpen(!open)}
      collapsedContent={summary}
    >
      <div className="sotto-advisor">
        <details>
          <summary className="sotto-prose">{question}</summary>
          <div className="sotto-prose sotto-muted">{block.args.text('context')}</div>
        </details>
        {block.isError && <div className="sotto-failure">{said}</div>}
        {advice ? <AdviceBody advice={advice} /> : !block.isError && said && <Markdown text={said} />}
      </div>
    </DisclosureRow>
  )
}
