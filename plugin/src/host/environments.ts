// Runs each session's shell commands in the environment of the terminal that prompted it.

import type { Context, SpawnSpec } from './dsh'
import { rootOf } from './services'

export class Environments {
  readonly #bySession = new Map<string, Record<string, string>>()
  readonly #wrapped = new WeakSet<object>()

  constructor(private readonly ctx: Context) {}

  set(sessionId: string, environment: Record<string, string>): void {
    this.#bySession.set(sessionId, environment)
    this.#wrapSpawning()
  }

  // The host's own hook accepts only `DSH_*` names, so `PATH` has to go in where processes are started.
  #wrapSpawning(): void {
    const service = this.ctx.get('subprocess')
    const prototype: typeof service = service && Object.getPrototypeOf(service)
    if (!prototype || this.#wrapped.has(prototype)) return
    this.#wrapped.add(prototype)
    const apply = (spec: SpawnSpec): SpawnSpec => this.#apply(spec)
    for (const method of ['spawn', 'spawnTerminal'] as const) {
      const original = prototype[method]
      this.ctx.effect(() => {
        prototype[method] = function (this: unknown, spec) {
          return original.call(this, apply(spec))
        }
        return () => {
          prototype[method] = original
        }
      })
    }
  }

  #apply(spec: SpawnSpec): SpawnSpec {
    const sessionId = spec.env?.DSH_SESSION_ID
    const environment = sessionId && this.#bySession.get(rootOf(this.ctx, sessionId))
    if (!environment) return spec
    // The host's variables are those of whichever terminal started it. What the host sets per command still wins.
    const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]))
    return { ...spec, env: { ...unset, ...environment, ...spec.env } }
  }
}
