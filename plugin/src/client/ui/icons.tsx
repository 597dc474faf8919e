// The icons that DSH's own set lacks, drawn in its manner.

import type { ReactNode } from 'react'

export const BulbIcon = outline('M5.6 11.9V10.4a4.8 4.8 0 1 1 4.8 0v1.5ZM6.3 14.4h3.4M8 11.9V7.4')
export const StarIcon = outline(
  'M8 1.2C8.5 5.2 10.8 7.5 14.8 8 10.8 8.5 8.5 10.8 8 14.8 7.5 10.8 5.2 8.5 1.2 8 5.2 7.5 7.5 5.2 8 1.2Z',
)

function outline(path: string): (props: { size: number }) => ReactNode {
  return ({ size }) => (
    <svg width={size} height={size} viewBox="0 0 16 16" fill="none" stroke="currentColor" aria-hidden>
      <path d={path} strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  )
}
