// A policy or an antivirus may refuse a recorded PowerShell. Recording then stops, and no command is run twice.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { needs, run, scratch } from '../packages/core/test/support.ts'
import { ROOT } from './support/paths.ts'
import { TOLD } from './support/recorded.ts'
import { startRuntime } from './tools/runtime.ts'

const COMMAND = `Add-Content runs once; perl -e 'exit 3'; 'done'`
const STOPPED = 'recording is off until dsh is restarted'
const POLICY = '&: File recorder.ps1 cannot be loaded because running scripts is disabled on this system.'
const ANTIVIRUS = 'ParserError: This script contains malicious content and has been blocked by your antivirus software.'
/** As PowerShell does under such a policy: it complains of the first statement, and runs the rest. */
const FORBIDS = `echo '${POLICY}' >&2; set -- "$1" "$2" "$3" "$4" "\${5#*; }"`

/** A copy of the plugin, and a pwsh that first runs `refuseWith`'s code if it is given the recorder. */
async function start(context) {
  needs(context, 'pwsh')
  const folder = scratch()
  const [pwshPath, refusal, lib] = ['pwsh', 'refusal', 'lib'].map(name => join(folder, name))
  const real = run('command -v pwsh').stdout.trim()
  const script = `#!/bin/sh\ncase "$5" in *recorder.ps1*) ! test -f ${refusal} || . ${refusal};; esac\nexec ${real} "$@"\n`
  writeFileSync(pwshPath, script, { mode: 0o755 })
  cpSync(join(ROOT, 'packages/loud-failure/lib'), lib, { recursive: true })
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  let command
  const slashCommands = ctx => void ctx.provide('commands', { register: each => (command = each) })
  const plugin = await import(pathToFileURL(join(lib, 'index.js')).href)
  const runtime = await startRuntime([[slashCommands], [plugin]], 'pwsh', { pwshPath })
  onTestFinished(() => runtime.ctx.fiber.dispose())
  const workdir = scratch()
  const slash = async () => (await command.handler({})).text
  return {
    lib,
    pwshPath,
    slash,
    sh: (text = COMMAND) => runtime.sh(text, { workdir }),
    runs: () => (existsSync(join(workdir, 'runs')) ? readFileSync(join(workdir, 'runs'), 'utf8') : ''),
    refuseWith: code => writeFileSync(refusal, code),
    checked: () => expect.poll(slash, { timeout: 60_000 }).not.toContain('has not ended yet'),
  }
}

test('under a policy that forbids scripts, calls run as they are, and the slash command has the remedy', async context => {
  const { sh, slash, refuseWith, checked } = await start(context)
  refuseWith(FORBIDS)
  await checked()
  expect(await sh()).toMatchObject({ text: 'done\n', notices: [] })
  expect(await slash()).toMatch(
    /not being recorded.*execution policy.*Set-ExecutionPolicy -Scope CurrentUser RemoteSigned/,
  )
})

test.for([
  ['a policy', FORBIDS, 'once\n'],
  ['an antivirus', `echo '${ANTIVIRUS}' >&2; exit 1`, ''],
  ['a kill at its start', 'exit 1', ''],
])('%s that comes later is not held against the command, and ends the recording', async ([, code, runs], context) => {
  const shell = await start(context)
  await shell.checked()
  shell.refuseWith(code)
  const refused = await shell.sh()
  expect([refused.result.isError, refused.notices, shell.runs()]).toEqual([false, [], runs])
  expect(await shell.sh()).toMatchObject({ text: 'done\n', notices: [] })
  expect(await shell.slash()).toContain(STOPPED)
})

test('so does a shell that cannot be started', async context => {
  const { sh, slash, runs, checked, pwshPath } = await start(context)
  await checked()
  chmodSync(pwshPath, 0o644)
  expect([(await sh()).result.isError, runs()]).toEqual([true, ''])
  expect(await slash()).toContain(STOPPED)
})

test('a syntax error does not, and a script that is removed does', async context => {
  const { sh, slash, checked, lib } = await start(context)
  await checked()
  expect((await sh('perl -v; 1 -nosuch 2')).text).toContain('ParserError')
  expect((await sh()).notices).toEqual([TOLD])
  rmSync(join(lib, 'recorder.ps1'))
  expect(await sh()).toMatchObject({ text: 'done\n', notices: [] })
  expect(await slash()).toContain(STOPPED)
})

test('a shell that does not start at all is told of once, and a command that only prints nothing is not', async context => {
  const healthy = await start(context)
  await healthy.checked()
  expect((await healthy.sh('$a = 1')).notices).toEqual([])

  const { sh, slash, pwshPath } = await start(context)
  writeFileSync(pwshPath, '#!/bin/sh\nexit 0\n')
  expect((await sh('git status')).notices).toEqual([expect.stringContaining('The shell is not starting')])
  expect((await sh('git status')).notices).toEqual([])
  expect(await slash()).toContain('because the shell does not start')
})
