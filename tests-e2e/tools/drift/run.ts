// Runs a project's commands, each in a fresh copy of the project.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import type { Project, Trial } from './projects/project.ts'
import { binFolders } from './install.ts'

export interface Result {
  command: string
  exitCode: number
  stdout: string
  stderr: string
}

/** What one command printed by itself, and through the longest `tail`. */
export interface Results {
  bare: Result
  piped: Result
}

export const LONGEST_TAIL = 20
const TIMEOUT_MS = 300_000

/** Nothing is inherited, since tools print other things where `CI` or an agent's variable is set. */
function environment(cache: string): NodeJS.ProcessEnv {
  const asTheHarnessSets = { NO_COLOR: '1', TERM: 'dumb', PAGER: 'cat', GIT_PAGER: 'cat' }
  const offline = {
    CARGO_NET_OFFLINE: 'true',
    DO_NOT_TRACK: '1',
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    pnpm_config_update_notifier: 'false',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    PIP_NO_INDEX: '1',
    UV_OFFLINE: '1',
    YARN_ENABLE_NETWORK: '0',
    YARN_ENABLE_TELEMETRY: '0',
  }
  return {
    ...asTheHarnessSets,
    ...offline,
    HOME: join(cache, 'home'),
    PATH: [...binFolders(cache), '/usr/bin', '/bin'].join(delimiter),
    NODE_PATH: join(cache, 'npm/node_modules'),
    LC_ALL: 'C.UTF-8',
    GIT_AUTHOR_NAME: 'drift',
    GIT_COMMITTER_NAME: 'drift',
    EMAIL: 'drift@example.com',
  }
}

function bash(command: string, cwd: string, cache: string): Result {
  const { status, stdout, stderr, error } = spawnSync('bash', ['-c', command], {
    cwd,
    env: environment(cache),
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  })
  if (status === null) throw new Error(`\`${command}\` did not finish`, { cause: error })
  return { command, exitCode: status, stdout, stderr }
}

function bashOrThrow(command: string, cwd: string, cache: string): string {
  const { exitCode, stdout, stderr } = bash(`set -e; ${command}`, cwd, cache)
  if (exitCode !== 0) throw new Error(`\`${command}\` exited ${exitCode}\n${stdout}${stderr}`)
  return stdout
}

function runInCopy(command: string, project: Project, trial: Trial, cache: string): Result {
  const folder = mkdtempSync(join(tmpdir(), 'drift-'))
  try {
    for (const [path, text] of Object.entries(project.files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
    for (const setup of [project.setup, trial.setup]) if (setup) bashOrThrow(setup, folder, cache)
    return bash(command, folder, cache)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

export function runTrial(project: Project, trial: Trial, cache: string): Results {
  return {
    bare: runInCopy(trial.run, project, trial, cache),
    piped: runInCopy(`${trial.run} 2>&1 | tail -${LONGEST_TAIL}`, project, trial, cache),
  }
}

export function versionOf({ tool, version = `${tool} --version` }: Project, cache: string): string {
  const output = bashOrThrow(version, tmpdir(), cache)
  return /\d+(?:\.\d+)+/.exec(output)?.[0] ?? output.trim()
}
