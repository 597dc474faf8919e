import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const LOCK_ADDON = /^\/snapshot\/.*\/node-addon-system-[^/]+\/.*\/system\.node$/

export function apply(ctx) {
  // These tuned the host as it started. The programs that it runs should not inherit them.
  for (const name of process.env.SOTTO_TUNING?.split(' ') ?? []) delete process.env[name]
  ctx.effect(unpackLockAddonAlone)
}

// Before the single-file runtime loads a native addon it compares the addon's whole npm scope with a copy on disk.
// For the 17 kB addon that locks sessions that is 80 MB, in the middle of the first turn. The addon needs none of it.
function unpackLockAddonAlone() {
  const { dlopen } = process
  process.dlopen = (module, path, ...rest) => {
    if (LOCK_ADDON.test(path)) {
      try {
        const copy = join(import.meta.dirname, 'system.node')
        rmSync(copy, { force: true })
        writeFileSync(copy, readFileSync(path))
        return dlopen.call(process, module, copy, ...rest)
      } catch {
        // The home may be on a disk that forbids programs; the runtime's own way still works.
      }
    }
    return dlopen.call(process, module, path, ...rest)
  }
  return () => {
    process.dlopen = dlopen
  }
}
