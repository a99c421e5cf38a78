// Runs a command as the harness's pwsh tool does, with or without the recorder.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pwsh } from '../src/recorder/pwsh/index.ts'
import { analyse } from '../src/shell/analyse.ts'
import { CATALOGUE, outcomeOf } from './support.ts'

const PREAMBLE =
  '[Console]::OutputEncoding = [System.Text.UTF8Encoding]::new($false); $OutputEncoding = [System.Text.UTF8Encoding]::new($false); '

const launchOf = command => ({
  argv: ['pwsh', '-NoLogo', '-NoProfile', '-NonInteractive', '-Command', PREAMBLE + command],
})

async function start({ argv: [program, ...args], env: added }, { cwd, env } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: {
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      NO_COLOR: '1',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      HOME: process.env.HOME,
      ...env,
      ...added,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { stdout, stderr, exitCode }
}

export const barePwsh = (command, options) => start(launchOf(command), options)

/** A command that the plan refuses runs bare. */
export async function recordedPwsh(command, options) {
  const flow = analyse(command, 'pwsh', options?.catalogue ?? CATALOGUE)
  const plan = flow.known ? pwsh.plan(command, flow) : { refusal: flow.reason }
  if (plan.refusal) return { result: await barePwsh(command, options), refusal: plan.refusal, flow }
  const folder = mkdtempSync(join(tmpdir(), "log's ’é "))
  const path = join(folder, 'log')
  writeFileSync(path, '')
  const launch = plan.amend({ ...launchOf(command), cwd: options?.cwd }, { kind: 'file', path }, pwsh.startupFile.path)
  const result = await start(launch.refusal ? launchOf(command) : launch, options)
  const log = readFileSync(path, 'utf8')
  rmSync(folder, { recursive: true })
  return {
    result,
    flow,
    log,
    refusal: launch.refusal,
    statuses: pwsh.decode(flow, { text: log, isCut: false }, result.exitCode),
  }
}

/** What the engines are given for a real, recorded run. `options` are `cwd` and `env`. */
export async function recordedPwshOutcome(command, options) {
  const { result, flow, statuses } = await recordedPwsh(command, options)
  return { ...outcomeOf({ tool: 'pwsh', command, ...result }), flow, statuses }
}

const STAND_INS = {
  // `x CODE LINE…` prints the lines and exits with the code. `y` copies its input first, and `w` prints on stderr.
  'bin/x': '#!/bin/sh\nc=$1; shift; for l; do echo "$l"; done; exit $c',
  'bin/y': '#!/bin/sh\ncat; exit $1',
  'bin/w': '#!/bin/sh\necho "warning: $2" >&2; exit $1',
  'bin/endless': '#!/bin/sh\nwhile echo line; do sleep 0.05; done',
  'bin/with space/x': '#!/bin/sh\nexit $1',
  // Stands in for cmd.exe, for what sh reads the same way.
  'bin/cmd': '#!/bin/sh\nshift; exec sh -c "$*"',
  // The shape of the shims that npm writes for a package's programs.
  'bin/shim.ps1':
    '$ret = 0\nif ($MyInvocation.ExpectingInput) { $input | & y $args } else { & x $args }\n$ret = $LASTEXITCODE\nexit $ret',
  'guards.ps1': 'if ($args[0]) { exit $args[0] }\n"fine"',
  'checks.ps1': 'shim 5\nif ($LASTEXITCODE -ne 0) { "no"; exit 2 }',
  'tolerates.ps1': 'x $args[0]; if ($LASTEXITCODE -ge 8) { exit 2 }',
  'no-exit.ps1': 'x 9 inner; "after"',
  'asks.ps1': 'Set-StrictMode -Version Latest; "script sees $?"',
  'tidies.ps1': 'Remove-Variable * -ErrorAction Ignore; x 0',
  // It prints 1, but 11 if it starts while a breakpoint is set.
  'adds.ps1': '$n += 1; $n',
  'lib.psm1': 'function Invoke-Lib { end { x 6 lib } }',
  'tools/jobs.ps1': '& "$PSScriptRoot/wait.ps1"',
  'tools/wait.ps1': '$null = Start-ThreadJob { 1 }; (Wait-Job -Id 1).State',
  'calls.ps1': 'function f { }; foreach ($n in 1..1900) { f }; exit 6',
  'notes.txt': 'alpha\nbeta',
}

/** Fills a folder with stand-in programs and scripts, and returns the options that run a command there. */
export function withStandIns(cwd) {
  for (const [path, content] of Object.entries(STAND_INS)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), `${content}\n`, { mode: 0o755 })
  }
  return { cwd, env: { PATH: join(cwd, 'bin') + delimiter + process.env.PATH } }
}
