import { describe, expect, test } from 'vitest'
import { outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const TRACE = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nKeyError: 1\n'
const FAILED = '1 failed, 2 passed in 0.1s\n'
const judge = (run, config) => configure(config).judge(outcomeOf(run), {})

describe('the origin of the text decides', () => {
  test.each(
    [
      ['block', 'python a.py', { stderr: TRACE }],
      ['block', 'python a.py || true', { stderr: TRACE }],
      ['block', 'python a.py 2>&1 | tee log | tail', { stdout: TRACE }],
      ['block', 'python a.py &> "$d/log"; tail "${d}/log"', { stdout: TRACE }],
      ['block', 'python a.py 2>&1 | tee log >/dev/null; cat ./log', { stdout: TRACE }],
      ['block', 'out=$(pytest 2>&1); echo "$out" | tail', { stdout: FAILED }],
      ['block', 'python gen.py; pytest -q', { stdout: '2 passed in 0.1s\n', stderr: TRACE }],
      ['block', 'pytest -q | tail -1; python a.py 2>&1 | tail', { stdout: `2 passed in 0.1s\n${TRACE}` }],
      ['block', 'git diff; pytest | tail', { stdout: FAILED }],
      ['block', 'for n in 1 2; do pytest $n; done', { stdout: FAILED }],
      ['block', 'grep "a(" f || true', { stderr: 'grep: Unmatched ( or \\(\n' }],
      ['block', 'pdflatex a.tex >/dev/null; grep ^! a.log', { stdout: '! Undefined control sequence.\n' }],
      ['block', 'bash -c "pytest | tail"', { stdout: FAILED }],
      ['block', 'rg -t tsx a . 2>&1 | head', { stdout: 'unrecognized file type: tsx\n' }],
      ['block', 'git show HEAD:src/a.py; pytest | tail', { stdout: FAILED }],
      ['notice', 'python a.py', { stdout: TRACE }],
      ['notice', 'sh -c "for" 2>&1 | tail', { stdout: 'sh: 1: Syntax error: Bad for loop variable\n' }],
      ['notice', 'git commit -qF message; git log -1 --format=%B', { stdout: FAILED }],
      ['notice', 'make | tail -1; git show main:ci.log', { stdout: FAILED }],
      ['silent', 'python -c "import sys; print(sys.stdin.read())" < old.log', { stdout: FAILED }],
      ['notice', 'kill $pid; echo stopped', { stderr: 'bash: line 1: kill: (123) - No such process\n' }],
      ['notice', 'cat old.log; pytest | tail', { stdout: FAILED }],
      ['notice', 'bazel --version; echo done', { stderr: 'bash: line 1: bazel: command not found\n' }],
      ['notice', 'git branch -D x 2>&1; echo "exit $?"', { stdout: "error: branch 'x' not found\nexit 1\n" }],
      ['notice', 'cat old.log missing | head', { stdout: `${TRACE}cat: missing: No such file or directory\n` }],
      ['notice', `python a.py | tail # ${'x'.repeat(70_000)}`, { stderr: TRACE }],
      ['silent', `cat old.log # ${'x'.repeat(70_000)}`, { stdout: TRACE }],
      ['silent', 'cat old.log; python a.py > old.log', { stdout: TRACE }],
      ['silent', 'cp old.log copy; cat old.log > copy; cat copy', { stdout: TRACE }],
      ['silent', 'cat old.log; pytest -q | tail -1', { stdout: `${FAILED}3 passed in 0.1s\n` }],
      ['silent', 'cat ci.log 2>&1', { stdout: 'a\ncat: other: No such file or directory\n' }],
      ['silent', 'ls *.log | xargs tail', { stdout: 'bash: line 1: x: command not found\n' }],
      ['silent', 'python -c "print(open(\'old.log\').read())"', { stdout: TRACE }],
      ['silent', 'perl -pe s/a/b/ old.log | tail', { stdout: FAILED }],
      ['silent', 'sqlite3 app.db "select message from log" | head', { stdout: 'Error: disk\n' }],
      ['silent', 'git log --format=%s', { stdout: 'error: handle it\n' }],
      ['silent', '$log = Get-Content old.log; $log', { tool: 'pwsh', stdout: FAILED }],
      ['silent', 'set -x; echo Permission denied >/dev/null', { stderr: '+ echo Permission denied\n' }],
      ['silent', 'mkdir -v d; echo', { stdout: "mkdir: created directory 'd'\n" }],
      ['silent', 'docker logs web', { stderr: TRACE }],
      ['silent', 'kubectl -n prod logs web 2>&1 | tail', { stdout: TRACE }],
      ['silent', 'gh run view 1 --log-failed | tail', { stdout: FAILED }],
      ['silent', 'ssh host "tail app.log"', { stdout: TRACE }],
      ['silent', 'find . -name "*.log" -exec cat {} +', { stdout: TRACE }],
      ['silent', `cat <<'EOF'\n${TRACE}EOF\nmake`, { stdout: TRACE }],
      ['silent', 'npm test 2>&1 | tail', { stdout: 'Error: connection refused\nTests:       3 passed, 3 total\n' }],
      ['silent', 'if ls f; then echo yes; fi', { stderr: "ls: cannot access 'f': No such file or directory\n" }],
      ['silent', 'old --fast || new', { stderr: "old: unrecognized option '--fast'\n" }],
      [
        'silent',
        'sort big | head -1',
        { stdout: 'a\n', stderr: "sort: write failed: 'standard output': Broken pipe\nsort: write error\n" },
      ],
      ['silent', 'grep -n x *', { stdout: 'a:1:x\n', stderr: 'grep: src: Is a directory\n' }],
      ['silent', 'pytest', { stdout: FAILED, exitCode: 1 }],
    ].map(([kind, command, streams]) => [kind, command.slice(0, 70), { command, ...streams }]),
  )('%s: %j', (kind, _, run) => {
    const verdict = judge(run)
    expect(verdict.kind, verdict.reason).toBe(kind)
  })
})

describe('the wording', () => {
  test('says what failed, whose 0 it was and how to get the real status', () => {
    expect(judge({ command: 'python3 -m pytest | tail', stdout: FAILED }).notice.text).toBe(
      [
        '[loud-failure] pytest failed, although the exit code is 0.',
        'pytest-failed: Tests failed. Fix them, or report that they fail. "1 failed, 2 passed in 0.1s"',
        "The exit 0 is tail's, not pytest's. For the real status, drop the pipe or use `set -o pipefail`.",
      ].join('\n'),
    )
  })

  test('gives one finding for one failure', () => {
    const stdout =
      'a.c:1:1: fatal error: b.h: No such file or directory\ncompilation terminated.\nmake: *** [Makefile:2: all] Error 1\n'
    expect(judge({ command: 'make 2>&1 | tail', stdout }).rules).toEqual(['compiler-error'])
    expect(
      judge({
        command: 'python a.py | tail',
        stderr: TRACE.replace('KeyError: 1', "FileNotFoundError: [Errno 2] No such file or directory: 'x'"),
      }).rules,
    ).toEqual(['python-traceback-with-success'])
  })

  test('shows at most three findings, blocks first', () => {
    const rules = [1, 2, 3, 4, 5].map(n => ({
      id: `rule-${n}`,
      pattern: `w${n}`,
      action: n === 5 ? 'error' : 'context',
      message: 'm',
    }))
    const { text } = judge({ command: 'a', stdout: 'w1\nw2\nw3\nw4\nw5\n' }, { rules }).notice
    expect(text.match(/^rule-\d/gm)).toEqual(['rule-5', 'rule-1', 'rule-2'])
    expect(text).toContain('(2 more not shown)')
  })

  test('keeps the exception in a short excerpt', () => {
    expect(judge({ command: 'python a.py', stderr: TRACE }, { excerptChars: 30 }).notice.text).toContain(
      '"Traceback (most r…\\nKeyError: 1"',
    )
  })
})
