// Small parts that every feature draws the same way.

import { Button, IconCloseOutlineRegular, Tooltip } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ButtonHTMLAttributes, KeyboardEvent, ReactNode, Ref, TextareaHTMLAttributes } from 'react'
import type { Failure, Route } from '../../generated/protocol'
import { type Text, useSay } from '../page/language'
import { SHARED } from './strings'

/** For a toolbar or a row of message actions. */
export function IconButton({ label, ...button }: { label: Text } & ButtonHTMLAttributes<HTMLButtonElement>): ReactNode {
  const say = useSay()
  return (
    <Tooltip label={say(label)} side="top" delayMs={400} portal>
      <button type="button" className="sotto-icon-button" aria-label={say(label)} {...button} />
    </Tooltip>
  )
}

interface CardProps {
  icon: ReactNode
  title: Text
  /** The model that answered. */
  route?: Route | null
  /** Beside the close button. */
  actions?: ReactNode
  /** Also called by Esc inside the card. */
  onClose(): void
  closeLabel?: Text
  footer?: ReactNode
  children?: ReactNode
}

/** A side conversation above the composer, for the slot `conversation.input.dock`. Its body scrolls. */
export function DockCard({ icon, title, route, actions, onClose, closeLabel, footer, children }: CardProps): ReactNode {
  const say = useSay()
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || isComposing(event)) return
    event.stopPropagation()
    onClose()
  }
  return (
    <section className="sotto-card" aria-label={say(title)} onKeyDown={onKeyDown}>
      <header>
        <span className="sotto-card-icon">{icon}</span>
        <h2>{say(title)}</h2>
        <span className="sotto-card-route">{route && `${route.provider}/${route.model}`}</span>
        {actions}
        <IconButton label={closeLabel ?? SHARED.close} onClick={onClose}>
          <IconCloseOutlineRegular size={14} />
        </IconButton>
      </header>
      {children && <div className="sotto-card-body">{children}</div>}
      {footer && <footer>{footer}</footer>}
    </section>
  )
}

interface TextAreaProps extends Omit<TextareaHTMLAttributes<HTMLTextAreaElement>, 'onChange'> {
  value: string
  onChange(text: string): void
  /** Called by Enter, while Shift+Enter adds a line. Without it Enter adds one. */
  onEnter?(): void
  areaRef?: Ref<HTMLTextAreaElement>
}

/** Grows with its text. */
export function TextArea({ onChange, onEnter, areaRef, onKeyDown, ...area }: TextAreaProps): ReactNode {
  const keyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    onKeyDown?.(event)
    if (!onEnter || event.key !== 'Enter' || event.shiftKey || isComposing(event)) return
    event.preventDefault()
    onEnter()
  }
  return (
    <div className="sotto-text-area" data-text={area.value}>
      <textarea
        rows={1}
        ref={areaRef}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={keyDown}
        {...area}
      />
    </div>
  )
}

/** A key that an input method is using. Safari reports the Enter that ends a composition only by its code. */
export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === 229
}

export function FailureNote({ failure, onRetry }: { failure: Pick<Failure, 'message'>; onRetry?(): void }): ReactNode {
  const say = useSay()
  return (
    <div className="sotto-failure" role="alert">
      <span>{say(failure.message)}</span>
      {onRetry && (
        <Button size="sm" variant="outline" onClick={onRetry}>
          {say(SHARED.retry)}
        </Button>
      )}
    </div>
  )
}
