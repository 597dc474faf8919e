// Agent presets: the tools and prompt that a session is composed of.

import type { Context } from '../dsh'
import { CodedError, need, wake } from '../services'
import type { ControlHandlers } from '.'

declare module '../dsh' {
  interface Projections {
    turnOutline?: unknown[]
  }
}

export function presetHandlers(ctx: Context): ControlHandlers<'preset'> {
  const service = () => need(ctx, 'agentPresets')
  return {
    'host/controls/preset/list': async ({ session }, { signal }) => {
      if (session !== null) {
        const projections = await need(ctx, 'sessionController').projections({ sessionId: session }, signal)
        if (projections?.values.turnOutline?.length) throw new CodedError('agent-preset/locked', session)
      }
      const { presets } = await service().remoteExportList()
      return presets.map(({ id, description = null, broken = null }) => ({ id, description, broken }))
    },

    'host/controls/preset/choose': async ({ session, id }) => {
      const agent = await wake(ctx, session)
      await service().select(agent, id)
      await ctx.get('sessions')?.flush(agent.session)
      return null
    },
  }
}
