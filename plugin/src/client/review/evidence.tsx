// Citations, each of which opens into the receipt that it quotes.

import {
  Button,
  IconChevronDownOutlineRegular,
  IconChevronRightOutlineRegular,
} from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useCallback, useState } from 'react'
import type { Citation } from '../../generated/protocol'
import { useResult } from '../page/engine'
import { useSay } from '../page/language'
import { FailureNote } from '../ui/controls'
import { KINDS, STRINGS } from './strings'

/** Of a file as it is now, those around the quote are drawn. */
const MAX_LINES = 1_000

interface Props {
  review: string
  citations: Citation[]
  /** The first starts open. */
  open?: boolean
}

export function Citations({ review, citations, open = false }: Props): ReactNode {
  return citations.map((citation, index) => (
    <Cited
      key={`${citation.id} ${citation.quote} ${open}`}
      review={review}
      citation={citation}
      open={open && index === 0}
    />
  ))
}

function Cited({ review, citation, open }: { review: string; citation: Citation; open: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(open)
  const Chevron = isOpen ? IconChevronDownOutlineRegular : IconChevronRightOutlineRegular
  return (
    <div className="sotto-review-citation">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Chevron size={12} />
        <span>{citation.place}</span>
        <code>{citation.quote}</code>
      </button>
      {isOpen && <Receipt review={review} id={citation.id} quote={citation.quote} />}
    </div>
  )
}

export function Receipt({ review, id, quote }: { review: string; id: string; quote?: string }): ReactNode {
  const [say, [current, setCurrent]] = [useSay(), useState(false)]
  const { value: saved, failure, reload } = useResult('review/evidence', { review, id })
  const file = useResult('review/currentFile', current ? { review, id } : undefined)
  if (failure)
    return <FailureNote failure={failure} onRetry={failure.category === 'unavailable' ? reload : undefined} />
  if (!saved) return null
  const about = saved.truncated ? STRINGS.excerpt(KINDS[saved.kind]) : KINDS[saved.kind]
  return (
    <figure className="sotto-review-receipt" data-current={current}>
      <figcaption>
        <span>{say(current ? STRINGS.currentFile : about)}</span>
        {saved.file && (
          <Button size="sm" variant="ghost" onClick={() => setCurrent(!current)}>
            {say(current ? STRINGS.backToEvidence : STRINGS.openCurrent)}
          </Button>
        )}
      </figcaption>
      {!current && <Lines text={saved.content} first={saved.startLine} quote={quote} />}
      {file.failure && <FailureNote failure={file.failure} />}
      {file.value !== undefined && <Lines text={file.value} first={1} quote={quote} near={saved.startLine} />}
    </figure>
  )
}

function Lines({
  text,
  first,
  quote,
  near,
}: {
  text: string
  first: number | null
  quote?: string
  near?: number | null
}): ReactNode {
  const squeezed = (line = ''): string => line.replace(/\s/g, '')
  const [lines, start] = [text.trimEnd().split(/\r?\n/), squeezed(quote?.split('\n')[0])]
  const quoted = start ? lines.findIndex((line) => squeezed(line).includes(start)) : -1
  const centre = quoted >= 0 ? quoted : (near ?? 1) - 1
  const from = Math.max(0, Math.min(centre - MAX_LINES / 2, lines.length - MAX_LINES))
  const showCentre = useCallback(
    (box: HTMLElement | null) => {
      const line = box?.children[centre - from]
      if (box && line instanceof HTMLElement) box.scrollTop = line.offsetTop - box.clientHeight / 3
    },
    [centre, from],
  )
  const numbered = lines.slice(from, from + MAX_LINES).map((line, index) => [from + index, line] as const)
  return (
    <pre ref={showCentre}>
      {numbered.map(([index, line]) => (
        <div key={index} data-line={first === null ? undefined : first + index} data-quoted={index === quoted}>
          <span>{line || ' '}</span>
        </div>
      ))}
    </pre>
  )
}
