// `order`, `presets` and `subagents`, in the real dsh.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { ANNOTATED, BLOCKED, BOTH, CRASH, createHome, NO_MATCH, noticesOf, UNTOUCHED } from './support/dsh.ts'

const rules = [
  { id: 'on-error', pattern: 'no output', when: 'error', action: 'error', message: 'm' },
  { id: 'on-any', pattern: 'no output', when: 'any', action: 'error', message: 'm' },
]
const loud = (order, more = []) => ({ id: 'loud-failure', config: { order, rules: [...rules, ...more] } })

function expectLoudFirst(result) {
  expect(result.text).toMatch(/^\[loud-failure\] .*\non-error: [^]*\n\(no output\)\n\[exit code: 1\]$/)
  expect(noticesOf(result)).toEqual([])
}

function expectBenignFirst(result) {
  expect(result.text).toMatch(ANNOTATED)
  expect(noticesOf(result)).toEqual([expect.stringMatching(/^(?![^]*on-error)[^]*on-any/)])
}

test.for([BOTH, BOTH.toReversed()].map(plugins => ({ plugins })))(
  'the order is the configured one, installed as $plugins, and across live reloads',
  async ({ plugins }, context) => {
    const home = await createHome(context, plugins)
    home.configure([loud(10)])
    // Each edit carries a rule that answers `echo edit-N`, so the script can wait until the edit is live.
    const calls = [NO_MATCH]
    const checks = []
    const edit = (name, rows) => {
      const marker = { id: name, pattern: `^${name}`, action: 'error', message: 'm' }
      calls.push(
        async () => {
          await sleep(600)
          home.configure(rows(marker))
          return `echo ${name}`
        },
        ...Array.from({ length: 30 }, (_, n) => async results => {
          if (!results.at(-1).text.startsWith('[loud')) await sleep(300)
          return `echo ${name} ${n}`
        }),
        NO_MATCH,
      )
      checks.push(calls.length - 1)
    }
    edit('second', marker => [loud(30, [marker])])
    edit('third', marker => [loud(30, [marker]), { id: 'dsh-benign-exit', config: { order: 40 } }])
    edit('fourth', marker => [loud(30, [marker]), { id: 'dsh-benign-exit', config: { order: 5 } }])
    edit('fifth', marker => [loud(30, [marker]), { id: 'dsh-benign-exit', disabled: true }])

    const { results } = await home.run(calls)
    expectLoudFirst(results[0])
    for (const [index, check] of [expectBenignFirst, expectLoudFirst, expectBenignFirst, expectLoudFirst].entries())
      check(results[checks[index]])

    home.configure([loud(30)])
    expectBenignFirst((await home.run([NO_MATCH])).results[0])
    home.configure([{ ...loud(10), disabled: true }])
    expect((await home.run([NO_MATCH])).texts[0]).toMatch(ANNOTATED)
  },
)

const scoped = config => [
  { id: 'loud-failure', config },
  { id: 'dsh-benign-exit', config },
]
const ACTIVE = [expect.stringMatching(BLOCKED), expect.stringMatching(ANNOTATED)]
const IDLE = [expect.stringMatching(/^\[stderr\]/), UNTOUCHED]

test("subagents: false leaves a child's calls alone", async context => {
  const home = await createHome(context, BOTH)
  for (const [subagents, expected] of [
    [true, ACTIVE],
    [false, IDLE],
  ]) {
    const delegate = {
      name: 'subagent',
      args: { description: 'Delegate', prompt: 'Child task.', run_in_background: false },
    }
    const { texts, logOf } = await home.run([CRASH, NO_MATCH, delegate], {
      subagents: { 'Child task.': [CRASH, NO_MATCH] },
      patch: scoped({ subagents }),
    })
    expect(texts.slice(0, 2)).toEqual(ACTIVE)
    expect(logOf('Child task.').results.map(result => result.text)).toEqual(expected)
  }
})

test('presets limits both plugins to those agents', async context => {
  const home = await createHome(context, BOTH, 'web')
  for (const [presets, expected] of [
    [['standard'], ACTIVE],
    [['minimal', 'code'], IDLE],
  ]) {
    const { texts, output } = await home.run([CRASH, NO_MATCH], {
      session: { preset: 'standard' },
      patch: scoped({ presets }),
    })
    expect(texts, output).toEqual(expected)
  }
})
