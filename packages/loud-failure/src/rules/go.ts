import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CHECK_FAILED, CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'

const SOME_RAN = /^ok {2}\t[^[\n]{1,300}$|^(?:=== RUN|--- PASS|FAIL|Benchmark)/m

export const rules: Rule[] = [
  {
    id: 'go-test-failed',
    ...TESTS_FAILED,
    programs: ['go', 'gotestsum'],
    source: 'runs of Go 1.26',
    cues: ['FAIL', '"Action":"fail"'],
    pattern: /^ {0,16}--- FAIL: |^FAIL(?:$|\t\S)|^\{"Time":"[^"]*","Action":"fail"/,
  },
  {
    id: 'go-no-tests',
    ...NO_TESTS,
    programs: ['go'],
    source: 'runs of Go 1.26',
    cues: ['[no tests to run]'],
    pattern: /^ok {2}\t\S+\t[^[]{0,60}\[no tests to run\]/,
    // `-run '^$'` is the idiom for compiling the tests without running them.
    unless: SOME_RAN,
    unlessCommand: /-run[ =]['"]?(?:\^\$|NONE|xxx)|-bench|-list|grep -v/i,
  },
  {
    // Behind a pipe, the packages that do have tests may have been filtered away.
    id: 'go-no-test-files',
    ...NO_TESTS,
    programs: ['go'],
    source: 'runs of Go 1.26',
    cues: ['[no test files]'],
    pattern: /^\? {3}\t\S+\t\[no test files\]/,
    unless: /^(?:ok {2}|FAIL)\t/m,
    unlessCommand: /\|| -c\b/,
  },
  {
    id: 'golangci-lint-issues',
    ...CHECK_FAILED,
    programs: ['golangci-lint'],
    source: 'runs of golangci-lint 2',
    cues: [' issues:', '.go:', 'level=error'],
    pattern:
      /^[1-9]\d* issues:$|^level=error msg=|^(?:[A-Za-z]:)?[^\s:]{1,200}\.go(?::\d+){1,2}: .{1,900} \([a-z]{3,30}\)$/,
    only: 'programs or tasks',
  },
  {
    id: 'go-errors',
    ...BUILD_FAILED,
    message: 'Go reported errors in the code. Fix them and run it again.',
    programs: ['go', 'gofmt', 'golangci-lint', 'staticcheck'],
    only: 'programs or tasks',
    source: 'runs of Go 1.26',
    cues: ['.go:'],
    pattern: /^(?:vet(?:\.exe)?: )?(?:[A-Za-z]:)?[^\s:]{1,200}\.go:\d+:\d+: \S/,
    stderr: true,
  },
  {
    id: 'go-panic',
    ...CRASHED,
    programs: ['go'],
    source: 'runs of Go 1.26',
    cues: ['panic: ', 'fatal error: ', 'goroutine '],
    pattern: /^panic: |^fatal error: (?:all goroutines|concurrent map|stack overflow)|^goroutine \d+ \[running\]:/,
  },
  {
    id: 'go-command-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    message: 'The go command, or the program that it ran, failed. Fix the cause and run it again.',
    programs: ['go'],
    only: 'programs or tasks',
    source: 'runs of Go 1.26',
    cues: [
      'exit status ',
      'pattern ',
      'go: ',
      ' is not in ',
      'build constraints exclude',
      'no Go files',
      'no required module',
    ],
    pattern:
      /^exit status [1-9]\d*$|^pattern \S+: |^go: (?:cannot |go\.mod file not found|errors parsing|updates to go\.mod needed|invalid )|^package \S+(?: is not in |: build constraints exclude)|^no Go files in |^no required module provides/,
  },
  {
    id: 'go-no-packages',
    action: 'context',
    kind: 'warning',
    message: 'The pattern matched no package, so nothing was built or checked. Check the path and build tags.',
    programs: ['go'],
    source: 'runs of Go 1.26',
    cues: ['matched no packages'],
    pattern: /^go: warning: "[^"]*" matched no packages/,
  },
]

export const examples: RuleExamples = {
  'go-test-failed': {
    hits: [
      {
        command: 'go test . 2>&1 | tail',
        stdout: '--- FAIL: TestBad (0.00s)\n    a_test.go:4: no\nFAIL\nFAIL\tdemo\t0.003s\nFAIL\n',
      },
      { command: 'go test ./... | tail -2', stdout: 'ok  \tdemo/sub\t0.003s\nFAIL\n' },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'go test -run Ok -v . | tail',
        stdout: '=== RUN   TestOk\n--- PASS: TestOk (0.00s)\nPASS\nok  \tdemo\t0.002s\n',
      },
    ],
  },
  'go-no-tests': {
    hits: [{ command: 'go test -run Nothing .', stdout: 'ok  \tdemo\t0.009s [no tests to run]\n' }],
    misses: [
      {
        why: 'another package ran tests',
        command: 'go test -run Ok ./...',
        stdout: 'ok  \tdemo\t0.013s\n?   \tdemo/none\t[no test files]\nok  \tdemo/sub\t0.006s [no tests to run]\n',
      },
      {
        why: 'it only compiles the tests',
        command: "go test -run '^$' .",
        stdout: 'ok  \tdemo\t0.004s [no tests to run]\n',
      },
    ],
  },
  'go-no-test-files': {
    hits: [{ command: 'go test ./none', stdout: '?   \tdemo/none\t[no test files]\n' }],
    misses: [
      {
        why: 'the packages with tests were filtered away',
        command: 'go test -run Ok ./... | grep -v ^ok',
        stdout: '?   \tdemo/none\t[no test files]\n',
      },
    ],
  },
  'golangci-lint-issues': {
    hits: [{ command: 'golangci-lint run . 2>&1 | tail -2', stdout: '1 issues:\n* errcheck: 1\n' }],
    misses: [{ why: 'no issues', command: 'golangci-lint run ./ok 2>&1 | tail -2', stdout: '0 issues.\n' }],
  },
  'go-errors': {
    hits: [{ command: 'go build ./... 2>&1 | head', stdout: '# demo\n./m.go:2:15: declared and not used: unused\n' }],
    misses: [
      {
        why: 'a search prints the same shape',
        command: 'rg --vimgrep unused m.go',
        stdout: 'm.go:2:15:func main() { unused := 1 }\n',
      },
    ],
  },
  'go-panic': {
    hits: [{ command: './app 2>&1 | head -3', stdout: 'panic: no config\n\ngoroutine 1 [running]:\n' }],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'head -3 old.log',
        stdout: 'panic: no config\n\ngoroutine 1 [running]:\n',
      },
    ],
  },
  'go-command-failed': {
    hits: [
      { command: 'go run . 2>&1 | tail', stdout: 'exit status 3\n' },
      {
        command: 'rm go.mod; go build ./... 2>&1 | tail',
        stdout: 'pattern ./...: directory prefix . does not contain main module or its selected dependencies\n',
      },
    ],
    misses: [
      {
        why: 'it only reports progress',
        command: 'rm go.mod; go mod init demo 2>&1 | head -1',
        stdout: 'go: creating new go.mod: module demo\n',
      },
    ],
  },
  'go-no-packages': {
    hits: [{ command: 'go vet ./docs/... 2>&1 | head -1', stdout: 'go: warning: "./docs/..." matched no packages\n' }],
    misses: [
      {
        why: 'a package matched',
        command: 'echo "package docs" > docs/d.go; go list ./docs/...',
        stdout: 'demo/docs\n',
      },
    ],
  },
}
