// A client that has lost its connection sends its prompt again. The host knows a repeat by its inbox and its log, but
// while a turn is starting, its prompt is in neither.

import type { Agent } from './dsh'

/** Whether the host took each prompt. */
const taken = new WeakMap<Agent, Map<string, Promise<boolean>>>()

export async function sendOnce(agent: Agent, requestId: string, send: () => Promise<unknown>): Promise<void> {
  const prompts = taken.get(agent) ?? new Map<string, Promise<boolean>>()
  const sent = Promise.resolve(prompts.get(requestId)).then(async (wasTaken) => {
    if (!wasTaken || agent.status !== 'running') await send()
    return true
  })
  prompts.set(
    requestId,
    sent.catch(() => false),
  )
  taken.set(agent, prompts)
  await sent
}
