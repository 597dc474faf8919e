// Steering the host: models, presets, permissions, jobs and plugins.

import type { Context } from '../dsh'
import type { Handlers, Method } from '../rpc'
import { jobHandlers } from './jobs'
import { modelHandlers } from './models'
import { permissionHandlers } from './permissions'
import { pluginHandlers } from './plugins'
import { presetHandlers } from './presets'

export type ControlHandlers<Name extends string> = Handlers<Extract<Method, `host/controls/${Name}/${string}`>>

export function controlsHandlers(ctx: Context): ControlHandlers<string> {
  return {
    ...modelHandlers(ctx),
    ...presetHandlers(ctx),
    ...permissionHandlers(ctx),
    ...jobHandlers(ctx),
    ...pluginHandlers(ctx),
  }
}
