declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ComponentType, ReactNode } from 'react'

  export const DisclosureRow: ComponentType<{
    icon: ReactNode
    title: string
    open: boolean
    expandable: boolean
    onToggle(): void
    running?: boolean
    expandOnRowClick?: boolean
    collapsedContent?: ReactNode
    titleClassName?: string
    children?: ReactNode
  }>
}
