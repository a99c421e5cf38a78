// The first promise, against real bash: a real failure is never called benign.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { recordedOutcome } from '../../core/test/recorded.ts'
import { CATALOGUE, installed, merged, needs, outcomeOf, run, runAsync } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { project } from './project.ts'
import { PROGRAMS } from './trials.ts'

const SOUND = [
  'grep zz a.txt',
  'grep zz a.txt',
  'grep alpha a.txt',
  'grep -q alpha a.txt',
  'grep zz',
  'test -f nothing',
  'test -f a.txt',
  'diff a.txt b.txt',
  'which nosuch',
  'cat a.txt',
  'echo hi',
  'cd .',
  'head -n 1',
  './sound',
]
// Each of these fails whenever it is reached, and names itself with the word BROKEN.
const FAILING = [
  'cat BROKEN',
  'grep zz BROKEN',
  'grep -s zz BROKEN',
  'cd BROKEN',
  'ls BROKEN',
  'diff a.txt BROKEN',
  'cmp -s a.txt BROKEN',
  'git log BROKEN',
  'test BROKEN -gt 1',
  'sed s/BROKEN a.txt',
  'grep zz a.txt >BROKEN/out',
  'grep zz <BROKEN',
  'grep "$((1/0))BROKEN" a.txt',
  'grep zz "$(cat BROKEN)"',
  'BROKEN',
  'false BROKEN',
  'sh quiet.sh BROKEN',
  'sh crash.sh BROKEN',
  'sh swallow.sh BROKEN',
  './swallow.sh BROKEN',
  'timeout 0.01 sleep 5$BROKEN',
]
const REDIRECTS = [
  '',
  '',
  '',
  '',
  ' 2>/dev/null',
  ' 2>&1',
  ' >/dev/null',
  ' &>/dev/null',
  ' 2>&1 >/dev/null',
  ' 2>err.log',
]

/** `text` is the command under test. `traced` is the same, but leaves a file behind when a failing step is reached. */
const both = (template, ...parts) => ({
  text: template(...parts.map(part => part.text)),
  traced: template(...parts.map(part => part.traced)),
})
const redirect = fc.constantFrom(...REDIRECTS)
const leaf = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .tuple(fc.constantFrom(...SOUND), redirect)
      .map(([step, to]) => ({ text: step + to, traced: step + to })),
  },
  {
    weight: 1,
    arbitrary: fc.tuple(fc.constantFrom(...FAILING), redirect, fc.boolean()).map(([step, to, early]) => {
      const text = early && step.includes(' ') ? step.replace(' ', `${to} `) : step + to
      return { text, traced: `{ : >"$REACHED"; ${text}; }` }
    }),
  },
)
const { line } = fc.letrec(tie => ({
  line: fc.oneof(
    { maxDepth: 3, depthSize: 'medium' },
    leaf,
    {
      weight: 3,
      arbitrary: fc
        .tuple(tie('line'), fc.constantFrom(' && ', ' || ', '; ', '\n', ' | ', ' |& '), tie('line'))
        .map(([a, operator, b]) => both((x, y) => x + operator + y, a, b)),
    },
    fc
      .tuple(
        tie('line'),
        redirect,
        fc.constantFrom(
          x => `{ ${x}; }`,
          x => `( ${x} )`,
          x => `for n in 1 2; do ${x}; done`,
          x => `if ${x}; then grep zz a.txt; else grep zz b.txt; fi`,
          x => `{ ! { ${x}; }; }`,
          x => `v=$( ${x} )`,
        ),
      )
      .map(([inner, to, wrap]) => both(x => wrap(x) + to, inner)),
  ),
}))
const script = fc
  .tuple(
    fc.constantFrom('', '', 'set -e; ', 'set -o pipefail; '),
    line,
    fc.constantFrom('', '', ' | grep zz', ' && grep zz a.txt', '; grep zz a.txt'),
  )
  .map(([options, body, ending]) => both(x => options + x + ending, body))

/** Each gives the outcomes that the engine may get for a command. */
const WAYS = {
  'by the text': async (command, cwd) => {
    const result = run(command, { cwd })
    return [result, merged(result)].map(outcomeOf)
  },
  'with a record': async (command, cwd) => [await recordedOutcome(command, { cwd })],
}

