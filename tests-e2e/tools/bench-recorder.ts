// What recording costs: whole calls through the ToolRuntime, each carrier alone, and tying a long log to its steps.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { answerCatalogue } from '../../packages/core/src/catalogue/index.ts'
import type { Log } from '../../packages/core/src/recorder/backend.ts'
import { bash } from '../../packages/core/src/recorder/bash/index.ts'
import { planFor } from '../../packages/core/src/recorder/bash/plan.ts'
import type { Spawn } from '../../packages/core/src/recorder/host.ts'
import { spawnRecorded } from '../../packages/core/src/recorder/recording.ts'
import type { Carrier, Recording } from '../../packages/core/src/recorder/recording.ts'
import { analyse } from '../../packages/core/src/shell/analyse.ts'
import type { Flow } from '../../packages/core/src/shell/flow.ts'
import { built, startPersistent, startRuntime } from './runtime.ts'

interface Case {
  command: string
  /** The most that it should cost, as a multiple of a bare call. */
  limit?: number
  rounds?: number
}

const BASH_CASES: Record<string, Case> = {
  'not recorded: one step': { command: 'ls', limit: 1.05 },
  'not recorded: nothing is hidden': { command: 'cd . && ls', limit: 1.05 },
  'a pipeline': { command: 'ls | tail -1', limit: 1.25 },
  'five steps': { command: 'ls | tail -1; ls -d . | cat; echo done', limit: 1.25 },
  'a loop of 8 programs': { command: 'for i in 1 2 3 4 5 6 7 8; do ls -d .; done', limit: 1.25 },
  'nested: a pipeline in a substitution': { command: 'n=$(perl -e 1 | wc -l); echo $n', limit: 1.4 },
  'nested: a loop of subshells': {
    command: 'for d in . . .; do (cd $d && perl -e 1 2>&1 | tail -2); done',
    limit: 1.4,
  },
  'nested: a function': { command: 'f() { echo $1; perl -e 1 | tail -1; }; f a; f b', limit: 1.4 },
  // The worst there is: 400 records, and no work beside them.
  'an empty loop of 190 turns': { command: 'for i in {1..190}; do :; done; ls | tail -1', rounds: 51 },
  'an empty loop of 100,000 turns': { command: 'for i in {1..100000}; do :; done; ls | tail -1', rounds: 11 },
}
/** The harness looks for a persistent shell's prompt every 50 ms, so a call's time moves in steps of that size. */
const POLL_MS = 50
const PERSISTENT_COMMANDS: Record<string, string> = {
  'not recorded: one step': 'ls',
  'a pipeline': 'ls | tail -1',
  'five steps': 'ls | tail -1; ls -d . | cat; echo done',
  'a here-document of 2 KB': `cat <<EOF | wc -l\n${'a line of text.\n'.repeat(125)}EOF`,
}
const FUNCTION_CALLS = 'function f($n) { $n + 1 }; foreach ($i in 1..1900) { $null = f $i }'
const SCRIPT = join(tmpdir(), `exit-plugins-bench-${process.pid}.ps1`)
const PWSH_CASES: Record<string, Case> = {
  'two programs': { command: 'git --version | Select-Object -Last 1; git --version', limit: 1.2, rounds: 41 },
  '1,900 function calls': { command: `${FUNCTION_CALLS}; git --version`, limit: 2, rounds: 11 },
  'the same in a script': { command: `& '${SCRIPT}'; git --version`, limit: 2, rounds: 11 },
}
/** `BENCH_SCALE=0.1` gives a quick, rough run. */
const SCALE = Number(process.env.BENCH_SCALE ?? 1)
const CATALOGUE = answerCatalogue(process.platform)

const PLUGINS = [await built('loud-failure'), await built('benign-exit')]
const rowsWith = (recordStatuses: boolean): Parameters<typeof startRuntime>[0] =>
  PLUGINS.map(plugin => [plugin, { recordStatuses }])
/** Bare, with recording off, and with it on. */
const pluginRows = [[], rowsWith(false), rowsWith(true)]

const rounded = (value: number): number => Number(value.toPrecision(3))

/** The median time of each way, in ms. They take turns, so that a change in the machine's load reaches all. */
async function medians(ways: (() => unknown)[], rounds = 601, warmsUp = false): Promise<number[]> {
  const times = ways.map((): number[] => [])
  for (let round = 0; round < Math.max(Math.min(3, rounds), rounds * SCALE); round++) {
    for (let turn = 0; turn < ways.length; turn++) {
      const index = (round + turn) % ways.length
      if (warmsUp) await ways[index]!()
      const before = performance.now()
      await ways[index]!()
      times[index]!.push(performance.now() - before)
    }
  }
  return times.map(each => each.sort((a, b) => a - b)[each.length >> 1]!)
}

async function wholeCalls(shell: 'bash' | 'pwsh', cases: Record<string, Case>): Promise<void> {
  const runtimes = await Promise.all(pluginRows.map(plugins => startRuntime(plugins, shell)))
  const rows: Record<string, object> = {}
  for (const [name, { command, limit, rounds }] of Object.entries(cases)) {
    const ways = runtimes.map(runtime => () => runtime.sh(command))
    // PowerShell compiles ahead what its last start needed, so a call is timed after one of its own sort.
    const [bare, off, on] = (await medians(ways, rounds, shell === 'pwsh')) as [number, number, number]
    rows[name] = {
      'bare, ms': rounded(bare),
      'off': rounded(off / bare),
      'on': rounded(on / bare),
      ...(limit && { limit }),
    }
  }
  console.log(`Whole ${shell} calls with both plugins and recordStatuses off and on, as multiples of a bare call.`)
  console.table(rows)
  for (const { ctx } of runtimes) await ctx.fiber.dispose()
}

