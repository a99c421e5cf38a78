// Runs a set of cases through the harness's own shell tool, without and with the plugins.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { built, startRuntime } from '../runtime.ts'
import type { Runtime } from '../runtime.ts'
import type { Case, CaseSet } from './cases.ts'

/** What the plugins did with one case. */
export interface Result {
  case: Case
  /** The programs for want of which it was skipped. */
  missing: string[]
  blocked: boolean
  flagged: boolean
  annotated: boolean
  /** What must never happen, whatever the label. */
  harm: string | undefined
  words: string
}

interface Ran {
  /** The tool's own exit code, signal and streams, before any plugin. */
  ending: { exitCode: number | null; signal: string | null; stdout: { text: string }; stderr: { text: string } }
  text: string
  isError: boolean
  notices: string[]
}

const TIMEOUT_MS = 30_000
const ANNOTATION = /^\(exit -?\d+ = .*/m
const HEADER = /^\[loud-failure\][^]*?(?=--- output ---)/
/** The caller's locale, git settings and shell options must not reach the cases. */
const OWN_SETTING = /^(?:GIT_|LC_|LANG|BASH_|MAKE|MFLAGS$|npm_|FORCE_COLOR$)/
const GIT_USER = { NAME: 'Test', EMAIL: 'test@example.com', DATE: '2024-01-02T03:04:05Z' }

const installed = new Map<string, boolean>()

function isInstalled(program: string): boolean {
  // The cases' stand-in programs are shell scripts.
  if (process.platform === 'win32') return false
  if (!installed.has(program)) installed.set(program, spawnSync('bash', ['-c', 'type -P "$0"', program]).status === 0)
  return installed.get(program)!
}

/** Returns what undoes it. */
function setEnvironment(root: string, folder: string): () => void {
  const before = process.env
  const kept = Object.entries(before).filter(([name]) => !OWN_SETTING.test(name))
  const user = Object.entries(GIT_USER).flatMap(([key, value]) =>
    ['AUTHOR', 'COMMITTER'].map(role => [`GIT_${role}_${key}`, value]),
  )
  process.env = {
    ...Object.fromEntries([...kept, ...user]),
    PATH: `${join(folder, '.bin')}${delimiter}${before.PATH}`,
    LC_ALL: 'C',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CEILING_DIRECTORIES: root,
    PYTHONDONTWRITEBYTECODE: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    npm_config_update_notifier: 'false',
  }
  return () => void (process.env = before)
}

function prepare(folder: string, { files = {}, setup }: Pick<Case, 'files' | 'setup'>): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  mkdirSync(folder)
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
  if (setup) execFileSync('bash', ['-ec', setup], { cwd: folder, env: process.env, stdio: 'pipe' })
}

function runnerFor({ ctx, sh }: Runtime, workdir: string): (command: string) => Promise<Ran> {
  let ending: Ran['ending']
  // A block drops the tool's value.
  ctx.on('tools/post-execute', (_call, result, next) => {
    ending = result.value as unknown as Ran['ending']
    return next()
  })
  return async command => {
    const { result, text, notices } = await sh(command, { workdir, timeoutMs: TIMEOUT_MS })
    return { ending, text, isError: result.isError, notices }
  }
}

function harmOf(
  { label, untrue }: Case,
  isVolatile: boolean,
  bare: Ran,
  guarded: Ran,
  words: string,
): string | undefined {
  const summary = ({ ending: { exitCode, signal, stdout, stderr } }: Ran): string =>
    JSON.stringify([exitCode, signal, ...(isVolatile ? [] : [stdout.text, stderr.text])])
  const wantsZero = label !== 'benign' && label !== 'failure'
  if (wantsZero !== (bare.ending.exitCode === 0)) return `the case does not fit its label here: ${bare.text}`
  if (summary(bare) !== summary(guarded)) return `changed behaviour: ${summary(bare)} became ${summary(guarded)}`
  if (!guarded.text.includes(guarded.ending.stdout.text.trimEnd()) && !isVolatile) return 'output was lost'
  return untrue && words.includes(untrue) ? 'something untrue was said' : undefined
}

/** `onCase` is called before each case. */
export async function runSet(set: CaseSet, onCase: (done: number) => void = () => {}): Promise<Result[]> {
  const missingFor = ({ needs = [] }: Case): string[] =>
    [...new Set(['bash', set.shell, ...(set.needs ?? []), ...needs])].filter(program => !isInstalled(program))
  const nothing = { blocked: false, flagged: false, annotated: false, harm: undefined, words: '' }
  const results: Result[] = set.cases.map(each => ({ case: each, missing: missingFor(each), ...nothing }))
  if (results.every(({ missing }) => missing.length > 0)) return results

  const root = realpathSync(mkdtempSync(join(tmpdir(), 'exit-plugins-accuracy-')))
  const folder = join(root, 'case')
  const restore = setEnvironment(root, folder)
  const plugins = [await built('loud-failure'), await built('benign-exit')]
  const runtimes = [
    await startRuntime([], set.shell),
    await startRuntime(
      plugins.map(each => [each]),
      set.shell,
    ),
  ]
  const runners = runtimes.map(runtime => runnerFor(runtime, folder))
  try {
    if (set.project) prepare(folder, { setup: set.project })
    for (const [done, result] of results.entries()) {
      onCase(done)
      if (result.missing.length > 0) continue
      const runs: Ran[] = []
      for (const run of runners) {
        if (!set.project) prepare(folder, result.case)
        runs.push(await run(result.case.command))
      }
      const [bare, guarded] = runs as [Ran, Ran]
      const annotation = ANNOTATION.test(bare.text) ? undefined : ANNOTATION.exec(guarded.text)?.[0]
      result.words = [HEADER.exec(guarded.text)?.[0], annotation, ...guarded.notices].filter(Boolean).join('\n')
      result.blocked = guarded.isError
      result.flagged = guarded.isError || guarded.notices.length > 0
      result.annotated = annotation !== undefined
      result.harm = harmOf(result.case, Boolean(set.project ?? result.case.volatile), bare, guarded, result.words)
    }
    return results
  } finally {
    for (const { ctx } of runtimes) await ctx.fiber.dispose()
    restore()
    rmSync(root, { recursive: true, force: true, maxRetries: 3 })
  }
}