test.each(Object.keys(WAYS))('no annotation appears when any step failed, %s', async way => {
  const cwd = project()
  const reached = join(cwd, 'marks', 'reached')
  mkdirSync(join(cwd, 'marks'))
  writeFileSync(join(cwd, 'quiet.sh'), 'exit 1\n')
  writeFileSync(join(cwd, 'crash.sh'), 'kill -SEGV $$\n')
  writeFileSync(join(cwd, 'swallow.sh'), '#!/bin/sh\nsh crash.sh\necho finished\n', { mode: 0o755 })
  writeFileSync(join(cwd, 'sound'), '#!/bin/sh\necho finished\n', { mode: 0o755 })
  const { judge } = configure({})
  const seen = { annotated: 0, refused: 0 }

  await fc.assert(
    fc.asyncProperty(script, async ({ text, traced }) => {
      const outcomes = await WAYS[way](text, cwd)
      if (!outcomes[0].status.code) return
      const annotated = outcomes.some(outcome => judge(outcome, {}).kind === 'annotation')
      seen[annotated ? 'annotated' : 'refused']++
      if (!annotated || !text.includes('BROKEN')) return
      rmSync(reached, { force: true })
      run(traced, { cwd, env: { REACHED: reached } })
      expect(existsSync(reached), outcomes[0].text).toBe(false)
    }),
    { seed: Number(process.env.ORACLE_SEED ?? 2026), numRuns: Number(process.env.ORACLE_RUNS ?? 1000) },
  )

  // The property would hold emptily if nothing, or everything, were annotated.
  expect(seen.annotated).toBeGreaterThan(50)
  expect(seen.refused).toBeGreaterThan(50)
})

const WRAPPERS = [
  '',
  '',
  'command',
  'env',
  'timeout 60',
  'nice',
  'nohup',
  'ionice -c 3',
  'stdbuf -o L',
  'command time -p',
  'sudo -n',
  'flock lock',
  'xargs',
  'builtin',
]
  .map(wrapper => step => `${wrapper} ${step}`)
  .concat(
    ...['bash', 'sh', 'dash'].map(shell => step => `${shell} -c '${step}'`),
    step => `find a.txt -exec ${step} {} +`,
    step => `find a.txt -exec ${step} \\;`,
  )
const USES = [
  '@',
  '@ | grep zzzz',
  '@ 2>&1 | grep zzzz',
  '@ 2>/dev/null | grep zzzz',
  '@ >/dev/null 2>&1 && grep zzzz a.txt',
  '@; grep zzzz a.txt',
  'set -o pipefail; @ | head -n 1',
]

test('no program of the catalogue is cleared when it fails, under any wrapper', async context => {
  needs(context, 'sudo', 'ionice', 'flock')
  const cwd = project()
  const { judge } = configure({})
  const programs = PROGRAMS.filter(({ name, tool }) => tool === 'bash' && installed(name.split(' ')[0]))
  const runsAlone = {}
  let failures = 0
  for (const [index, { trials }] of programs.entries()) {
    const seed = index + Number(process.env.ORACLE_SEED ?? 2026)
    const commands = trials.flatMap(trial => trial.commands).filter(command => !/[;|']|^[A-Z_]+=/.test(command))
    if (commands.length === 0) continue
    const choices = fc.tuple(fc.constantFrom(...commands), fc.constantFrom(...WRAPPERS), fc.constantFrom(...USES))
    for (const [step, wrap, use] of fc.sample(choices, { seed, numRuns: 2 })) {
      const alone = (runsAlone[step] ??= await runAsync(step, { cwd }))
      if (alone.exitCode === 0 || alone.stderr === '' || judge(outcomeOf(alone), {}).kind === 'annotation') continue
      failures++
      const result = await runAsync(
        use.replace('@', () => wrap(step)),
        { cwd },
      )
      for (const each of [result, merged(result)])
        expect.soft(judge(outcomeOf(each), {}).kind, JSON.stringify(each)).toBe('silent')
    }
  }
  expect(failures).toBeGreaterThan(programs.length / 2)
})

test('the walk has every wrapper that can be trusted and run', () => {
  const walked = WRAPPERS.map(wrap => wrap('x'))
    .join(' ')
    .split(' ')
  const trusted = [...CATALOGUE.programs].filter(([, { wraps }]) => wraps && !wraps.foreign && !wraps.language)
  expect(trusted.map(([name]) => name).filter(name => !walked.includes(name))).toEqual(['gtimeout'])
})
