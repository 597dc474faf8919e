// Bundles the plugin. Cargo runs a copy of this file beside a fresh node_modules, so a build never writes to the checkout.
import { writeFile } from 'node:fs/promises'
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

// DSH's page loads a plugin as one classic script, and lends it React and its own components.
async function bundleClient() {
  const { outputFiles } = await build({
    entryPoints: ['client/index.tsx'],
    absWorkingDir: source,
    outdir: out,
    write: false,
    format: 'cjs',
    bundle: true,
    minify: true,
    charset: 'utf8',
    jsx: 'automatic',
    target: ['es2022', 'chrome111', 'safari16.4', 'firefox113'],
    external: ['react', 'react-dom', '@deepseek-ai/*'],
  })
  const text = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text
  const body = `const module={},STYLES=${JSON.stringify(text('.css'))};${text('.js')};return module.exports`
  // A script that throws as it loads would replace the whole page with an error.
  const guarded = `try{${body}}catch(error){console.error('sotto: off in this page',error);return{apply(){}}}`
  const script = `window.__ModuleLoader__.load({id:'dsh-sotto',factory(require){${guarded}}})\n`
  await writeFile(join(out, 'client.js'), script)
}

await Promise.all([
  bundleClient(),
  bundle('host/index.ts', 'index.js', 'esm'),
  bundle('resolve-fix.ts', 'resolve-fix.cjs', 'cjs'),
])
