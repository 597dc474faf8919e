// A host plugin for the baseline. It reads a prompt from a socket and answers with the default model's reply, at the
// effort that Sotto's features ask for. Each is one line of JSON.

import { createServer } from 'node:net'
import { createInterface } from 'node:readline'

export const inject = ['llm', 'agentDefaultModel']

export function apply(ctx, { socket }) {
  const server = createServer((client) => {
    const lines = createInterface({ input: client }).on('error', () => {})
    lines.once('line', async (line) => client.end(`${JSON.stringify(await answer(ctx, line))}\n`))
  })
  server.listen(socket).unref()
  ctx.effect(() => () => server.close())
}

async function answer(ctx, line) {
  const result = { text: '', tokens: { input: 0, output: 0 } }
  try {
    const { provider, model } = ctx.agentDefaultModel.currentSelection()
    const { reasoning, defaultMaxTokens } = await ctx.llm.resolveModelInfo(provider, model)
    const stream = ctx.llm.stream({
      provider,
      model,
      ...(reasoning?.efforts.some(({ id }) => id === 'low') && { reasoningEffort: 'low' }),
      maxTokens: Math.min(16_384, defaultMaxTokens ?? Infinity),
      messages: [{ role: 'user', content: [{ type: 'text', text: JSON.parse(line) }] }],
      signal: AbortSignal.timeout(180_000),
    })
    for await (const { type, text, usage, reason } of stream) {
      if (type === 'text-delta') result.text += text
      if (type === 'finish' && reason.kind !== 'stop') result.failure = reason.failure?.code ?? reason.kind
      if (type === 'usage') {
        const input = usage.inputTokens + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0)
        result.tokens = { input, output: usage.outputTokens }
      }
    }
  } catch (error) {
    result.failure = String(error)
  }
  return result
}
