// What runs in the `/clarify` page. It is sent as its own source text, so it may use nothing from outside itself.

/** The host is compiled without the browser's types. */
interface Element {
  lang: string
  value: string
  checked: boolean
  hidden: boolean
  disabled: boolean
  textContent: string
  onclick(): void
  append(...children: (Element | string)[]): void
  replaceChildren(...children: Element[]): void
  querySelectorAll(selector: string): Iterable<Element>
}

declare const document: {
  documentElement: Element
  getElementById(id: string): Element
  createElement(tag: string): Element
}
declare const navigator: { language: string; clipboard: { writeText(text: string): Promise<void> } }

interface Process {
  processId: string
  status: string
  staleReason?: string
  previewVersion?: string
  draft?: string
  draftPreview?: string
  materialChanges?: string[]
  question?: { questionId: string; text: string; multiple: boolean; options: { optionId: string; text: string }[] }
}

interface Wrapped<T> {
  value: T
  error?: { message: string; category?: string }
}

export function script(): void {
  const $ = (id: string): Element => document.getElementById(id)
  let shown: Process | undefined

  async function post(method: string, args: object): Promise<Wrapped<Process>> {
    const response = await fetch(`/api/clarify/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: method, method: `clarify/${method}`, payload: { args } }),
    })
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    const { result } = (await response.json()) as { result: Wrapped<Wrapped<Process>> }
    if (result.error) throw new Error(result.error.message)
    return result.value
  }

  async function run(method: string, args: object, field?: Element): Promise<void> {
    $('controls').disabled = true
    try {
      const { value, error } = await post(method, args)
      $('error').textContent = error?.message ?? ''
      if (field && value?.status === 'running') field.value = ''
      const reloads = error ? error.category === 'conflict' : method === 'accept'
      show((reloads ? (await post('fetchDraft', { processId: shown?.processId })).value : value) ?? shown)
    } catch (error) {
      $('error').textContent = String(error)
    }
    $('controls').disabled = false
  }

  function show(process: Process | undefined): void {
    if (!process || process === shown) return
    const { status, staleReason, question, draft, draftPreview, materialChanges } = process
    // The answers of a stale process are in its last preview, so starting again goes on from there.
    if (status === 'stale' && shown?.draftPreview) $('seed').value = shown.draftPreview
    shown = process
    $('status').textContent = staleReason ? `${status}: ${staleReason}` : status
    $('question').textContent = question?.text ?? ''
    $('changes').textContent = materialChanges?.join(' · ') ?? ''
    $('preview').textContent = draft ?? draftPreview ?? ''
    const options = question?.options.map(({ optionId, text }, index) => {
      const [label, input] = [document.createElement('label'), document.createElement('input')]
      const type = question.multiple ? 'checkbox' : 'radio'
      label.append(Object.assign(input, { type, name: 'option', value: optionId, checked: index === 0 }), ` ${text}`)
      return label
    })
    $('options').replaceChildren(...(options ?? []))
    const visible = { process, ask: question, draft: draft ?? draftPreview, review: draftPreview, copy: draft }
    for (const [id, content] of Object.entries(visible)) $(id).hidden = !content
  }

  const round = (): object => ({ processId: shown?.processId, previewVersion: shown?.previewVersion })
  document.documentElement.lang = navigator.language.startsWith('zh') ? 'zh' : 'en'
  $('start').onclick = () => run('start', { sessionId: $('session').value, seedText: $('seed').value })
  $('answer').onclick = () => {
    const customText = $('custom').value
    const selectedOptionIds = [...$('options').querySelectorAll(':checked')].map(({ value }) => value)
    const answer = customText.trim() ? { customText } : { selectedOptionIds }
    void run('answer', { ...round(), questionId: shown?.question?.questionId, ...answer }, $('custom'))
  }
  $('refine').onclick = () => run('refine', { ...round(), feedback: $('feedback').value }, $('feedback'))
  $('accept').onclick = () => run('accept', round())
  for (const method of ['fetchDraft', 'cancel']) $(method).onclick = () => run(method, { processId: shown?.processId })
  $('copy').onclick = async () => {
    try {
      await navigator.clipboard.writeText(shown?.draft ?? '')
      $('status').textContent = document.documentElement.lang === 'zh' ? '已复制' : 'Copied'
    } catch (error) {
      $('error').textContent = String(error)
    }
  }
}
