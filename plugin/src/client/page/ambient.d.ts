// What the page and the bundler provide.

declare module '*.css'

/** Every imported style sheet, as one. */
declare const STYLES: string

declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ButtonHTMLAttributes, ComponentType, InputHTMLAttributes, ReactElement, ReactNode, Ref } from 'react'

  export const Button: ComponentType<
    ButtonHTMLAttributes<HTMLButtonElement> & {
      variant?: 'ghost' | 'primary' | 'outline' | 'toolbar'
      size?: 'sm' | 'md'
      icon?: ReactNode
      ref?: Ref<HTMLButtonElement>
    }
  >
  export const Input: ComponentType<
    InputHTMLAttributes<HTMLInputElement> & { icon?: ReactNode; ref?: Ref<HTMLInputElement> }
  >
  export const Switch: ComponentType<{
    checked: boolean
    onChange(checked: boolean): void
    label: string
    disabled?: boolean
  }>
  export const Checkbox: typeof Switch
  export const SegmentedControl: <T extends string>(props: {
    id: string
    label: string
    value: T
    options: { value: T; label: string }[]
    onChange(value: NoInfer<T>): void
  }) => ReactElement
  export const Modal: ComponentType<{
    open: boolean
    onClose(): void
    title: string
    closeLabel: string
    description?: string
    footer?: ReactNode
    className?: string
    children?: ReactNode
  }>
  export const Menu: ComponentType<{
    open: boolean
    anchor: ReactNode
    items: { id: string; label: ReactNode; icon?: ReactNode; disabled?: boolean; danger?: boolean }[]
    selectedId?: string
    onSelect(id: string): void
    onClose(): void
    align?: 'start' | 'end'
    side?: 'top' | 'bottom'
    portal?: boolean
    getAnchorRect?(): DOMRect | null
  }>
  export const Tooltip: ComponentType<{
    label: string
    side?: 'top' | 'right' | 'bottom'
    delayMs?: number
    maxWidth?: number
    portal?: boolean
    children: ReactElement
  }>
  export const Toast: ComponentType<{
    text: string
    icon?: ReactNode
    tone?: 'success'
    holdMs?: number
    onDone(): void
  }>
  export const Tag: ComponentType<{
    tone?: 'outline' | 'neutral' | 'quiet' | 'solid' | 'info' | 'success' | 'warning' | 'danger'
    children: ReactNode
  }>
  export const StateDot: ComponentType<{ state: 'ongoing' | 'done' | 'warning' | 'error' | 'idle'; size?: number }>
  export const TextShimmer: ComponentType<{ active?: boolean; children: string }>
  export const MarkdownText: ComponentType<{
    text: string
    streaming?: boolean
    labels: object
    variant?: 'body' | 'compact'
  }>
  export const DiffBlock: ComponentType<{
    diffs: { path: string; oldText: string | null; newText: string }[]
    labels: object
    maxLines?: number
  }>
  export function writeClipboard(text: string): Promise<boolean>

  export type Icon = ComponentType<{ size?: number; className?: string }>
  export const IconArchiveOutlineRegular: Icon
  export const IconBranchOutlineRegular: Icon
  export const IconCheckOutlineRegular: Icon
  export const IconChecklistOutlineRegular: Icon
  export const IconChevronDownOutlineRegular: Icon
  export const IconChevronLeftOutlineRegular: Icon
  export const IconChevronRightOutlineRegular: Icon
  export const IconChevronUpOutlineRegular: Icon
  export const IconClockOutlineRegular: Icon
  export const IconCloseOutlineRegular: Icon
  export const IconCompareSplitOutlineRegular: Icon
  export const IconCopyOutlineRegular: Icon
  export const IconDownloadOutlineRegular: Icon
  export const IconEditOutlineRegular: Icon
  export const IconEllipsisOutlineRegular: Icon
  export const IconEnhanceOutlineRegular: Icon
  export const IconGaugeOutlineRegular: Icon
  export const IconInfoOutlineRegular: Icon
  export const IconInspectOutlineRegular: Icon
  export const IconLightOutlineRegular: Icon
  export const IconListPenOutlineRegular: Icon
  export const IconLoadingOutlineRegular: Icon
  export const IconQuestionOutlineRegular: Icon
  export const IconRefreshOutlineRegular: Icon
  export const IconRightUpOutlineRegular: Icon
  export const IconSearchOutlineRegular: Icon
  export const IconSendOutlineRegular: Icon
  export const IconShieldOutlineRegular: Icon
  export const IconSkillOutlineRegular: Icon
  export const IconThinkOutlineRegular: Icon
  export const IconTrashOutlineRegular: Icon
  export const IconWarningOutlineRegular: Icon
  export const IconSparkleRegular: Icon
  export const IconStopFillRegular: Icon
}
