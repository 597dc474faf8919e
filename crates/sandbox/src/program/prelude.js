// Sets up a program's globals, runs it, and resolves to the text of what it returned.
async (code, query, print, refuseValue) => {
  const show = (value) => {
    const isPlain = typeof value !== 'object' || value instanceof Error
    return (isPlain ? String(value) : JSON.stringify(value)).toWellFormed()
  }
  const log = (...values) => print(values.map(show).join(' '))
  const isProbe = (name) => typeof name !== 'string' || name === 'then' || name === 'toJSON'
  globalThis.console = { log, info: log, warn: log, error: log, debug: log }
  globalThis.tools = new Proxy({}, {
    get: (_, name) => (isProbe(name) ? undefined : async (args = {}) => query(name, JSON.stringify(args))),
  })
  const value = await (async () => {}).constructor(code)()
  try {
    return value === undefined ? '' : show(value)
  } catch {
    refuseValue()
  }
}
