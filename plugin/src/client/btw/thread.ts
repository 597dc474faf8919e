// A session's side questions. They last as long as the page.

import type { Failure, Progress, Route } from '../../generated/protocol'
import { call } from '../page/engine'
import { perSession } from '../page/store'

export interface Exchange {
  question: string
  answer: string
  route?: Route
}

export interface Thread {
  answered: Exchange[]
  asking?: Exchange & { controller: AbortController }
  /** The next question. One that fails or is stopped comes back here. */
  typed: string
  failure?: Failure
}

export const threadOf = perSession<Thread>({ answered: [], typed: '' })

export function update(session: string, change: Partial<Thread>): void {
  const store = threadOf(session)
  store.set({ ...store.get(), ...change })
}

export async function ask(session: string, question: string): Promise<void> {
  const { answered } = threadOf(session).get()
  const controller = new AbortController()
  let asking: NonNullable<Thread['asking']> = { question, answer: '', controller }
  const onItem = (progress: Progress): void => {
    asking =
      'text' in progress
        ? { ...asking, answer: asking.answer + progress.text }
        : { ...asking, answer: '', route: progress.attempt }
    update(session, { asking })
  }
  update(session, { asking, failure: undefined })
  const earlier = answered.map(({ question, answer }) => ({ question, answer }))
  const { signal } = controller
  const { result, failure } = await call('btw/ask', { session, question, earlier }, { signal, onItem })
  if (signal.aborted) return
  if (failure) withdraw(session, failure)
  else update(session, { asking: undefined, answered: [...answered, { ...asking, answer: result.text }] })
}

export function withdraw(session: string, failure?: Failure): void {
  const { asking, typed } = threadOf(session).get()
  if (!asking) return
  asking.controller.abort()
  update(session, { asking: undefined, failure, typed: [asking.question, typed].filter(Boolean).join('\n') })
}

export function startOver(session: string): void {
  withdraw(session)
  update(session, { answered: [], failure: undefined })
}
