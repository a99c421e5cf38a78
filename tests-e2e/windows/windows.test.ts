// The product as Windows processes. It is one file because the demo and the install rebuild what the others run.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import spawn from 'cross-spawn'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { scratch } from '../../packages/core/test/support.ts'
import { BOTH, createHome, noticesOf, readJob } from '../support/dsh.ts'
import { DSH_FOLDER, NODE_RUNS_DSH, ROOT } from '../support/paths.ts'
import { RC8 } from '../support/releases.ts'

const CURRENT_BIN = join(ROOT, '.tools/current/Scripts/dsh.exe')
// Wine cannot enforce the Windows sandbox.
const env = { DSH_PERMISSION_MODE: 'danger-full-access' }
const RELEASES = [
  { ...RC8, program: join(DSH_FOLDER, 'node_modules/.bin/dsh.cmd'), env },
  {
    version: '0.2.1-rc.2',
    program: CURRENT_BIN,
    argv: [CURRENT_BIN],
    env,
    missing: existsSync(CURRENT_BIN) ? undefined : 'dsh 0.2.1-rc.2 is not installed',
  },
]
const SILENT_FAILURE = 'node -e "process.exit(3010)"; echo done'
const TOLD = expect.stringMatching(/process\.exit.*" exited 3010/)

/** Runs a program that must succeed, and returns its stdout. */
function output(program, args, options) {
  const { error, status, stdout, stderr } = spawn.sync(program, args, { cwd: ROOT, encoding: 'utf8', ...options })
  expect(status, error?.message ?? stdout + stderr).toBe(0)
  return stdout
}

const pwsh = (command, more) => ({ name: 'pwsh', args: { command, description: 'Run it', ...more } })

/** The home, the project and the temporary folder all get a name that cmd would split. */
function homeOfLiLei(context, release) {
  const folder = join(scratch(), 'Li Lei 李雷 & co')
  mkdirSync(folder)
  vi.stubEnv('TEMP', folder)
  context.onTestFinished(() => vi.unstubAllEnvs())
  return createHome(context, [], { release })
}

test('the demo runs in PowerShell', () => {
  const [opening, silent, crash, answer, error] = output('pnpm', ['demo']).split(/^# /m)
  expect(opening).toContain('Statuses are being recorded')
  expect(silent).toMatch(/With them:[^]*\[loud-failure\].*node migrate\.js.*\b3\b/)
  expect(crash).toMatch(/With them:\s+\[loud-failure\].*TypeError/)
  expect(answer).toContain('(exit 1 = no matching lines')
  expect(error).toContain('With them: the same.')
}, 600_000)

test('check takes PowerShell by default, and what PowerShell saves and passes', () => {
  const cwd = scratch()
  const script = [
    `'Traceback (most recent call last):', 'KeyError: 1' | Out-File -Encoding unicode saved.txt`,
    `node '${join(ROOT, 'packages/loud-failure/lib/cli.js')}' check --json --stderr saved.txt` +
      ` --command '& python a.py; echo done' --statuses 3010,0`,
  ]
  const shell = ['pwsh', 'powershell'].find(name => !spawn.sync(name, ['-NoProfile', '-Command', 'exit']).error)
  const checked = JSON.parse(output(shell, ['-NoProfile', '-Command', script.join('; ')], { cwd, input: '' }))
  expect(checked).toMatchObject({ verdict: 'block', rules: ['python-traceback-with-success'] })
})

describe.each(RELEASES)('on dsh $version', release => {
  beforeAll(() => {
    const isNeeded = release.version === RC8.version && NODE_RUNS_DSH
    if (isNeeded) output('pnpm', ['install', '--frozen-lockfile', '--ignore-scripts'], { cwd: DSH_FOLDER })
  }, 900_000)

  test('plugins:add installs into a home with a space and Chinese, and a conversation is recorded', async context => {
    const home = await homeOfLiLei(context, release)
    output('pnpm', ['plugins:add', '--profile', 'headless', '--dsh', release.program], {
      env: { ...process.env, DSH_HOME: home.home, DSH_TELEMETRY_DISABLED: '1' },
    })
    writeFileSync(join(home.cwd, 'notes.txt'), 'nothing here\r\n')
    function* conversation() {
      // A call waits only a few seconds for the self-check, and a busy machine may need more.
      let silent = yield pwsh(SILENT_FAILURE)
      for (let tries = 0; tries < 5 && noticesOf(silent).length === 0; tries++) silent = yield pwsh(SILENT_FAILURE)
      expect([silent.text.trim(), noticesOf(silent)]).toEqual(['done', [TOLD]])

      const healthy = yield pwsh('node -e "process.exit(0)"; echo done')
      expect([healthy.text.trim(), noticesOf(healthy)]).toEqual(['done', []])
      expect((yield pwsh('node -e "null.length"; echo done')).text).toMatch(/^\[loud-failure\].*TypeError/)
      expect((yield pwsh('node -e 0; findstr legacy notes.txt')).text).toContain('(exit 1 = no matching lines')
      const failure = yield pwsh('findstr legacy notes.txt; node -e "process.exit(1)"')
      expect(failure.text).toBe('(no output)\n[exit code: 1]')

      const started = yield pwsh(SILENT_FAILURE, { run_in_background: true })
      const read = yield readJob(/job ([\w-]+)/.exec(started.text)[1])
      expect([started, read].flatMap(noticesOf)).toEqual([TOLD])
      yield pwsh('echo over')
    }
    const { texts, output: printed } = await home.run(conversation)
    expect(texts.at(-1)?.trim(), printed).toBe('over')
    expect(readdirSync(home.cwd)).toEqual(['notes.txt'])

    const removed = output('pnpm', ['plugins:remove', '--profile', 'headless', '--dsh', release.program], {
      env: { ...process.env, DSH_HOME: home.home, DSH_TELEMETRY_DISABLED: '1' },
    })
    expect(removed).toContain('Removed benign-exit')
    expect(readdirSync(home.home)).not.toContain('exit-plugins')
    expect(readFileSync(home.profileFile('package.json'), 'utf8')).not.toContain('loud-failure')
  }, 900_000)

  test('under a policy that forbids scripts, plugins:add says so, and calls run unrecorded', async context => {
    const home = await homeOfLiLei(context, release)
    const policy = { PSExecutionPolicyPreference: 'Restricted' }
    const printed = output('pnpm', ['plugins:add', '--profile', 'headless', '--dsh', release.program, 'loud-failure'], {
      env: { ...process.env, ...policy, DSH_HOME: home.home, DSH_TELEMETRY_DISABLED: '1' },
    })
    expect(printed).toContain('Set-ExecutionPolicy -Scope CurrentUser RemoteSigned')
    const { results } = await home.run([pwsh(SILENT_FAILURE), pwsh(SILENT_FAILURE)], { env: policy })
    expect(results.map(result => [result.text.trim(), noticesOf(result)])).toEqual([
      ['done', []],
      ['done', []],
    ])
  }, 900_000)

  test('the documented overlay loads a checkout', async context => {
    const home = await homeOfLiLei(context, release)
    const rows = BOTH.map(id => ({ id, name: pathToFileURL(join(ROOT, 'packages', id, 'lib/index.js')).href }))
    const { texts, output: printed } = await home.run([pwsh('node -e "null.length"; echo done')], {
      patch: [{ insert: rows }],
    })
    expect(texts, printed).toEqual([expect.stringMatching(/^\[loud-failure\].*TypeError/)])
  })
})
