// What was inferred about the user, for them to correct or remove.

import { Button, IconEditOutlineRegular, IconTrashOutlineRegular, Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { Inference } from '../../generated/protocol'
import { useSay } from '../page/language'
import { IconButton, TextArea } from '../ui/controls'
import { SHARED } from '../ui/strings'
import { act, useCurrent } from './live'
import { STRINGS } from './strings'

export function Overview(): ReactNode {
  const [{ value: inferences }, say] = [useCurrent('explain/inferences', {}), useSay()]
  if (!inferences) return null
  return (
    <section>
      <h2>
        {say(STRINGS.overview)} <Tag>{say(STRINGS.inferred)}</Tag>
      </h2>
      {inferences.length === 0 && <p className="sotto-muted">{say(STRINGS.nothingInferred)}</p>}
      {inferences.map((inference) => (
        <Item key={inference.id} {...inference} />
      ))}
    </section>
  )
}

function Item({ id, about, text, stated }: Inference): ReactNode {
  const [[edited, setEdited], say] = [useState<string>(), useSay()]
  const correct = (text: string) => () => void act('explain/correct', { id, text })
  return (
    <div className="sotto-explain-inference">
      <h4>
        {say(about)} {stated && <Tag tone="info">{say(STRINGS.stated)}</Tag>}
      </h4>
      {edited === undefined ? (
        <>
          <div className="sotto-prose">{say(text)}</div>
          <IconButton label={STRINGS.correct} onClick={() => setEdited(say(text))}>
            <IconEditOutlineRegular size={14} />
          </IconButton>
          <IconButton label={STRINGS.remove} onClick={correct('')}>
            <IconTrashOutlineRegular size={14} />
          </IconButton>
        </>
      ) : (
        <>
          <TextArea autoFocus aria-label={say(about)} value={edited} onChange={setEdited} onEnter={correct(edited)} />
          <Button size="sm" onClick={() => setEdited(undefined)}>
            {say(SHARED.cancel)}
          </Button>
          <Button size="sm" variant="primary" onClick={correct(edited)}>
            {say(STRINGS.save)}
          </Button>
        </>
      )}
    </div>
  )
}
