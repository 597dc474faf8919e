// How the engine is started, in Sotto's own host and in one that has the packed plugin.

import { accessSync, chmodSync, constants, statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Context } from '../dsh'

declare module '../dsh' {
  interface Services {
    dshHomePath: () => string
  }
}

export interface EngineCommand {
  executable: string
  env: NodeJS.ProcessEnv
}

/** Left alone, glibc keeps a heap for each of the engine's threads, each as large as it ever was. */
const SMALL_HEAP = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '131072' }

export function engineCommand(ctx: Context): EngineCommand {
  // With no home named, Sotto would choose one that is safe for its own host, which may not be this one's.
  const home = ctx.get('dshHomePath')?.() ?? (process.env.DSH_HOME?.trim() || '~/.dsh')
  const executable = process.env.SOTTO_ENGINE ?? packedEngine()
  const modified = statSync(executable, { bigint: true, throwIfNoEntry: false })?.mtimeMs.toString()
  const ours = { SOTTO_DSH: undefined, SOTTO_HOST_PID: String(process.pid), SOTTO_ENGINE_MODIFIED: modified }
  return { executable, env: { ...SMALL_HEAP, ...process.env, DSH_HOME: home, ...ours } }
}

function packedEngine(): string {
  const path = fileURLToPath(new URL(process.platform === 'win32' ? 'bin/sotto.exe' : 'bin/sotto', import.meta.url))
  try {
    accessSync(path, constants.X_OK)
  } catch {
    // `pnpm pack` drops the executable bit, so a package that was passed on may lack it.
    chmodSync(path, 0o755)
  }
  return path
}
