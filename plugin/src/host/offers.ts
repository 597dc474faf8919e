// The host's commands and skills, for a session or for one that does not exist yet.

import type { Offer } from '../generated/protocol'
import type { Context } from './dsh'
import type { Handlers } from './rpc'

export function offerHandlers(ctx: Context): Handlers<'host/offers'> {
  return {
    'host/offers': async ({ session, folder }, { signal }) => {
      const agent = session === null ? undefined : ctx.get('agents')?.get(session)
      const borrowed = agent ? undefined : await ctx.get('agentPresets')?.acquireScope()
      try {
        const scope = agent ?? borrowed?.key
        const skills =
          session === null
            ? (await ctx.get('skills')?.list({ cwd: folder, scope }))?.filter((skill) => skill.invocation.userInvocable)
            : (await ctx.get('sessionSkillCatalog')?.list({ sessionId: session }, signal))?.skills
        const commands = (ctx.get('commands')?.list(scope) ?? []).map(({ name, description, input }): Offer => {
          const command = { takesInput: input !== undefined, takesImages: input?.attachments ?? false }
          return { name, description, kind: { command } }
        })
        return [
          ...commands,
          ...(skills ?? []).map(({ name, description }): Offer => ({ name, description, kind: 'skill' })),
        ]
      } finally {
        await borrowed?.[Symbol.asyncDispose]()
      }
    },
  }
}