async function persistentCalls(): Promise<void> {
  process.env.HISTFILE = '/dev/null'
  const runtimes = await Promise.all([[], rowsWith(true)].map(plugins => startPersistent(plugins, process.cwd())))
  const rows: Record<string, object> = {}
  for (const [name, command] of Object.entries(PERSISTENT_COMMANDS)) {
    const ways = (text: string): (() => unknown)[] => runtimes.map(runtime => () => runtime.sh(text))
    const [bare, on] = (await medians(ways(command), 9)) as [number, number]
    // Commands take any time, so the fair cost is the mean over one whole step.
    const sums = [0, 0]
    for (let ms = 0; ms < POLL_MS; ms += 2) {
      const times = await medians(ways(`sleep ${ms / 1000} && ${command}`), 1)
      for (const [index, time] of times.entries()) sums[index]! += time
    }
    const spread = rounded(sums[1]! / sums[0]!)
    rows[name] = { 'bare, ms': rounded(bare), 'as it is': rounded(on / bare), spread, 'limit': 1.2 }
  }
  console.log(
    `Persistent bash with both plugins, as multiples of a bare call. "spread" adds 0 to ${POLL_MS} ms of work.`,
  )
  console.table(rows)
  for (const { ctx } of runtimes) await ctx.fiber.dispose()
}

/** As dsh 0.2.1 starts a process. Its packages cannot be run in this one, and those of 0.1.0 have no control pipe. */
const spawnAsHarness: Spawn = ({ argv, env, stdio: { control } }) => {
  const child = spawn(argv[0]!, argv.slice(1), {
    env: { ...process.env, ...env, ...(control && { DSH_SUBPROCESS_CONTROL: control }) },
    stdio: ['ignore', 'pipe', 'pipe', 'ignore', 'ignore', 'ignore', 'ignore', control ?? 'ignore'],
  })
  const outputs = [child.stdout!, child.stderr!].map(stream => once(stream.resume(), 'close'))
  const pipe = (child.stdio as unknown as (Readable | null)[])[7]
  return { done: Promise.all([once(child, 'exit'), ...outputs]), control: pipe ?? undefined }
}

const specOf = (command: string): Parameters<Spawn>[0] => ({ argv: ['bash', '-c', command], stdio: {} })

async function record(command: string, carrier: Carrier): Promise<{ flow: Flow; log: Log }> {
  const flow = analyse(command, 'bash', CATALOGUE) as Flow
  const recording: Recording = { command, backend: bash }
  const method = { plan: planFor(command, flow), carrier, rights: { policy: undefined, isEscalated: false } }
  spawnRecorded(recording, method, specOf(command), spawnAsHarness)
  const log = await recording.log
  if (!log?.text) throw new Error(`nothing was recorded: ${recording.refusal}`)
  return { flow, log }
}

async function carriers(): Promise<void> {
  const rows: Record<string, object> = {}
  for (const [name, { command, rounds }] of Object.entries(BASH_CASES)) {
    if (name.startsWith('not recorded')) continue
    const through = (carrier: Carrier) => () =>
      record(command, carrier).then(({ flow, log }) => bash.decode(flow, log, 0))
    const ways = [() => spawnAsHarness(specOf(command)).done, through('pipe'), through('file')]
    const [bare, pipe, file] = (await medians(ways, rounds)) as [number, number, number]
    rows[name] = { 'bare, ms': rounded(bare), 'pipe': rounded(pipe / bare), 'file': rounded(file / bare) }
  }
  console.log('Planning, running and decoding by each carrier, as multiples of starting bash alone.')
  console.table(rows)
}

async function longLogs(): Promise<void> {
  const rows: Record<string, object> = {}
  // Under `failglob` a glob drops the rest of a line, so the second fits in many ways, and is given up on.
  for (const line of ['[ a = b ] && [ c ] || [ d ]', '[ a = b* ] && [ c ] || [ d ]']) {
    for (const count of [65, 650]) {
      const command = `${line}\n`.repeat(count)
      const { flow, log } = await record(command, 'pipe')
      const [plan, decode] = await medians([() => bash.plan(command, flow), () => bash.decode(flow, log, 0)], 21)
      const givesUp = !bash.decode(flow, log, 0)
      rows[`${count} lines of ${line}`] = { 'plan, ms': rounded(plan!), 'decode, ms': rounded(decode!), givesUp }
    }
  }
  console.log('Tying a log to its steps.')
  console.table(rows)
}

const isInstalled = (program: string): boolean => !spawnSync(program, ['--version']).error

/** `BENCH_ONLY=pwsh` times only that shell. */
const isWanted = (shell: string): boolean => (process.env.BENCH_ONLY ?? shell) === shell

if (process.platform !== 'win32' && isWanted('bash')) {
  await wholeCalls('bash', BASH_CASES)
  await carriers()
  await longLogs()
}
if (process.platform !== 'win32' && isWanted('persistent')) await persistentCalls()
if (!isInstalled('pwsh')) console.log('PowerShell was not timed, because pwsh is not installed.')
else if (isWanted('pwsh')) {
  writeFileSync(SCRIPT, FUNCTION_CALLS)
  await wholeCalls('pwsh', PWSH_CASES).finally(() => rmSync(SCRIPT))
}
