// Chromium for the test kit. Each line read is a piece of Playwright script, and each line written its outcome.
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'

const [executablePath, locale, colorScheme] = process.argv.slice(2)
const browser = await chromium.launch({ executablePath })
const context = await browser.newContext({
  locale,
  colorScheme,
  viewport: { width: 1280, height: 860 },
  permissions: ['clipboard-read', 'clipboard-write'],
})
context.setDefaultTimeout(60_000)
// A machine with no network would otherwise leave the page at "Disconnected".
await context.addInitScript(() => Object.defineProperty(navigator, 'onLine', { get: () => true }))

const errors = []
context.on('weberror', (error) => errors.push(String(error.error().stack)))
context.on('console', (message) => {
  if (message.type() === 'error' && /^sotto:|slot entry crashed/.test(message.text())) errors.push(message.text())
})

const page = await context.newPage()
const Script = (async () => {}).constructor
for await (const line of createInterface({ input: process.stdin })) {
  const { script, argument } = JSON.parse(line)
  try {
    const value = await new Script('page', 'argument', 'errors', script)(page, argument, errors)
    console.log(JSON.stringify({ value, errors: errors.splice(0) }))
  } catch (error) {
    const shown = await page
      .locator('body')
      .innerText({ timeout: 5_000 })
      .catch(() => '')
    console.log(JSON.stringify({ errors: [...errors.splice(0), String(error), `The page shows:\n${shown}`] }))
  }
}
await browser.close()
