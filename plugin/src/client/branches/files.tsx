// The choice between restoring and keeping files, and the way back from it.

import { Button, IconClockOutlineRegular, Modal, Tag } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import type { ChangedFile } from '../../generated/protocol'
import type { SessionProps } from '../page/dsh'
import { type Text, useSay } from '../page/language'
import { useStore } from '../page/store'
import { DockCard } from '../ui/controls'
import { SHARED } from '../ui/strings'
import { FileDiff } from '../ui/text'
import { undoRestore } from './actions'
import { deciding, restored } from './state'
import { FATES, MARKS, STRINGS } from './strings'

/** So many diffs are open at first. */
const UNFOLDED = 3

export function FilesDialog(): ReactNode {
  const [asked, say] = [useStore(deciding), useSay()]
  if (!asked) return null
  const { title, preview, sends, decide } = asked
  const { irreversible, files, unlisted, foreign, note, restoreNote } = preview
  const footer = (
    <>
      <Button variant="outline" onClick={() => decide('cancel')}>
        {say(sends ? SHARED.cancel : STRINGS.keep)}
      </Button>
      {sends && (
        <Button variant={files.length > 0 ? 'outline' : 'primary'} onClick={() => decide('keep')}>
          {say(note ? STRINGS.keepAndSend : STRINGS.sendAnyway)}
        </Button>
      )}
      {files.length > 0 && (
        <Button variant="primary" onClick={() => decide('restore')}>
          {say(sends ? STRINGS.restoreAndSend : STRINGS.restore)}
        </Button>
      )}
    </>
  )
  return (
    <Modal
      open
      className="sotto-branches-dialog"
      title={say(title)}
      description={say(files.length === 0 ? STRINGS.nothingToRestore : STRINGS.caution(foreign))}
      closeLabel={say(SHARED.close)}
      onClose={() => decide('cancel')}
      footer={footer}
    >
      <div className="sotto-branches-preview">
        {irreversible.length > 0 && (
          <section className="sotto-branches-irreversible">
            <h3>{say(STRINGS.irreversible)}</h3>
            <div className="sotto-prose">{irreversible.map(say).join('\n')}</div>
          </section>
        )}
        {files.length > 0 && (
          <section>
            <h3>{say(STRINGS.restoringWould)}</h3>
            <FileList files={files} unfolded />
            {unlisted > 0 && <p className="sotto-branches-hint">{say(STRINGS.more(unlisted))}</p>}
          </section>
        )}
      </div>
      <Note title={STRINGS.keepingAdds} line={note} />
      <Note title={STRINGS.restoringAdds} line={restoreNote} />
    </Modal>
  )
}

function Note({ title, line }: { title: Text; line: string | null }): ReactNode {
  const say = useSay()
  if (!line) return null
  return (
    <section className="sotto-branches-note">
      <h3>{say(title)}</h3>
      <blockquote className="sotto-prose">{line}</blockquote>
    </section>
  )
}

export function RestoredCard({ sessionId }: SessionProps): ReactNode {
  const [count, say] = [useStore(restored(sessionId)), useSay()]
  if (!count) return null
  const undo = (
    <Button size="sm" variant="outline" onClick={() => undoRestore(sessionId)}>
      {say(STRINGS.undo)}
    </Button>
  )
  const [icon, close] = [<IconClockOutlineRegular key="icon" size={14} />, () => restored(sessionId).set(undefined)]
  return <DockCard icon={icon} title={STRINGS.restored(count)} actions={undo} onClose={close} />
}

export function FileList({ files, unfolded }: { files: ChangedFile[]; unfolded?: boolean }): ReactNode {
  return files.map((file, index) => (
    <File key={`${file.fate} ${file.path}`} file={file} unfolded={Boolean(unfolded) && index < UNFOLDED} />
  ))
}

function File({ file, unfolded }: { file: ChangedFile; unfolded: boolean }): ReactNode {
  const [say, [open, setOpen]] = [useSay(), useState(unfolded)]
  const { path, fate, by, permissions, texts } = file
  return (
    <details className="sotto-branches-file" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span data-fate={fate}>{say(FATES[fate])}</span>
        <code>{path}</code>
        {permissions && <span className="sotto-muted">{permissions}</span>}
        {by !== 'agent' && <Tag tone="warning">{say(MARKS[by])}</Tag>}
      </summary>
      {open && texts && texts.old !== texts.new ? (
        <FileDiff path={path} oldText={fate === 'added' ? null : texts.old} newText={texts.new} />
      ) : (
        <p className="sotto-branches-hint">{say(STRINGS.noDiff)}</p>
      )}
    </details>
  )
}
