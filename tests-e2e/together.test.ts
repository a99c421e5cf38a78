// `order`, `presets` and `subagents`, in the real dsh.
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { ANNOTATED, BLOCKED, BOTH, CRASH, createHome, NO_MATCH, noticesOf, UNTOUCHED } from './support/dsh.ts'
import { RELEASES } from './support/releases.ts'
import { built, startRuntime } from './tools/runtime.ts'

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

const scoped = config => [
  { id: 'loud-failure', config },
  { id: 'dsh-benign-exit', config },
]
const ACTIVE = [expect.stringMatching(BLOCKED), expect.stringMatching(ANNOTATED)]
const IDLE = [expect.stringMatching(/^\[stderr\]/), UNTOUCHED]

describe.each(RELEASES)('on dsh $version', release => {
  test.for([BOTH, BOTH.toReversed()].map(plugins => ({ plugins })))(
    'the order is the configured one, installed as $plugins, and across live reloads',
    async ({ plugins }, context) => {
      const home = await createHome(context, plugins, { release })
      home.configure([loud(10)])

      // An edit gives each plugin a rule with the edit's name, so the script can ask until both have reloaded.
      async function* edit(name, benignRow) {
        const marker = { id: name, pattern: `^${name}`, when: 'any', message: 'm' }
        const extraRules = [{ command: 'false', exitCodes: [1], reason: name }]
        const rows = [
          loud(30, [marker]),
          { id: 'dsh-benign-exit', disabled: benignRow.disabled, config: { order: benignRow.order, extraRules } },
        ]
        for (let tries = 0; ; tries++) {
          // An edit that comes before the harness watches the file is lost, so it is made again now and then.
          if (tries % 8 === 0) home.configure(`${stringify(rows)}# ${tries}\n`)
          const result = yield `echo ${name} ${tries}; false`
          const annotation = /^\(exit 1 = (\w+)/m.exec(result.text)?.[1]
          const loudIsLive = noticesOf(result).some(text => text.includes(`(${name})`))
          if (loudIsLive && annotation === (benignRow.disabled ? undefined : name)) return
          await sleep(250)
        }
      }
      const { results } = await home.run(
        async function* () {
          expectLoudFirst(yield NO_MATCH)
          yield* edit('second', { order: 20 })
          expectBenignFirst(yield NO_MATCH)
          yield* edit('third', { order: 40 })
          expectLoudFirst(yield NO_MATCH)
          yield* edit('fourth', { order: 5 })
          expectBenignFirst(yield NO_MATCH)
          yield* edit('fifth', { disabled: true })
          yield NO_MATCH
        },
        { patch: release.reloading },
      )
      expectLoudFirst(results.at(-1))

      home.configure([loud(30)])
      expectBenignFirst((await home.run([NO_MATCH])).results[0])
      home.configure([{ ...loud(10), disabled: true }])
      expect((await home.run([NO_MATCH])).texts[0]).toMatch(ANNOTATED)
    },
  )

  test("subagents: false leaves a child's calls alone", async context => {
    const home = await createHome(context, BOTH, { release })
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
    const home = await createHome(context, BOTH, { release, profile: 'web' })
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
})

test.each([
  ['code', 'ptc'],
  ['ptc', 'code'],
])('presets: [%s] also matches %s', async (listed, agentPreset) => {
  const { ctx, call } = await startRuntime([[await built('benign-exit'), { presets: [listed] }]])
  const agent = { session: { header: { agentPreset } } }
  expect((await call('bash', { command: NO_MATCH, description: 'd' }, { agent })).text).toMatch(ANNOTATED)
  await ctx.fiber.dispose()
})
