import type { ReactNode } from 'react'

export function BulbIcon({ size }: { size: number }): ReactNode {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 16 16"
      fill="none"
      stroke="currentColor"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      <path d="M5.6 11.9V10.4a4.8 4.8 0 1 1 4.8 0v1.5ZM6.3 14.4h3.4M8 11.9V7.4" />
    </svg>
  )
}
