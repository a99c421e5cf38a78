// Whose line is it, and is it told once?
import { describe, expect, test } from 'vitest'
import { outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { err, FAILED, MAKE, NO_COMMAND, out, OVERFLOW, pwsh, TRACE } from './lines.ts'

const judge = (command, streams, config) => configure(config).judge(outcomeOf({ command, ...streams }), {})
const missing = (program, path) => `${program}: ${path}: No such file or directory\n`
const LINT = '2 issues:\n* unused: 2\n'
const GO_FAILED = '--- FAIL: TestA (0.00s)\n'

// With every notice raised to a block, the title names the step.
const RAISED = { rules: ['no-such-file-with-success', 'shell-error'].map(id => ({ id, action: 'error' })) }

test.each([
  ['its file', 'wc a.txt | cat; cat old.log', out(`text\n${missing('wc', 'a.txt')}`), 'wc'],
  ['its input', 'sort <in.txt; cat old.log', out(missing('bash: line 1', 'in.txt')), 'sort'],
  ['its output', 'sort f >no/out; cat old.log', out(missing('bash: line 1', 'no/out')), 'sort'],
  ['its error file', 'sort f 2>no/err; cat old.log', out(missing('bash: line 1', 'no/err')), 'sort'],
  ['its program', 'cat a.py; bazel build; make', err(NO_COMMAND), 'bazel'],
  [
    'one of its expansions',
    'cat old.log; wc source/{a,b}.txt | cat',
    out(`text\n${missing('wc', 'source/b.txt')}`),
    'wc',
  ],
  ['a file that it is fed', 'cat old.log; ls | xargs wc | cat', out(`text\n${missing('wc', 'b')}`), 'wc'],
  ['its wrapper', 'sudo make | tail; ./b | tail', err('sudo: make: command not found\n'), 'make'],
  ['its script', 'perl tools/a.pl | tail; ./b | tail', err('a.pl: error: no input\n'), 'perl'],
  ['its cmdlet', 'Copy-Item a b; Remove-Item c; "done"', pwsh(err("Copy-Item: Cannot find path 'a'.\n")), 'Copy-Item'],
  ["its program's wording", 'ls; git fetch 2>&1 | tail; true', out('x\nfatal: no remote\n'), 'git fetch'],
])('a line belongs to the step that it names by %s', async (_, command, streams, name) =>
  expect((await judge(command, streams, RAISED)).header).toMatch(new RegExp(`^\\[loud-failure\\] ${name}\\b`)),
)

test.each([
  ['is a task runner', 'make build | tail; make lint | tail', out(LINT), 'make build or make lint'],
  ['is in a pipe', './a; ./b | tail; true', out(FAILED), 'b or a: 1 failed'],
  ['lost its status', './a | tail; git fetch', out(FAILED), 'a:'],
  ['lost its status, but not beside a script', './a | tail; ./b', out(FAILED), 'a or b: 1 failed'],
  ['writes its stdout to stderr', 'echo "$v" >&2; ls', err(TRACE), 'echo'],
  [
    'wraps a viewer',
    'conda run ls f 2>&1 | tail',
    out('ERROR conda.cli.main_run:execute(1): `conda run ls f` failed.\n'),
    'ls',
  ],
])('or else to the one that %s', async (_, command, streams, name) =>
  expect((await judge(command, streams)).header).toMatch(new RegExp(`^\\[loud-failure\\] ${name}`)),
)

describe.each([
  ['a short word is no mention', 'wc -l b | cat; cat old.log', out(`text\n${missing('wc', 'abc')}`), []],
  ['nor is a number', 'head -n 1 a.log | cat', out(`text\n${missing('head: line 1', 'b')}`), []],
  ['nor is a search pattern', 'grep absent old.log | tail', out(`text\n${missing('grep', 'absent')}`), []],
  ['a name inside another is no label', './mytool | tail', err('tool: error: no input\n'), []],
  ['nor is the start of another', './toolbox | tail', err('tool: error: no input\n'), []],
  ['a label is not text of a log', "gh api a | jq '.b'", out('{}\ngh: Not Found (HTTP 404)\n'), ['request-failed']],
  [
    'a later line in a shown log is its text',
    'gh run view 1 --log | tail',
    out("a\nerror: unexpected argument '-x' found\n"),
    [],
  ],
  [
    "a viewer's first line may be its own",
    'gh run view -x 2>&1 | tail',
    out("error: unexpected argument '-x' found\n"),
    ['usage-error'],
  ],
  ['but not where it labels its errors', 'cat old.log | tail', out("error: unexpected argument '-x' found\n"), []],
  ['nor is a complaint a mistake', 'gh run view 1 --log | tail', out('open a: no such file or directory\n'), []],
  ["a task may print any tool's line", 'make lint | tail', out(LINT), ['golangci-lint-issues']],
  ['a script may not', './report | tail', out(LINT), []],
  ["nor may a task print a program's everyday line", 'make | tail', err('error: no input\n'), ['error-line']],
  ["a header is only curl's", 'curl -sI http://a >/dev/null 2>&1; cat notes', out('HTTP/2 404\n'), []],
  ['printf can make bad text', "printf '\\xff'", out('\uFFFD'), ['unicode-replacement-character']],
  ['but no failure', 'printf \'%s\' "$v"', out(FAILED), []],
  ['a viewer does not', 'cat a.bin; printf a', out('\uFFFD'), []],
  ['nor does a listing', 'ls', out('\uFFFD'), []],
  [
    'inline code may show a stored panic',
    'python -c "print(open(\'log\').read())" 2>&1 | tail',
    out('panic: a\n\ngoroutine 1 [running]:\n'),
    [],
  ],
  ['or a stored summary', 'python -c "print(open(\'log\').read())" 2>&1 | tail', out(GO_FAILED), []],
  [
    'but not its own error',
    'python -c "open(\'log\').read()" 2>&1 | tail',
    out("FileNotFoundError: [Errno 2] No such file or directory: 'log'\n"),
    ['no-such-file-with-success'],
  ],
])('%s', (_, command, streams, rules) => {
  test(command, async () => expect((await judge(command, streams)).rules ?? []).toEqual(rules))
})

describe('one report for each failure', () => {
  const NO_FILE = missing('cat', 'a')
  test.each([
    ['a missing file in a failed test', 'pytest 2>&1 | tail', out(NO_FILE + FAILED), ['pytest-failed']],
    [
      'a mistake beside it',
      'pytest 2>&1 | tail',
      out(`error: unexpected argument '-x' found\n${FAILED}`),
      ['usage-error', 'pytest-failed'],
    ],
    [
      "another step's crash",
      'pytest | tail; python a.py | tail',
      { stdout: FAILED, stderr: TRACE },
      ['python-traceback-with-success', 'pytest-failed'],
    ],
    [
      "a task's crash, and its runner's summary",
      'make 2>&1 | tail',
      out(TRACE + MAKE),
      ['python-traceback-with-success'],
    ],
    ['a warning beside a summary', 'make 2>&1 | tail', out(OVERFLOW + MAKE), ['make-failed', 'numpy-runtime-warning']],
    ['an error line before a summary', 'make 2>&1 | tail', out(`error: no input\n${MAKE}`), ['make-failed']],
    [
      'two complaints of a script',
      './setup | tail',
      err(NO_COMMAND + NO_FILE),
      ['shell-command-not-found', 'no-such-file-with-success'],
    ],
    ['the same line in both streams', 'pytest | tail', { stdout: FAILED, stderr: FAILED }, ['pytest-failed']],
    [
      'a warning from another step',
      'python a.py; pytest | tail',
      { stdout: '\n', stderr: OVERFLOW },
      ['numpy-runtime-warning', 'unconfirmed-run'],
    ],
    [
      'a failure of another step',
      'python a.py; ruff check | tail',
      { stdout: '\n', stderr: 'Traceback (most recent call last):\n' },
      ['python-traceback-with-success', 'unconfirmed-run'],
    ],
  ])('%s', async (_, command, streams, rules) => {
    const { reasons, ...verdict } = await judge(command, streams)
    expect(verdict.rules).toEqual(rules)
    expect(reasons).toHaveLength(rules.length)
  })

  test('two runs without their lines are two', async () =>
    expect((await judge('pytest | tail; ruff check | tail', out('\n'))).notice.text).toMatch(
      /"pytest" is unconf[^]*"ruff check" is unconf/,
    ))

  test('a block is not dropped for a notice', async () => {
    const rules = [
      { id: 'pytest-failed', action: 'context' },
      { id: 'unconfirmed-run', action: 'error' },
    ]
    const verdict = await judge('pytest 2>&1 | tail', out('FAILED a.py::test_a - no\ntest_b.py .\n'), { rules })
    expect(verdict.rules).toEqual(['unconfirmed-run', 'pytest-failed'])
  })

  const mine = (id, pattern, action) => ({ id, pattern, action, message: 'm' })
  test.each([
    ["a user's rule for the same line stands", [mine('mine', 'failed', 'context')], FAILED, ['pytest-failed', 'mine']],
    ['and replaces a block if it blocks', [mine('mine', 'failed', 'error')], FAILED, ['mine']],
    [
      'it tells nothing of a missing line',
      [mine('mine', 'a', 'context')],
      'test_a.py .\n',
      ['mine', 'unconfirmed-run'],
    ],
    [
      'a summary that is off hides no crash',
      [{ id: 'pytest-failed', action: 'off' }],
      TRACE + FAILED,
      ['python-traceback-with-success'],
    ],
    [
      'but it tells why the line is missing',
      [
        { id: 'pytest-failed', action: 'off' },
        { id: 'unconfirmed-run', action: 'error' },
      ],
      FAILED,
      [],
    ],
  ])('%s', async (_, rules, stdout, ids) =>
    expect((await judge('pytest 2>&1 | tail', out(stdout), { rules })).rules ?? []).toEqual(ids),
  )
})
