import type { Context } from '../dsh'
import type { Engine } from '../engine/client'
import type { Handlers } from '../rpc'
import { need } from '../services'

export function compatHandlers(ctx: Context, _engine: Engine): Handlers<'host/compat/catalog'> {
  return {
    'host/compat/catalog': async () => {
      const { groups }: { groups: Group[] } = await need(ctx, 'sessionController').modelCatalog()
      return groups.map((group) => ({ ...named(group), models: group.models.map(named) }))
    },
  }
}

interface Entry {
  id: string
  name?: string
}

type Group = Entry & { models: Entry[] }

const named = ({ id, name = id }: Entry): Required<Entry> => ({ id, name })
