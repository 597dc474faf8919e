// What the engine's index of sessions is made from, and renaming and archiving.

import type { HeldSession } from '../../generated/protocol'
import type { Context, Session } from '../dsh'
import { type Handlers, type Method, untilAborted } from '../rpc'
import { need } from '../services'
import { type Header, toOrigin, toPage } from './page'
import { ownTokens } from './tokens'

declare module '../dsh' {
  interface Services {
    sessionPersistence: {
      readonly root?: string
      list(options: { signal: AbortSignal }): Promise<{ header: Header; revision: string }[]>
      stat(sessionId: string, options: { signal: AbortSignal }): Promise<object | undefined>
    }
    workspaceRegistry: WorkspaceRegistry
  }
  interface WorkspaceRegistry {
    readonly archivedSessionIds: string[]
    archiveSession(sessionId: string): Promise<void>
  }
  interface SessionController {
    rename(request: { sessionId: string; title: string }): Promise<{ title: string }>
  }
  interface Session {
    readonly seq: number
  }
}

export function libraryHandlers(ctx: Context): Handlers<Extract<Method, `host/library/${string}`>> {
  const agents = () => need(ctx, 'agents').list()

  return {
    'host/library/held': () => ({
      sessions: agents().map(({ session }) => toHeld(session)),
      root: need(ctx, 'sessionPersistence').root ?? null,
    }),

    'host/library/watch': async (_, { emit, signal }) => {
      const unsubscribe = ctx.on(
        'session/event',
        (session, { type }) => {
          if (type === 'turn/end' || type === 'session/title') emit(toHeld(session))
        },
        { global: true },
      )
      await untilAborted(signal)
      unsubscribe()
      return null
    },

    'host/library/stored': async (_, { signal }) => {
      const stored = await need(ctx, 'sessionPersistence').list({ signal })
      return stored.map(({ header, revision }) => ({ origin: toOrigin(header), revision }))
    },

    'host/library/read': async ({ session, from, withText }, { signal }) => {
      const log = await need(ctx, 'sessionController').inspect(session, signal)
      const page = toPage(log.meta as Header, log.events.slice(from), withText)
      return page.next === null ? { ...page, tokens: ownTokens(ctx, session, log) } : page
    },

    'host/library/has': async ({ session }, { signal }) =>
      (await need(ctx, 'sessionPersistence').stat(session, { signal })) !== undefined,

    'host/library/marks': () => ({
      running: agents().flatMap(({ id, status }) => (status === 'running' ? [id] : [])),
      archived: ctx.get('workspaceRegistry')?.archivedSessionIds ?? [],
    }),

    'host/library/rename': async ({ session, title }) => {
      const saved = await need(ctx, 'sessionController').rename({ sessionId: session, title })
      const sessions = need(ctx, 'sessions')
      const awake = sessions.get(session)
      if (awake) await sessions.flush(awake)
      return saved.title
    },

    'host/library/archive': async ({ session }) => {
      await need(ctx, 'workspaceRegistry').archiveSession(session)
      return null
    },
  }
}

function toHeld(session: Session): HeldSession {
  return { origin: toOrigin(session.header as Header), length: session.seq }
}
