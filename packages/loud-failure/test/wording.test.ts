import { describe, expect, test } from 'vitest'
import { failureCatalogue } from '../../core/src/catalogue/index.ts'
import { outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const TRACE = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nKeyError: 1\n'
const FAILED = '=== 2 failed, 1 passed in 0.1s ===\n'
const judge = (run, config, circumstances = {}) => configure(config).judge(outcomeOf(run), circumstances)
const linesOf = async (command, stdout = FAILED) => (await judge({ command, stdout })).header.split('\n')

describe('a block', () => {
  test('has the distinguishing fact first, then the rule', async () => {
    expect(await linesOf('python3 -m pytest | tail')).toEqual([
      '[loud-failure] pytest: 2 failed, 1 passed in 0.1s',
      'pytest-failed',
    ])
  })

  test.each([
    ['pytest | tail', `FAILED a.py::test_a\n${FAILED}`, 'pytest: 2 failed, 1 passed in 0.1s'],
    ['python a.py 2>&1 | tail', TRACE, 'python failed: KeyError: 1'],
    ['pnpm lint | tail; pnpm test | tail', FAILED, 'pnpm lint or pnpm test: 2 failed, 1 passed in 0.1s'],
    ['ruff check | tail; pytest | tail', `All checks passed!\n${FAILED}`, 'pytest: 2 failed, 1 passed in 0.1s'],
    ['./ci.sh | tail; pytest', FAILED, 'ci.sh: 2 failed, 1 passed in 0.1s'],
    ['./one | tail; ./two | tail', FAILED, 'one or two: 2 failed, 1 passed in 0.1s'],
    ['./one 2>&1 | tail; ./two 2>&1 | tail', TRACE, 'A step failed: KeyError: 1'],
    ['sed s/a f 2>&1 | tail', 'sed: unterminated command\n', 'sed failed: unterminated command'],
  ])('names a program only if we know which: %j', async (command, stdout, title) =>
    expect((await linesOf(command, stdout))[0]).toBe(`[loud-failure] ${title}`),
  )

  test.each([
    ['./release.sh; git log | head', 'fatal: tag exists\n', 'fatal: tag exists'],
    ['./run.sh | python -m json.tool; true', TRACE, 'A step failed: KeyError: 1'],
    ['git log nosuch | head; ./release.sh', "fatal: bad revision 'nosuch'\n", "git log: fatal: bad revision 'nosuch'"],
  ])('names none where a script could have printed the line: %j', async (command, stderr, title) =>
    expect((await judge({ command, stderr })).header.split('\n')[0]).toBe(`[loud-failure] ${title}`),
  )

  test('does not say "failed" of a traceback from a program that exited 0', async () => {
    expect((await judge({ command: 'python a.py', stderr: TRACE })).header).toBe(
      '[loud-failure] python printed: KeyError: 1\npython-traceback-with-success',
    )
  })

  test.each([
    [
      'the folders of a long path',
      `open /home/a/${'cache/'.repeat(12)}d1/a: no space left on device`,
      'open …/d1/a: no space left on device',
    ],
    ['the middle of a long line', `${'word '.repeat(30)}a: no space left on device`, '…: no space left on device'],
  ])('drops %s before its cause', async (_, line, fact) =>
    expect((await linesOf('./a 2>&1 | tail', `${line}\n`))[0]).toContain(fact),
  )

  test('has the message of a diagnostic, and not its folders', async () =>
    expect(
      (await linesOf('tsc | tail', "src/modes/interactive/mode.ts(2,8): error TS2304: Cannot find name 'a'.\n"))[0],
    ).toBe("[loud-failure] tsc: mode.ts(2,8): error TS2304: Cannot find name 'a'."))

  test('does not quote its title again', async () => {
    const line = `KeyError: ${'k'.repeat(200)}\n`
    expect((await linesOf('python a.py 2>&1 | cat', line + 'fine\n'.repeat(500)))[1]).toBe('uncaught-error')
  })

  test('has the step and its code for a title where no line tells the cause', async () => {
    const outcome = outcomeOf({ command: 'node a.js 2>&1 | tail -1', stdout: 'Node.js v24.1.0\n' })
    const statuses = step => ({ kind: 'exited', codes: [step.index === 0 ? 1 : 0] })
    expect((await configure({}).judge({ ...outcome, statuses }, {})).header).toMatch(
      /^\[loud-failure\] node exited 1\n/,
    )
  })

  test.each([
    ['the first of two alike', 'pytest | tail', `${FAILED}1 failed in 2s\n`, '2 failed, 1 passed in 0.1s'],
    ['the error after a header', 'python a.py 2>&1 | tail', `ValueError: old\n${TRACE}`, 'KeyError: 1'],
    [
      'the error before a footer',
      'node a.js 2>&1 | tail',
      'RangeError: no\n\nNode.js v24.1.0\nTypeError: later\n',
      'RangeError: no',
    ],
  ])('quotes %s', async (_, command, stdout, fact) =>
    expect((await linesOf(command, stdout))[0]).toContain(`: ${fact}`),
  )

  test('shows at most three findings, blocks first', async () => {
    const rules = [1, 2, 3, 4, 5].map(n => ({
      id: `rule-${n}`,
      pattern: `w${n}`,
      action: n === 5 ? 'error' : 'context',
      message: 'm',
    }))
    const { header } = await judge({ command: 'a', stdout: 'w1\nw2\nw3\nw4\nw5\n' }, { rules })
    expect(header.split('\n')).toEqual([
      '[loud-failure] rule-5: w5',
      'rule-5: m',
      'rule-1: m',
      'rule-2: m',
      '(2 more not shown)',
    ])
  })

  test('quotes no output with excerptChars: 0', async () => {
    expect((await judge({ command: 'python a.py | tail', stderr: TRACE }, { excerptChars: 0 })).header).not.toContain(
      'KeyError',
    )
  })
})

describe('a notice', () => {
  const textOf = async (command, stderr) => (await judge({ command, stderr })).notice.text

  test('names the step, however far into the command it is', async () =>
    expect(
      await textOf('cd /some/long/way/down/the/tree && A=1 cp a b; true', 'cp: a: No such file or directory\n'),
    ).toBe('[loud-failure] "cp a b": A path does not exist: "a" (no-such-file-with-success)'))

  test.each([
    ["cp: cannot stat 'conf/a b.ini': No such file or directory", 'exist: "conf/a b.ini"'],
    ['IO error for operation on conf: No such file or directory (os error 2)', 'exist: "conf"'],
    ['open conf/a.ini: no such file or directory', 'exist: "conf/a.ini"'],
    ["ENOENT: no such file or directory, open 'conf/a.ini'", 'exist: "conf/a.ini"'],
    ["mv: cannot move 'a' to 'b/c': No such file or directory", `"mv: cannot move 'a' to 'b/c'`],
  ])('says which path: %j', async (line, fact) => expect(await textOf('./a; true', `${line}\n`)).toContain(fact))

  test('picks the step that the line mentions, and otherwise quotes no one of its namesakes', async () => {
    const command = 'git checkout one || true; git checkout two || true'
    expect(await textOf(command, "error: pathspec 'two' did not match\n")).toContain('"git checkout two"')
    expect(await textOf('./a one; ./a two; true', 'Error: no input\n')).not.toMatch(/one|two/)
  })

  test('says when the line may be stored text', async () => {
    const { notice } = await judge({ command: 'cat old.log; pytest | tail', stdout: FAILED })
    expect(notice.text).toMatch(/In the call with "pytest": "2 failed.*unless from a shown file/)
  })
})

test('a quote starts near the match, if that is far into its line', async () => {
  const stderr = `${'x'.repeat(300)} oops: No such file or directory\n${'fine\n'.repeat(500)}`
  const { text } = (
    await judge({ command: './a | tail', stderr }, { rules: [{ id: 'mine', pattern: 'oops', message: 'm' }] })
  ).notice
  expect(text).toMatch(/"…x{79} oops: No such file or directory" \(mine/)
  expect((await judge({ command: './a | tail', stderr })).notice.text).toMatch(
    /"…x{20,40} oops: No such file or directory"/,
  )
})

test.each([
  [
    'make 2>&1 | tail',
    'a.c:1:1: fatal error: b.h: No such file or directory\nmake: *** [Makefile:2: all] Error 1\n',
    ['compiler-error'],
  ],
  [
    'python a.py 2>&1 | tail',
    TRACE.replace('KeyError: 1', 'OSError: No such file or directory'),
    ['python-traceback-with-success'],
  ],
  ['npm test 2>&1 | tail', `${FAILED}Tests:       1 failed, 2 total\n`, ['pytest-failed']],
  ['pytest 2>&1 | tail', TRACE + FAILED, ['pytest-failed']],
  ['pytest | tail; tsc | tail', `${FAILED}a.ts(1,1): error TS1: no\n`, ['pytest-failed', 'tsc-errors']],
])('each failure of %j is told once', async (command, stdout, rules) =>
  expect((await judge({ command, stdout })).rules).toEqual(rules),
)

test('no built-in message gives an order', () => {
  const order = /(?:^|[.;] )(?:Fix|Check|Run|Rerun|Use|Do|Report|Read|Install|Resolve)\b/
  expect(failureCatalogue('linux').rules.filter(rule => order.test(rule.message))).toEqual([])
})
