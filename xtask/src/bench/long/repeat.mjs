// A host plugin that makes long sessions quickly. When a turn whose prompt ends in `REPEAT n` is over, it stores the
// session `long-n`, in which that turn recurs until there are n. Running so many would take quadratic time.

import { writeFileSync } from 'node:fs'

export function apply(ctx) {
  ctx.on('session/event', (session, event) => event.type === 'turn/end' && setTimeout(repeat, 0, ctx, session), {
    global: true,
  })
}

async function repeat(ctx, session) {
  const events = session.snapshotEvents()
  const start = events.findLastIndex(({ type }) => type === 'turn/start')
  const first = events.slice(0, events.findIndex(({ type }) => type === 'turn/end') + 1)
  const model = events.slice(start).filter(({ type }) => /^(turn|step|tool|user|assistant)\//.test(type))
  const turns = Number(JSON.stringify(model).match(/REPEAT (\d+)/)?.[1] ?? 0)
  if (turns === 0) return
  const { callId } = model.find(({ type }) => type === 'tool/call').data

  const log = [...first]
  for (let turn = 2; turn <= turns; turn++) {
    const seqs = new Map(model.map(({ seq }, index) => [seq, log.length + index]))
    const renumber = (key, value) => {
      if (key === 'turn') return turn
      if (key === 'seq') return seqs.get(value)
      if (key === 'sourceEventSeqs') return value.map((seq) => seqs.get(seq))
      if (typeof value !== 'string') return value
      if (value === callId || key === 'id' || key === 'rpcId') return `${value}-${turn}`
      return value.replace(/REPEAT \d+/, '').replace('TOOL-DONE', `DONE-${turn}.`)
    }
    log.push(...JSON.parse(JSON.stringify(model), renumber))
  }
  const id = `long-${turns}`
  const stored = await ctx.get('sessionPersistence').create({ ...session.header, id })
  await stored.append(log)
  await stored.flush()
  await stored.close()
  writeFileSync(new URL(id, import.meta.url), '')
}
