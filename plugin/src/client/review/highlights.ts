// Marks annotated words in a reply, without touching its DOM. Where they cannot be found, the card still quotes them.

import type { Annotation } from '../../generated/protocol'

/** Markdown's own marks are not on the page, so only letters and digits are compared. */
const COMPARED = /[\p{L}\p{N}]/gu
const LINK_TARGET = /\]\([^)]*\)/g

/** `card` is below the reply. Returns what takes the marks away. */
export function highlight(card: Element, annotations: Annotation[]): () => void {
  const turn = card.closest('[data-chat-turn]')
  const steps = `[data-chat-flow-kind="assistant-step"][data-chat-turn="${turn?.getAttribute('data-chat-turn')}"]`
  const reply = [...(card.closest('[data-chat-flow]')?.querySelectorAll(steps) ?? [])].at(-1)
  if (!reply || !('highlights' in CSS) || annotations.length === 0) return () => {}

  let drawn: [Highlight, Range][] = []
  const clear = (): void => {
    for (const [marks, range] of drawn) marks.delete(range)
  }
  const draw = (): void => {
    clear()
    const letters = lettersIn(reply)
    drawn = annotations.flatMap((annotation) => {
      const [name, range] = [`sotto-review-${annotation.severity}`, locate(letters, annotation)]
      if (!range) return []
      const marks = (CSS.highlights.get(name) ?? new Highlight()).add(range)
      CSS.highlights.set(name, marks)
      return [[marks, range] as [Highlight, Range]]
    })
  }
  // Code is coloured after it is first drawn, which replaces its text nodes.
  const observer = new MutationObserver(draw)
  observer.observe(reply, { childList: true, subtree: true })
  draw()
  return () => {
    observer.disconnect()
    clear()
  }
}

interface Letters {
  text: string
  /** Where each UTF-16 unit of `text` is. */
  places: [Node, number][]
}

function lettersIn(reply: Element): Letters {
  const letters: Letters = { text: '', places: [] }
  const walker = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT)
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: letter, index } of (node.nodeValue ?? '').matchAll(COMPARED)) {
      letters.text += letter
      for (let unit = 0; unit < letter.length; unit++) letters.places.push([node, index + unit])
    }
  }
  return letters
}

/** The same words may be in the reply twice, so their surroundings are tried first. */
function locate({ text, places }: Letters, { passage }: Annotation): Range | undefined {
  const compared = (source: string): string => source.replace(LINK_TARGET, '').match(COMPARED)?.join('') ?? ''
  const [lead, words] = [compared(passage.before), compared(passage.words)]
  const inContext = text.indexOf(lead + words + compared(passage.after))
  const at = inContext >= 0 ? inContext + lead.length : text.indexOf(words)
  const [first, last] = [places[at], places[at + words.length - 1]]
  if (!words || !first || !last) return undefined
  const range = new Range()
  range.setStart(...first)
  range.setEnd(last[0], last[1] + 1)
  return range
}
