// Code that we have not parsed can set traps and options. A command that runs some still behaves as it does unrecorded.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bash as backend } from '../src/recorder/bash/index.ts'
import { bare, CARRIERS, needsShell, recorded, SHELLS } from './recorded.ts'
import { run, scratch } from './support.ts'

const HANDLERS = ['exit', 'true; exit', 'false; exit', '(true); exit', 'tidy; exit', 'echo "with $?"', 'exit $?']
const trap = fc
  .tuple(
    fc.constantFrom('trap', 'trap', 'builtin trap', 'command trap'),
    fc.constantFrom(...HANDLERS),
    fc.constantFrom('EXIT', 'EXIT', 'EXIT INT TERM', 'ERR', 'USR1', '0'),
  )
  .map(([name, handler, signals]) => `${name} '${handler}' ${signals}`)
const other = fc.constantFrom(
  ...'-e -u -x -a -E -T -C -f -v'.split(' ').map(flag => `set ${flag}`),
  'set -o pipefail',
  'set -o posix',
  'shopt -s lastpipe',
  'IFS=,',
  'trap - EXIT',
  `trap 'echo left' RETURN`,
  `trap 'echo before' DEBUG`,
  'trap -p',
  'echo "$-"',
  'st 2 | st 0; echo "${PIPESTATUS[@]}"',
  'cat <(echo piped)',
  'st 4',
  'exit 4',
  'return 5',
  '(st 6)',
  '. ./inner.sh',
)
const lines = fc.array(fc.oneof(trap, other, other), { minLength: 1, maxLength: 3 }).map(each => each.join('\n'))
const later = fc.array(fc.oneof(trap, fc.constantFrom('st 0', 'return 7', 'exit 8', 'set -e', '. ./inner.sh')), {
  minLength: 1,
  maxLength: 2,
})
const files = fc.tuple(lines, later, fc.oneof(trap, fc.constant('A=1'))).map(([top, body, inner]) => ({
  'lib.sh': `tidy() { false; }\nlater() {\n${body.join('\n')}\n}\n${top}\n`,
  'inner.sh': `${inner}\n`,
}))
const step = fc.constantFrom(
  'st 0',
  'st 3',
  'st 3 | st 0',
  '(st 3)',
  'later',
  'later',
  'later | cat',
  'v=$(later)',
  'echo "$? $_"',
  'kill -USR1 $$',
)
const sourcing = fc.constantFrom('source ./lib.sh', '. ./lib.sh', '. ./lib.sh || true', 'cd . && . ./lib.sh')
const command = fc
  .tuple(sourcing, fc.array(step, { maxLength: 3 }), fc.constantFrom('; ', '\n'))
  .map(([source, steps, separator]) => ['st 1 | st 0', source, ...steps].join(separator))

function workshop(content = {}) {
  const cwd = scratch()
  for (const [name, text] of Object.entries({ st: '#!/bin/sh\nexit $1\n', ...content }))
    writeFileSync(join(cwd, name), text, { mode: 0o755 })
  return { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } }
}

/** The script, made to take any bash for bash 3. */
function scriptForBash3() {
  const text = backend.startupFile.text.replace('((BASH_VERSINFO >= 4))', '((0))')
  expect(text).not.toBe(backend.startupFile.text)
  const path = join(scratch(), 'recorder.bash')
  writeFileSync(path, text)
  return { path, text }
}

/** The stages of a pipeline trace themselves in any order, and a trace has process ids. */
const steady = result => ({
  ...result,
  stderr: result.stderr
    .replace(/USR1 \d+/g, '')
    .split('\n')
    .sort(),
})
const lastCodes = ({ flow, statuses }) => statuses(flow.steps.at(-2)).codes

const WAYS = [...SHELLS, { ...SHELLS[1], name: 'bash 4.4, taken for bash 3', isOld: true }]

describe.each(WAYS)('on $name', ({ bash, isOld }) => {
  const optionsIn = content => ({ ...workshop(content), bash, startupFile: isOld ? scriptForBash3() : undefined })

  test('no random file changes what a random command does', async context => {
    needsShell(context, bash)
    const options = optionsIn()
    const seed = Number(process.env.ORACLE_SEED ?? 2026)
    const samples = fc.sample(fc.tuple(files, command), { seed, numRuns: Number(process.env.ORACLE_RUNS ?? 50) })
    for (const [index, [content, text]] of samples.entries()) {
      for (const [name, source] of Object.entries(content)) writeFileSync(join(options.cwd, name), source)
      const { result, log } = await recorded(text, { ...options, carrier: CARRIERS[index % 2] })
      expect(log.text, text).not.toBe('')
      expect.soft(steady(result), JSON.stringify({ text, content })).toEqual(steady(await bare(text, options)))
    }
  })

  test("a step after Python's activate script is recorded", async context => {
    needsShell(context, bash)
    const options = optionsIn()
    expect(run('python3 -m venv --without-pip .venv', options).exitCode).toBe(0)
    expect(lastCodes(await recorded('source .venv/bin/activate; st 3 | tail', options))).toEqual([3])
  })

  test('so is one after a sourced function, until that sets a trap', async context => {
    needsShell(context, bash)
    const options = optionsIn({ 'lib.sh': 'use() { A=1; }\nguard() { trap : EXIT; }\n' })
    expect(lastCodes(await recorded('. ./lib.sh; use; st 3 | tail', options))).toEqual(isOld ? undefined : [3])
    expect(lastCodes(await recorded('. ./lib.sh; guard; st 3 | tail', options))).toBeUndefined()
  })
})

test('a function from the environment may set a trap too', async () => {
  const options = workshop()
  options.env['BASH_FUNC_guard%%'] = "() { trap 'true; exit' EXIT; }"
  const { result, refusal } = await recorded('guard; st 0 | cat; st 3', options)
  expect([result.exitCode, refusal]).toEqual([3, undefined])
})
