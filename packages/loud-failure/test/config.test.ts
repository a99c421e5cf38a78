import { describe, expect, test } from 'vitest'
import { outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const ID = 'python-traceback-with-success'
const CRASH = { command: 'python a.py | tail', stderr: 'Traceback (most recent call last):\nKeyError: 1\n' }
const RULE = { id: 'mine', pattern: 'oops', action: 'error', message: 'It broke: {{x}} $& %s.' }
const judge = (config, run) => configure(config).judge(outcomeOf({ command: 'cat f', ...run }), {})

test.each([
  [{ rules: [{ ...RULE, pattern: '(' }] }, /rule "mine": invalid pattern: .*Unterminated group/],
  [{ rules: [{ ...RULE, flags: 'g' }] }, /rule "mine": flag "g"/],
  [{ rules: [{ ...RULE, flags: 'iy' }] }, /rule "mine": flag "y"/],
  [{ rules: [RULE, RULE] }, /rule "mine": duplicate id/],
  [{ rules: [{ ...RULE, message: ' ' }] }, /rule "mine": message is empty/],
  [{ rules: [{ ...RULE, patern: 'x' }] }, /rule "mine": unknown key "patern"/],
  [{ rules: [{ ...RULE, when: 'never' }] }, /rule "mine": .*when/],
  [{ rules: [{ id: 'nosuch', action: 'off' }] }, /rule "nosuch": there is no built-in rule/],
  [{ rules: [{ pattern: 'x', message: 'm' }] }, /rules\[0\]: id is empty/],
  [{ rules: [null] }, /rules\[0\]: id is empty/],
  [{ disable: ['nosuch'] }, /disable: unknown rule id "nosuch"/],
  [{ rule: [] }, /unknown key "rule"/],
  [{ excerptChars: -1 }, /excerptChars/],
])('refuses %j', (config, message) => {
  expect(() => configure(config)).toThrow(message)
  expect(() => configure(config)).toThrow(/^loud-failure: /)
})

describe('built-ins', () => {
  test.each([
    [{ disable: [ID] }, 'silent'],
    [{ builtinRules: false }, 'silent'],
    [{ rules: [{ id: ID, action: 'off' }] }, 'silent'],
    [{ rules: [{ id: ID, action: 'context' }] }, 'notice'],
    [{ rules: [{ id: ID, pattern: 'other', message: 'm' }] }, 'silent'],
    [{ shellTools: ['pwsh'] }, 'silent'],
    [{}, 'block'],
  ])('%j gives %s', (config, kind) => expect(judge(config, CRASH).kind).toBe(kind))

  test('a notice can be raised to a block, and still ignores displayed text', () => {
    const config = { rules: [{ id: 'no-such-file-with-success', action: 'error' }] }
    expect(
      judge(config, { command: 'cp a b; true', stderr: "cp: cannot stat 'a': No such file or directory\n" }).kind,
    ).toBe('block')
    expect(judge(config, { stdout: "cp: cannot stat 'a': No such file or directory\n" }).kind).toBe('silent')
  })
})

describe('a user rule', () => {
  test('matches displayed text too, and its message is shown as written', () => {
    expect(judge({ rules: [RULE] }, { stdout: 'a\nb oops c\nd\n' }).notice.text).toContain(
      'mine: It broke: {{x}} $& %s. "b oops c"',
    )
  })

  test.each([
    ['success', 0, 'block'],
    ['success', 2, 'silent'],
    ['error', 0, 'silent'],
    ['error', 2, 'block'],
    ['any', 0, 'block'],
    ['any', 2, 'block'],
  ])('when: %s on exit %i gives %s', (when, exitCode, kind) =>
    expect(judge({ rules: [{ ...RULE, when }] }, { stdout: 'oops', exitCode }).kind).toBe(kind),
  )

  test.each([
    [[], 'block'],
    [['read'], 'silent'],
    [['*'], 'block'],
  ])('tools: %j gives %s', (tools, kind) => {
    expect(judge({ rules: [{ ...RULE, tools }] }, { stdout: 'oops' }).kind).toBe(kind)
  })

  test('honours its flags, and sees through colour and CRLF', () => {
    expect(
      judge({ rules: [{ ...RULE, pattern: '^a\\nOOPS$', flags: 'im' }] }, { stdout: 'a\r\n\x1B[31moo\x1B[0mps\r\n' })
        .kind,
    ).toBe('block')
    expect(judge({ rules: [{ ...RULE, pattern: '\\x1b\\[31m' }] }, { stdout: '\x1B[31mred' }).kind).toBe('block')
  })

  test('that runs away is skipped and named once, and the others still run', () => {
    const { judge: once } = configure({ rules: [{ ...RULE, id: 'runaway', pattern: '(a+)+$' }, RULE] })
    const verdicts = ['', 'oops', 'oops', 'oops'].map(more =>
      once(outcomeOf({ command: 'a', stdout: `${'a'.repeat(60)}!${more}` }), {}),
    )
    expect(verdicts.map(verdict => verdict.rules)).toEqual([undefined, ['mine'], ['mine'], ['mine']])
    expect(verdicts.map(verdict => verdict.warning?.text)).toEqual([
      expect.stringMatching(/^\[loud-failure\] Rule runaway /),
      undefined,
      undefined,
      undefined,
    ])
  })
})
