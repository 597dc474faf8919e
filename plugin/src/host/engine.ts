// Keeps one engine running beside the host.

import { type ChildProcess, spawn } from 'node:child_process'
import { type Handlers, serve } from './rpc'

/** An engine that ends sooner than this after its start is failing, not unlucky. */
const HEALTHY_MS = 5_000
const QUICK_FAILURES = 5

/** Returns the function that stops it. `giveUp` is called if it will not stay up. */
export function superviseEngine(executable: string, handlers: Handlers, giveUp: () => void): () => void {
  let child: ChildProcess | undefined
  let restart: NodeJS.Timeout | undefined
  let stopped = false
  let failures = 0

  function start(): void {
    const startedAt = Date.now()
    const ended = (why: unknown): void => {
      if (stopped) return
      failures = Date.now() - startedAt < HEALTHY_MS ? failures + 1 : 0
      console.error(`sotto: the engine ended (${why})`)
      if (failures < QUICK_FAILURES) restart = setTimeout(start, failures * 100)
      else giveUp()
    }
    try {
      const engine = spawn(executable, ['engine'], { stdio: ['pipe', 'pipe', 'inherit'] })
      child = engine
      engine.on('error', (error) => console.error(`sotto: ${error.message}`))
      engine.on('close', (code, signal) => ended(signal ?? code))
      serve(engine.stdout, engine.stdin, handlers)
    } catch (error) {
      ended(error)
    }
  }

  start()
  return () => {
    stopped = true
    clearTimeout(restart)
    child?.kill('SIGTERM')
  }
}
