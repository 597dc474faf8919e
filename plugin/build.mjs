// Bundles the plugin. Cargo runs a copy of this file beside a fresh node_modules, so a build never writes to the checkout.
import { join } from 'node:path'
import { build } from 'esbuild'

const [source, out] = process.argv.slice(2)
const bundle = (entry, outfile, format) =>
  build({
    entryPoints: [entry],
    absWorkingDir: source,
    outfile: join(out, outfile),
    format,
    bundle: true,
    platform: 'node',
    target: 'node22',
  })

await Promise.all([bundle('host/index.ts', 'index.js', 'esm'), bundle('resolve-fix.ts', 'resolve-fix.cjs', 'cjs')])
