// The real dsh CLI in a home of its own, against the scripted model, with telemetry off.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { scratch, unavailable } from '../../packages/core/test/support.ts'
import { startModel } from './model.ts'
import { DSH_BIN, NODE_RUNS_DSH, ROOT } from './paths.ts'

export const TASK = 'Check the project.'
export const BOTH = ['loud-failure', 'benign-exit']
export const CRASH = 'python3 -c "1/0" | tail'
export const NO_MATCH = 'grep zz /dev/null'
export const BLOCKED =
  /^\[loud-failure\] python failed.*\n[^]*\n\[stderr\]\nTraceback \(most recent call last\):\n[^]*ZeroDivisionError: division by zero\n$/
export const ANNOTATED = /^\(no output\)\n\(exit 1 = no matching lines — .*\)\n\[exit code: 1\]$/
export const UNTOUCHED = '(no output)\n[exit code: 1]'

/** Installs `plugins` from their tarballs into a new home. */
export async function createHome(context, plugins = [], profile = 'headless') {
  if (!NODE_RUNS_DSH) unavailable(context, `dsh needs Node 22.19 or later, and this is Node ${process.versions.node}`)
  const root = scratch()
  const [home, cwd] = [join(root, 'home'), join(root, 'project')]
  mkdirSync(cwd)

  function start(args, url = 'http://127.0.0.1:1', env = {}) {
    const inherited = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(?:DSH|DEEPSEEK)_/i.test(name)),
    )
    const ours = {
      DSH_HOME: home,
      DSH_AGENTS_HOME: join(root, 'agents'),
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
    }
    const child = spawn(process.execPath, [DSH_BIN, ...args], {
      cwd,
      env: { ...inherited, POWERSHELL_TELEMETRY_OPTOUT: '1', ...env, ...ours },
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    onTestFinished(() => {
      child.kill('SIGKILL')
    })
    const state = { child, output: '' }
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', text => {
        state.output += text
      })
    state.ended = once(child, 'close').then(([exitCode]) => ({ exitCode, output: state.output }))
    return state
  }

  const plugin = (...args) => start(['plugin', '--profile', profile, ...args]).ended
  const profileFile = name => join(home, 'profiles', profile, name)
  const toYaml = rows => (typeof rows === 'string' ? rows : stringify(rows))

  /** Runs one task. `session` (a preset, or a session to reopen) hands it to a fixture that can choose those. */
  async function run(calls, { patch = [], subagents = {}, env, session, task = TASK } = {}) {
    const model = await startModel({ ...subagents, [task]: calls })
    const overlay = join(root, 'overlay.yml')
    const runner = {
      insert: [{ id: 'test-runner', name: join(ROOT, 'tests-e2e/fixtures/runner.mjs'), config: { task, ...session } }],
    }
    writeFileSync(
      overlay,
      toYaml(
        session
          ? [...patch, ...(profile === 'headless' ? [{ id: 'headless-runner', disabled: true }] : []), runner]
          : patch,
      ),
    )
    const ended = await start(
      ['--profile', profile, '--patch', overlay, ...(profile === 'web' ? ['--no-open', '--port', '0'] : [task])],
      model.url,
      env,
    ).ended
    model.close()
    if (model.failures.length > 0) throw model.failures[0]
    const { results, ...log } = model.log(task)
    return { ...ended, ...log, results, texts: results.map(result => result.text), logOf: model.log }
  }

  for (const name of plugins) expect(await plugin('add', inject('tarballs')[name])).toMatchObject({ exitCode: 0 })
  return {
    home,
    cwd,
    start,
    plugin,
    run,
    profileFile,
    configure: rows => writeFileSync(profileFile('cordis.patch.yml'), toYaml(rows)),
  }
}

/** The notices of ours that came with one result. */
export const noticesOf = result => result.userMessages.filter(text => /^\[(?:loud-failure|benign-exit)\]/.test(text))
