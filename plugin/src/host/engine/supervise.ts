// Keeps one engine running beside the host.

import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process'
import type { Duplex, Readable, Writable } from 'node:stream'
import { type Handlers, serve } from '../rpc'
import type { Engine } from './client'
import type { EngineCommand } from './command'
import { acceptTermination, terminate } from './termination'

const RESTART_MS = 100
const FAILED_STARTS = 5

/**
 * Returns the function that stops it. An engine that has served, or that someone killed, is replaced however often
 * that happens. `giveUp` is called only when none can start, since nobody could then reach the host or stop its turns.
 */
export function superviseEngine(
  { executable, env }: EngineCommand,
  handlers: Handlers,
  client: Engine,
  giveUp: () => void,
): () => void {
  let child: ChildProcess | undefined
  let restart: NodeJS.Timeout | undefined
  let stopped = false
  let failures = 0

  function start(): void {
    let served = false
    // The engine asks for this once its socket is open.
    const watch: Handlers['host/watch'] = (params, call) => {
      served = true
      return handlers['host/watch'](params, call)
    }
    const ended = (why: unknown): void => {
      if (stopped) return
      failures = served || why === 'SIGKILL' ? 0 : failures + 1
      console.error(`sotto: the engine ended (${why})`)
      if (failures < FAILED_STARTS) restart = setTimeout(start, (failures + 1) * RESTART_MS)
      else {
        client.giveUp()
        giveUp()
      }
    }
    try {
      // On Windows only an overlapped pipe can be read and written at once.
      const stdio: StdioOptions = ['pipe', 'pipe', 'inherit', 'overlapped']
      const engine = spawn(executable, ['engine'], { env, stdio, windowsHide: true })
      child = engine
      engine.on('error', (error) => console.error(`sotto: ${error.message}`))
      engine.on('close', (code, signal) => ended(signal ?? code))
      const calls = (engine.stdio[3] as Duplex).on('error', () => {})
      // Calls that were sent while the engine waited for its home would run long after they had been refused.
      const hello: Handlers['host/hello'] = (params, call) => {
        client.attach(calls)
        return handlers['host/hello'](params, call)
      }
      const ours = { 'host/hello': hello, 'host/watch': watch }
      serve(engine.stdout as Readable, engine.stdin as Writable, { ...handlers, ...ours })
    } catch (error) {
      ended(error)
    }
  }

  start()
  const stopAccepting = acceptTermination()
  return () => {
    stopAccepting()
    stopped = true
    client.giveUp()
    clearTimeout(restart)
    if (child) terminate(child)
  }
}
