// The harness's web UI in Chromium. SCREENSHOT=path also saves a picture of the session.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { needs, run } from '../../packages/core/test/support.ts'
import { BOTH, createHome, TASK } from '../support/dsh.ts'
import { startModel } from '../support/model.ts'
import { ROOT } from '../support/paths.ts'

const BROWSER = process.env.CHROMIUM ?? 'chromium'
const bash = (description, command) => ({ name: 'bash', args: { description, command } })
const CALLS = [
  bash('Run the tests', 'python3 -m unittest 2>&1 | tail -3'),
  bash('Run the sums', 'python3 -m unittest -k sum_ 2>&1 | tail -3'),
  bash('Run the parser test', 'python3 -m unittest -k parse 2>&1 | tail -3'),
  bash('Look for leftover debugging', 'grep -rn breakpoint --include=*.py .'),
  bash('Count the rows', 'cat users.csv | wc -l'),
  bash('Migrate the database', './migrate | tail -3'),
]

async function openSession(context) {
  needs(context, BROWSER)
  const home = await createHome(context, BOTH, { profile: 'web' })
  writeFileSync(
    join(home.cwd, 'test_cart.py'),
    `import unittest
class Cart(unittest.TestCase):
    def test_sum_a(self): self.assertEqual(1 + 1, 3)
    def test_sum_b(self): self.assertEqual(2 + 2, 5)
    def test_parse(self): int("x")
`,
  )
  writeFileSync(join(home.cwd, 'migrate'), '#!/bin/sh\nexit 3\n', { mode: 0o755 })
  home.configure([{ insert: [{ id: 'test-workspace', name: join(ROOT, 'tests-e2e/fixtures/workspace.mjs') }] }])
  const model = await startModel({ [TASK]: CALLS })
  onTestFinished(model.close)
  const dsh = home.start(['web', '--no-open', '--port', '0'], model.url)
  await expect.poll(() => dsh.output, { timeout: 60_000 }).toMatch(/http:/)

  const browser = await chromium.launch({ executablePath: run(`command -v ${BROWSER}`).stdout.trim() })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ locale: 'en-US', viewport: { width: 1180, height: 1200 } })
  await page.goto(/http:\S+/.exec(dsh.output)[0])
  await page.getByRole('button', { name: 'Continue' }).click()
  await page.locator('textarea').fill(TASK)
  await page.getByRole('button', { name: 'Send message' }).click()
  await page.locator('p', { hasText: 'Done.' }).waitFor()
  return page
}

test('three test runs are three different rows, and an annotation and a notice read well', async context => {
  const page = await openSession(context)
  const row = name => page.getByRole('button', { name })

  const counts = ['failures=2, errors=1', 'failures=2', 'errors=1']
  const blocks = counts.map(count => row(`[loud-failure] unittest: FAILED (${count})`))
  for (const block of blocks) expect(await block.getAttribute('data-state')).toBe('error')
  const output = page.getByText('Ran 1 test in')
  expect(await output.count()).toBe(0)
  await blocks[2].click()
  await output.waitFor()

  await row('Look for leftover debugging').click()
  await page.getByText('exit code 1', { exact: true }).waitFor()
  await page.getByText('(exit 1 = no matching lines').waitFor()

  const notice = row(/loud-failure A path does not exist/)
  const body = page.getByText('[loud-failure] "cat users.csv"')
  expect([await notice.getAttribute('aria-expanded'), await body.count()]).toEqual(['false', 0])
  await row(/loud-failure .*exited 3/).waitFor()
  if (process.env.SCREENSHOT)
    await page.screenshot({ path: process.env.SCREENSHOT, clip: { x: 290, y: 218, width: 880, height: 720 } })
  await notice.click()
  await body.waitFor()
})
