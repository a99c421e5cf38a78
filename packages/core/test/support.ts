import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { CATALOGUE } from '../src/catalogue/index.ts'
import { renderProcess } from '../src/outcome/markers.ts'
import { createMemory } from '../src/outcome/memory.ts'
import { readOutcome } from '../src/outcome/read.ts'

/** Skips a test that cannot run here. The skip reporter sums up the reasons. In CI that is a failure. */
export function unavailable(context, why) {
  if (process.env.CI) throw new Error(`${why}, and CI may skip nothing`)
  context.skip(why)
}

export const installed = program => spawnSync('bash', ['-c', 'command -v -- "$0"', program]).status === 0

export function needs(context, ...programs) {
  const missing = programs.find(program => !installed(program))
  if (missing) unavailable(context, `${missing} is not installed`)
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  return folder
}

/** Without the settings that a package manager passes to the scripts it runs. */
const INHERITED = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)))

export function run(command, { cwd, env, tool = 'bash' } = {}) {
  const args = tool === 'pwsh' ? ['-NoProfile', '-NonInteractive', '-Command', command] : ['-c', command]
  const { status, stdout, stderr } = spawnSync(tool, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...INHERITED,
      LC_ALL: 'C.UTF-8',
      GIT_CONFIG_GLOBAL: '/dev/null',
      npm_config_userconfig: '/dev/null',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      ...env,
    },
  })
  return { tool, command, exitCode: status, stdout, stderr }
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
export const FAMILIES = import.meta.glob('../src/catalogue/*.ts', { eager: true })

/** All the examples of one sort, by rule id. */
export const examplesOf = sort => Object.assign({}, ...Object.values(FAMILIES).map(family => family.examples?.[sort]))

const asText = (lines = []) =>
  [lines]
    .flat()
    .map(line => `${line}\n`)
    .join('')

/** An example, with its lines joined. */
export const asRun = example => ({ ...example, stdout: asText(example.stdout), stderr: asText(example.stderr) })
