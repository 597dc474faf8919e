// Names that another plugin may have too. Ours are claimed last, and yield.

import type { Context } from './dsh'
import { need } from './services'

const yielded = new Set<string>()
let settled: Promise<unknown> = Promise.resolve()

/** Calls `register` once every other plugin has loaded. If it throws, the user is told that `name` is another's. */
export function claim(ctx: Context, name: string, register: () => () => void): void {
  ctx.effect(() => {
    let ended = false
    let release: (() => void) | undefined
    const attempt = async (): Promise<void> => {
      await need(ctx, 'loader').await()
      if (ended) return
      release = register()
      yielded.delete(name)
    }
    const claimed = attempt().catch((error: unknown) => {
      yielded.add(name)
      console.error(`sotto: ${name} is left to another plugin (${error})`)
    })
    settled = Promise.all([settled, claimed])
    return () => {
      ended = true
      release?.()
    }
  })
}

/** Resolves when every claim so far has been made. */
export async function yieldedNames(): Promise<string[]> {
  await settled
  return [...yielded]
}
