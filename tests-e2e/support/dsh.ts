// The real dsh CLI in a home of its own, against the scripted model, with telemetry off.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, inject } from 'vitest'
import { stringify } from 'yaml'
import { scratch, unavailable } from '../../packages/core/test/support.ts'
import { startModel } from './model.ts'
import { ROOT } from './paths.ts'
import { RC8 } from './releases.ts'

export const TASK = 'Check the project.'
export const BOTH = ['loud-failure', 'benign-exit']
export const CRASH = 'python3 -c "1/0" | tail'
export const NO_MATCH = 'grep zz /dev/null'
export const BLOCKED =
  /^\[loud-failure\] python failed: ZeroDivisionError.*\n[^]*\n\[stderr\]\nTraceback \(most recent call last\):\n[^]*ZeroDivisionError: division by zero\n$/
export const ANNOTATED = /^\(no output\)\n\(exit 1 = no matching lines — .*\)\n\[exit code: 1\]$/
export const UNTOUCHED = '(no output)\n[exit code: 1]'

/** A new home with `plugins`. They are installed from their tarballs in the first such home, and the rest are copies. */
export async function createHome(context, plugins = [], { release = RC8, profile = 'headless', allRows = false } = {}) {
  if (release.missing) unavailable(context, release.missing)
  const root = scratch(context)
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
    const child = spawn(release.argv[0], [...release.argv.slice(1), ...args], {
      cwd,
      env: { ...inherited, POWERSHELL_TELEMETRY_OPTOUT: '1', ...release.env, ...env, ...ours },
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    context.onTestFinished(() => {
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
  async function run(calls, { patch = [], subagents = {}, env, session, task = TASK, flags = [] } = {}) {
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
      [
        '--profile',
        profile,
        ...(allRows || profile === 'web' ? [] : ['--patch', join(ROOT, 'tests-e2e/fixtures/unused-rows.yml')]),
        '--patch',
        overlay,
        ...(profile === 'web' ? ['--no-open', '--port', '0'] : [...flags, task]),
      ],
      model.url,
      env,
    ).ended
    model.close()
    if (model.failures.length > 0) throw model.failures[0]
    const { results, ...log } = model.log(task)
    return { ...ended, ...log, results, texts: results.map(result => result.text), logOf: model.log }
  }

  async function install() {
    const original = join(inject('homes'), [release.version, profile, ...plugins].join('+'))
    const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true })
    if (existsSync(original)) return copy(readlinkSync(original), home)
    expect(await plugin('add', ...plugins.map(name => inject('tarballs')[name]))).toMatchObject({ exitCode: 0 })
    // The link is made last, so that another worker never sees half a copy.
    const kept = mkdtempSync(original)
    copy(home, kept)
    symlinkSync(kept, `${kept}.link`)
    renameSync(`${kept}.link`, original)
  }

  if (plugins.length > 0) await install()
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

/** The row that loads one of the test's own plugins. */
export const fixture = (name, config = {}) => ({
  insert: [{ id: `test-${name}`, name: join(ROOT, `tests-e2e/fixtures/${name}.mjs`), config }],
})

/** The rows that give the agent PowerShell in place of bash. */
export const WITH_PWSH = [
  ...['bash-sandbox', 'tool-bash'].map(id => ({ id, disabled: true })),
  ...['pwsh-sandbox', 'tool-pwsh'].map(id => ({ id, disabled: false })),
]

/** The notices of ours that came with one result. */
export const noticesOf = result => result.userMessages.filter(text => /^\[(?:loud-failure|benign-exit)\]/.test(text))

export const bash = (command, more) => ({ name: 'bash', args: { command, description: 'Run it', ...more } })
export const pwsh = (command, more) => ({ ...bash(command, more), name: 'pwsh' })
export const runCode = code => ({ name: 'run_code', args: { code, description: 'Run it' } })
export const readJob = (job_id, wait = true) => ({ name: 'job_output', args: { job_id, wait } })

/** A call of bash, for a Code Mode program. */
export const inner = command => `await tools.bash({ command: ${JSON.stringify(command)}, description: 'Run it' })`

/** Starts a job, and returns its id. */
export function* startJob(command, more = { run_in_background: true }) {
  return /background job ([\w-]+)/.exec((yield bash(command, more)).text)[1]
}

/** Makes the `first` call and others until a job's end is announced, and returns the result that the announcement came with. */
export function* announcement(first) {
  for (let tries = 0; ; tries++) {
    const result = yield tries === 0 ? first : `sleep 0.1; echo ${tries}`
    if (result.userMessages.some(text => text.startsWith('background job'))) return result
  }
}

/** Put before a job's command, this holds it until the script has yielded `GO`. */
export const WAIT = 'until test -f go; do sleep 0.02; done'
export const GO = 'touch go'
