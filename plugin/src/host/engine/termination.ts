// SIGTERM, which Windows lacks. There a byte is written to a pipe named after the process, as the engine also does.

import type { ChildProcess } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'

const HAS_SIGNALS = process.platform !== 'win32'

/** Asks the child to end in good order. One that does not listen yet just ends. */
export function terminate(child: ChildProcess): void {
  try {
    if (HAS_SIGNALS) child.kill('SIGTERM')
    else writeFileSync(pipeOf(child.pid), '\0', { flag: 'r+' })
  } catch {
    child.kill()
  }
}

/** Lets `sotto host stop` ask the same of a host that Sotto started. Returns the function that ends this. */
export function acceptTermination(): () => void {
  if (HAS_SIGNALS || !process.env.SOTTO_MANAGED) return () => {}
  // Any user may connect to such a pipe, but only its owner may write.
  const server = createServer((asker) => asker.on('error', () => {}).once('data', () => process.emit('SIGTERM')))
  server.on('error', (error) => console.error(`sotto: ${error.message}`))
  server.listen(pipeOf(process.pid)).unref()
  return () => server.close()
}

function pipeOf(pid: number | undefined): string {
  return `\\\\.\\pipe\\sotto-terminate-${pid}`
}
