import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { answerCatalogue } from '../src/catalogue/index.ts'
import { renderProcess } from '../src/outcome/markers.ts'
import { createMemory } from '../src/outcome/memory.ts'
import { readOutcome } from '../src/outcome/read.ts'

export const CATALOGUE = answerCatalogue('linux')

/** Skips a test that cannot run here. The skip reporter sums up the reasons. In CI that is a failure. */
export function unavailable(context, why) {
  if (process.env.CI) throw new Error(`${why}, and CI may skip nothing`)
  context.skip(why)
}

const found = Object.create(null)
export const installed = program =>
  (found[program] ??= spawnSync('bash', ['-c', 'command -v -- "$0"', program]).status === 0)

export function needs(context, ...programs) {
  const missing = programs.find(program => !installed(program))
  if (missing) unavailable(context, `${missing} is not installed`)
}

/** A concurrent test must give its `context`. */
export function scratch(context = { onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-'))
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  return folder
}

/** Without the settings that a package manager passes to its scripts, or that change what a program prints. */
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(?:npm|TF|GH|GITHUB)_/i.test(name)),
)

function spawning(command, { cwd, env, tool = 'bash' } = {}) {
  const args = tool === 'pwsh' ? ['-NoProfile', '-NonInteractive', '-Command', command] : ['-c', command]
  const quiet = {
    // As the harness sets it for every command.
    NO_COLOR: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    CHECKPOINT_DISABLE: '1',
    GH_NO_UPDATE_NOTIFIER: '1',
    npm_config_update_notifier: 'false',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
  }
  const settings = { LC_ALL: 'C.UTF-8', GIT_CONFIG_GLOBAL: '/dev/null', npm_config_userconfig: '/dev/null' }
  return [tool, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'], env: { ...INHERITED, ...quiet, ...settings, ...env } }]
}

export function run(command, options) {
  const [tool, args, spawnOptions] = spawning(command, options)
  const { status, stdout, stderr } = spawnSync(tool, args, { ...spawnOptions, encoding: 'utf8' })
  return { tool, command, exitCode: status, stdout, stderr }
}

/** The same, for running many at once. The command has no terminal to ask for a password on. */
export async function runAsync(command, options) {
  const [tool, args, spawnOptions] = spawning(command, options)
  const child = spawn(tool, args, { ...spawnOptions, detached: true })
  const [stdout, stderr, [exitCode]] = await Promise.all([
    readAll(child.stdout),
    readAll(child.stderr),
    once(child, 'close'),
  ])
  return { tool, command, exitCode, stdout, stderr }
}

/** Runs `work` as if on another platform. */
export function onPlatform(platform, work) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform')
  Object.defineProperty(process, 'platform', { value: platform })
  try {
    return work()
  } finally {
    Object.defineProperty(process, 'platform', real)
  }
}

export function outcomeOf({ tool = 'bash', command, exitCode = 0, stdout = '', stderr = '' }) {
  const value = { kind: 'foreground', exitCode, stdout: { text: stdout }, stderr: { text: stderr } }
  return readOutcome(
    { tool, args: { command }, isError: false, value, text: renderProcess(stdout, stderr, exitCode) },
    createMemory(CATALOGUE),
  )
}

/** As some other harnesses, and persistent shells, deliver it. */
export const merged = ({ stdout = '', stderr = '', ...rest }) => ({ ...rest, stdout: stdout + stderr })

/** The catalogue's files, by path. */
export const FAMILIES = import.meta.glob('../src/catalogue/**/*.ts', { eager: true })

/** All the examples of one sort, by rule id. */
export const examplesOf = sort => Object.assign({}, ...Object.values(FAMILIES).map(family => family.examples?.[sort]))

const asText = (lines = []) =>
  [lines]
    .flat()
    .map(line => `${line}\n`)
    .join('')

/** An example, with its lines joined. */
export const asRun = example => ({ ...example, stdout: asText(example.stdout), stderr: asText(example.stderr) })
