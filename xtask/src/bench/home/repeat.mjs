// A host plugin that stores sessions quickly, since running their turns would take quadratic time. When a turn whose
// prompt has `REPEAT` is over, it stores those of `plan.json`: that turn again and again, with other replies and tool
// output. It counts them in `stored`.

import { readFileSync, writeFileSync } from 'node:fs'

const AT_ONCE = 20

export function apply(ctx) {
  ctx.on('session/event', (session, event) => event.type === 'turn/end' && setTimeout(repeat, 0, ctx, session), {
    global: true,
  })
}

async function repeat(ctx, session) {
  const events = session.snapshotEvents()
  const start = events.findLastIndex(({ type }) => type === 'turn/start')
  const model = events.slice(start).filter(({ type }) => /^(turn|step|tool|user|assistant)\//.test(type))
  if (!JSON.stringify(model).includes('REPEAT')) return
  const first = events.slice(0, events.findIndex(({ type }) => type === 'turn/end') + 1)
  const { callId } = model.find(({ type }) => type === 'tool/call').data
  const { sessions, replies, outputs } = JSON.parse(readFileSync(new URL('plan.json', import.meta.url), 'utf8'))

  let taken = 0
  async function store({ id, turns, ending }) {
    const log = [...first]
    for (let turn = 2; turn <= turns; turn++) {
      const seqs = new Map(model.map(({ seq }, index) => [seq, log.length + index]))
      const reply = replies[++taken % replies.length] + (turn === turns ? ending : '')
      const renumber = (key, value) => {
        if (key === 'turn') return turn
        if (key === 'seq') return seqs.get(value)
        if (key === 'sourceEventSeqs') return value.map((seq) => seqs.get(seq))
        if (typeof value !== 'string') return value
        if (value === callId || key === 'id' || key === 'rpcId') return `${value}-${id}-${turn}`
        if (value.includes('REPEAT')) return `Go on with step ${turn}`
        return value.replace('TOOL-DONE', reply).replace('OUTPUT', outputs[taken % outputs.length])
      }
      log.push(...JSON.parse(JSON.stringify(model), renumber))
    }
    const stored = await ctx.get('sessionPersistence').create({ ...session.header, id })
    await stored.append(log)
    await stored.flush()
    await stored.close()
  }
  for (let done = 0; done < sessions.length; ) {
    const batch = sessions.slice(done, done + AT_ONCE)
    await Promise.all(batch.map(store))
    done += batch.length
    writeFileSync(new URL('stored', import.meta.url), String(done))
  }
}
