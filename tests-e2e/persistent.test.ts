// In one long-lived shell of the real dsh, the model gets the same text without and with the plugins, and after each
// command the shell is in the same state.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { BOTH, createHome, noticesOf } from './support/dsh.ts'
import { FILES, QUICK, SLOW } from './support/persistent-commands.ts'
import { CURRENT, RELEASES } from './support/releases.ts'

/** Only builtins, so that it does not make bash announce a job. It is never recorded. */
const STATE = `{ trap -p; compgen -v; compgen -A function; alias
  echo "$- $SHELLOPTS [\${PIPESTATUS[*]-}]" /dev/fd/? /dev/fd/1?; echo ===; } >>"$STATES"`

/** The rows of the `minimal` preset's shell. */
const PATCH = [
  { id: 'tool-bash', disabled: true },
  {
    insert: [
      { id: 'pty', name: '@deepseek-ai/dsh-terminal' },
      { id: 'terminal-bash', name: '@deepseek-ai/dsh-terminal-bash', config: { shellPath: process.env.OTHER_BASH } },
      { id: 'persistent-bash', name: '@deepseek-ai/dsh-tool-bash-persistent', config: { timeoutMs: 8000 } },
    ],
  },
]

/** The slow commands take a minute and a half. The older release gets them only if ORACLE_RUNS asks for more. */
const commandsFor = release => (release === CURRENT || process.env.ORACLE_RUNS ? [...QUICK, ...SLOW] : QUICK)
const casesFor = release =>
  commandsFor(release)
    .filter(each => !each.pauseMs)
    .map(each => [each].flat())
const call = command => ({ name: 'bash', args: { command } })

/** A step of the model is slow, so calls go in batches. A case whose notice is looked at has a batch to itself. */
function batchesOf(commands) {
  const batches = []
  for (const [at, each] of commands.entries()) {
    if (each.pauseMs) continue
    const before = commands[at - 1]
    // A job must end after the look at the state, while the shell waits at its prompt.
    if (typeof each !== 'string' || typeof before !== 'string') batches.push({ pauseMs: before?.pauseMs, calls: [] })
    batches.at(-1).calls.push(call([each].flat()[0]), call(STATE))
  }
  return batches
}

/** A job's process id and the harness's markers differ from run to run. After a timeout, the prompt may or may not be in time. */
const steady = text =>
  text
    .replace(/(?<=^\[\d+\] )\d+$|(?<=_(?:START|END)_)[\w-]{36}/gm, 'ID')
    .replace(/(?<=partial output:)(?:\n|dsh> )+/, '')
const OUR_WORDS = /^\[loud-failure\][^]*?--- output ---\n|^\(exit \d+ = .*\n/m

async function converse(context, plugins, release) {
  const home = await createHome(context, plugins, { release })
  mkdirSync(join(home.cwd, 'sub'))
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(home.cwd, name), text, { mode: 0o755 })
  const HISTFILE = join(home.cwd, 'history')
  const STATES = join(home.cwd, 'states')
  const env = { STATES, HISTFILE, HISTSIZE: '9999', HISTFILESIZE: '9999' }
  const cases = casesFor(release)
  const steps = batchesOf(commandsFor(release)).map(batch => () => sleep(batch.pauseMs ?? 0, batch.calls))
  const { results, output } = await home.run(steps, { patch: PATCH, env })
  expect(results, output).toHaveLength(2 * cases.length)
  const states = readFileSync(STATES, 'utf8').split('===\n')
  expect(states).toHaveLength(cases.length + 1)
  const seen = cases.map(([command], at) => {
    const texts = results.slice(2 * at, 2 * at + 2).map(({ text }) => steady(text).replace(OUR_WORDS, ''))
    return { command: command.slice(0, 80), texts, state: states[at] }
  })
  const told = cases.map((_, at) => [results[2 * at].text.match(OUR_WORDS), ...noticesOf(results[2 * at])].join())
  return { seen, told, history: readFileSync(HISTFILE, 'latin1') }
}

test.concurrent.for(RELEASES)(
  'a persistent shell is recorded, and left as it was, on $version',
  async (release, context) => {
    const [bare, recorded] = await Promise.all([converse(context, [], release), converse(context, BOTH, release)])
    for (const [at, seen] of bare.seen.entries()) context.expect.soft(recorded.seen[at]).toEqual(seen)

    const codeIn = words => Number(/exited (\d+)/.exec(words)?.[1]) || null
    const expected = casesFor(release).flatMap(([command, code], at) =>
      code === undefined ? [] : [{ command, code, at }],
    )
    context.expect(expected.map(each => ({ ...each, code: codeIn(recorded.told[each.at]) }))).toEqual(expected)
    context.expect(recorded.history).toContain('eval -- ')
    context.expect(recorded.history).not.toMatch(/builtin|__dsh\b/)
  },
)
