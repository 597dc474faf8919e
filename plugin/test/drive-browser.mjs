// Opens DSH's page in Chromium and takes steps in it: `click:TEXT`, `see:TEXT` or `gone:TEXT`. Prints each when done.
import { chromium } from 'playwright-core'

const [executablePath, address, ...steps] = process.argv.slice(2)
const browser = await chromium.launch({ executablePath })
const page = await browser.newPage({ locale: 'en-US' })
try {
  // A machine with no network would otherwise leave the page at "Disconnected".
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { get: () => true }))
  await page.goto(address)
  for (const step of steps) {
    const [verb, text] = step.split(/:(.*)/)
    const target = page.getByText(text, { exact: true }).first()
    await (verb === 'click' ? target.click() : target.waitFor({ state: verb === 'see' ? 'visible' : 'hidden' }))
    console.log(step)
  }
} catch (error) {
  console.error(await page.locator('body').innerText())
  throw error
} finally {
  await browser.close()
}
