// Text from users and models. None of it is ever HTML.

import { DiffBlock, MarkdownText } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useMemo } from 'react'
import { useResult } from '../page/engine'
import { type Say, useSay } from '../page/language'
import { SHARED } from './strings'

/** Drawn by the page's own renderer, as the agent's replies are. */
export function Markdown({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  const say = useSay()
  const labels = useMemo(
    () => ({
      code: { copyLabel: say(SHARED.copy), copiedLabel: say(SHARED.copied), toolbarLabels: codeLabels(say) },
      footnotes: say(SHARED.footnotes),
    }),
    [say],
  )
  return <MarkdownText text={text} streaming={streaming} labels={labels} />
}

/** The new text, with what went struck out and what came underlined. It shows plain until the engine has compared. */
export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const { value: changes } = useResult('words/compare', { old: before, new: after })
  const pieces = changes?.map((change, index) => {
    const key = `${index}`
    if ('kept' in change) return change.kept
    return 'removed' in change ? <del key={key}>{change.removed}</del> : <ins key={key}>{change.added}</ins>
  })
  return <div className="sotto-prose">{pieces ?? after}</div>
}

export function FileDiff(file: { path: string; oldText: string | null; newText: string }): ReactNode {
  const say = useSay()
  const { path, oldText, newText } = file
  const diffs = useMemo(() => [{ path, oldText, newText }], [path, oldText, newText])
  const [collapse, expand] = [say(SHARED.collapse), (lines: number) => say(SHARED.expand(lines))]
  const copying = { copy: say(SHARED.copy), copied: say(SHARED.copied) }
  const labels = { ...codeLabels(say), ...copying, collapse, collapseAria: collapse, expand, expandAria: expand }
  return <DiffBlock diffs={diffs} labels={labels} />
}

function codeLabels(say: Say): object {
  return { codeLabel: say(SHARED.code), wrapLabel: say(SHARED.wrap), unwrapLabel: say(SHARED.unwrap) }
}
