// The host's permission presets, with what each really allows. Its own command switches between them.

import type { Reach } from '../../generated/protocol'
import type { Context } from '../dsh'
import { need } from '../services'
import type { ControlHandlers } from '.'

/** Any other sandbox mode counts as no sandbox, so that a new one is confirmed rather than trusted. */
const CONFINED: Record<string, Reach> = { 'read-only': 'nothing', 'workspace-write': 'workspace' }

export function permissionHandlers(ctx: Context): ControlHandlers<'permission'> {
  return {
    'host/controls/permission/list': () => {
      const permissions = need(ctx, 'permissionPresets')
      return permissions.catalog().options.map(({ value, description = null }) => {
        const { sandbox, approval } = permissions.resolve(value)
        return { id: value, description, reach: CONFINED[sandbox] ?? 'everything', asks: approval === 'ask' }
      })
    },
  }
}
