// Puts annotations in the composer. It never sends them, and never writes over a draft unasked.

import { Button, Modal } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import { appendToDraft, type Composer, overwriteDraft, useComposer } from '../page/composer'
import type { SessionProps } from '../page/dsh'
import { call } from '../page/engine'
import { useSay } from '../page/language'
import { notify } from '../ui/notices'
import { SHARED } from '../ui/strings'
import { currentSession } from './navigation'
import { STRINGS } from './strings'

interface Choice {
  /** As it was when the button was pressed, so that a write to a draft that has changed since is refused. */
  composer: Composer
  text: string
  addition: string
  replacing: boolean
}

export function FillButton(props: SessionProps & { review: string; annotations: string[] }): ReactNode {
  const [{ sessionId, review, annotations }, composer, say] = [props, useComposer(props), useSay()]
  const [choice, setChoice] = useState<Choice>()
  const close = (): void => setChoice(undefined)
  const write = (how: typeof appendToDraft, into: Composer, text: string): void => {
    close()
    if (currentSession() !== sessionId || !how(into, text)) notify(STRINGS.draftChanged, 'error')
  }
  const fill = async (): Promise<void> => {
    const { draft, phase } = composer.input
    if (phase !== 'plain') return notify(STRINGS.composerBusy, 'error')
    const { result, failure } = await call('review/feedback', { review, annotations, draft })
    if (failure) notify(failure.message, 'error')
    else if (result.addition === null) notify(STRINGS.alreadyInDraft)
    else if (!draft.trim()) write(overwriteDraft, composer, result.text)
    else setChoice({ composer, text: result.text, addition: result.addition, replacing: false })
  }
  const buttons = choice && (
    <>
      <Button variant="outline" onClick={close}>
        {say(SHARED.cancel)}
      </Button>
      {choice.replacing ? (
        <Button
          key="confirm"
          variant="primary"
          onClick={({ detail }) => detail < 2 && write(overwriteDraft, choice.composer, choice.text)}
        >
          {say(STRINGS.replaceIt)}
        </Button>
      ) : (
        <>
          <Button variant="outline" onClick={() => setChoice({ ...choice, replacing: true })}>
            {say(STRINGS.replace)}
          </Button>
          <Button variant="primary" onClick={() => write(appendToDraft, choice.composer, choice.addition)}>
            {say(STRINGS.append)}
          </Button>
        </>
      )}
    </>
  )
  return (
    <>
      <Button size="sm" variant="outline" disabled={annotations.length === 0} onClick={() => void fill()}>
        {say(STRINGS.fill)}
      </Button>
      <Modal
        open={choice !== undefined}
        onClose={close}
        closeLabel={say(SHARED.close)}
        title={say(choice?.replacing ? STRINGS.askReplace : STRINGS.draftNotEmpty)}
        description={say(choice?.replacing ? STRINGS.aboutReplace : STRINGS.aboutAppend)}
        footer={buttons}
      />
    </>
  )
}
