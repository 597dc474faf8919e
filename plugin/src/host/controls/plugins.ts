// The host's plugin manager, which runs pnpm in the profile.

import { randomUUID } from 'node:crypto'
import type { PluginChanged, PluginEntry } from '../../generated/protocol'
import type { Context } from '../dsh'
import { CodedError, need } from '../services'
import type { ControlHandlers } from '.'

declare module '../dsh' {
  interface Services {
    pluginManager: {
      listBundles(): Promise<Bundle[]>
      listPlugins(): Promise<{ moduleName: string; enabled: boolean; fiberPhase: string | null }[]>
      installBundle(spec: string, options: { requestId?: string }): Promise<Change>
      cancelInstall(requestId: string): Promise<unknown>
      removeBundle(name: string): Promise<Change>
    }
  }
  interface Events {
    'plugin-manager/install-log': (chunk: { requestId?: string; text: string }) => void
  }
}

interface Bundle {
  name: string
  version?: string
  enabled: boolean
  removable: boolean
  error?: Problem
}

interface Problem {
  code: string
  diagnostic?: string
  incompatible?: unknown
}

interface Change {
  application: 'applied' | 'restart-required' | 'overridden' | 'failed' | 'cancelled'
  target: string
  bundle?: string
  error?: Problem
  warnings?: string[]
  packageResult?: { exitCode: number }
}

export function pluginHandlers(ctx: Context): ControlHandlers<'plugin'> {
  return {
    'host/controls/plugin/list': async () => {
      const manager = need(ctx, 'pluginManager')
      const [bundles, rows] = await Promise.all([manager.listBundles(), manager.listPlugins()])
      const entries = new Map<string, PluginEntry>()
      for (const { name, version = null, enabled, removable, error } of bundles) {
        const problem = error ? describe(error) : null
        if (enabled || removable)
          entries.set(name, { name, version, origin: removable ? 'user' : 'host', enabled, problem })
      }
      for (const { moduleName: name, enabled, fiberPhase } of rows) {
        const entry = entries.get(name) ?? { name, version: null, origin: 'host', enabled, problem: null }
        entry.enabled ||= enabled
        if (fiberPhase === 'failed') entry.problem ??= fiberPhase
        entries.set(name, entry)
      }
      return [...entries.values()]
    },

    'host/controls/plugin/change': async (change, { emit, signal }) => {
      const manager = need(ctx, 'pluginManager')
      // A removal's log carries no id.
      const requestId = 'install' in change ? randomUUID() : undefined
      const unsubscribe = ctx.on(
        'plugin-manager/install-log',
        (chunk) => {
          const line = chunk.text.trim().split('\n').at(-1)
          if (line && chunk.requestId === requestId) emit(line)
        },
        { global: true },
      )
      if (requestId) signal.addEventListener('abort', () => void manager.cancelInstall(requestId).catch(console.error))
      try {
        return toOutcome(
          await ('install' in change
            ? manager.installBundle(change.install, { requestId })
            : manager.removeBundle(change.remove)),
        )
      } finally {
        unsubscribe()
      }
    },
  }
}

function toOutcome({ application, target, bundle, error, warnings = [], packageResult }: Change): PluginChanged {
  if (application === 'failed' || application === 'cancelled') {
    const detail = error ? describe(error) : application
    // The host has a `kind` for this, but does not set it when pnpm cannot be started.
    const noPnpm = packageResult?.exitCode === 127 && detail.includes('spawn pnpm ENOENT')
    throw new CodedError(`plugin/${noPnpm ? 'pnpm-missing' : (error?.code ?? application)}`, detail)
  }
  return { name: bundle ?? target, needsRestart: application === 'restart-required', warnings }
}

function describe({ code, diagnostic, incompatible }: Problem): string {
  return diagnostic || (incompatible ? `${code} ${JSON.stringify(incompatible)}` : code)
}
