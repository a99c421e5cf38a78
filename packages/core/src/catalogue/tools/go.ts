// The Go toolchain.
import type { CodeMeanings, FailureRule, SuccessLine } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Program } from '../../shell/programs/program.ts'
import { readersOf } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import { anyOf, BUILD_FAILED, CHECK_FAILED, CRASHED, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const SOME_RAN = /^ok {2}\t[^[\n]{1,300}$|^(?:=== RUN|--- PASS|FAIL|Benchmark)/m
/** `-run '^$'` is the idiom for compiling the tests without running them. A search may drop the packages that ran some. */
function meansToRunTests(step: Step): boolean {
  const { invocation } = step
  const selectsNone = invocation.values['-run']?.some(pattern => /^(?:\^\$|NONE|xxx)/i.test(pattern))
  const dropsLines = readersOf(step).some(reader => reader.invocation.flags.has('-v'))
  return (
    (invocation.name !== 'go' || invocation.command === 'go test') &&
    !selectsNone &&
    !dropsLines &&
    !hasFlag(invocation, ['-bench', '-list', '-c'])
  )
}

const COMMON_LINTERS = words(`errcheck errorlint exhaustive forbidigo gocritic gofmt goimports gosec govet ineffassign
  misspell nolintlint revive staticcheck testifylint typecheck unparam unused wrapcheck`).map(name => `* ${name}: `)

export const programs: Program[] = [
  { names: ['go'], syntax: { style: 'words', valueFlags: ['-C'], takesVerb: true } },
  { names: ['go env', 'go version'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  {
    names: ['go test'],
    syntax: { style: 'words', valueFlags: words('-run -tags -count -timeout -bench') },
    output: { kind: 'tests' },
  },
  { names: ['gotestsum'], output: { kind: 'tests' } },
  { names: ['golangci-lint run'] },
]

export const failures: FailureRule[] = [
  {
    id: 'go-test-failed',
    ...TESTS_FAILED,
    programs: ['go', 'gotestsum'],
    source: 'runs of Go 1.26',
    lines: [
      { cues: ['FAIL'], pattern: /^ {0,16}--- FAIL: / },
      { cues: ['FAIL'], pattern: /^FAIL\t\S/ },
      { cues: ['FAIL'], pattern: /^FAIL$/, tellsNoCause: true },
      { cues: ['"Action":"fail"'], pattern: /^\{"Time":"[^"]*","Action":"fail"/ },
    ],
  },
  {
    id: 'go-no-tests',
    ...NO_TESTS,
    programs: ['go'],
    source: 'runs of Go 1.26',
    lines: [{ cues: ['[no tests to run]'], pattern: /^ok {2}\t\S+\t[^[]{0,60}\[no tests to run\]/ }],
    when: { notOutput: SOME_RAN, step: meansToRunTests },
  },
  {
    // Behind a pipe, the packages that do have tests may have been filtered away.
    id: 'go-no-test-files',
    ...NO_TESTS,
    programs: ['go'],
    source: 'runs of Go 1.26',
    lines: [{ cues: ['[no test files]'], pattern: /^\? {3}\t\S+\t\[no test files\]/ }],
    when: { notOutput: /^(?:ok {2}|FAIL)\t/m, step: step => meansToRunTests(step) && readersOf(step).length === 0 },
  },
  {
    id: 'golangci-lint-issues',
    ...CHECK_FAILED,
    programs: ['golangci-lint'],
    source: 'runs of golangci-lint 2',
    only: 'programs or tasks',
    lines: [
      { cues: ['level=error'], pattern: /^level=error msg=/ },
      { cues: ['.go:'], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.go(?::\d+){1,2}: .{1,900} \([a-z]{3,30}\)$/ },
      { cues: [' issues:'], pattern: /^[1-9]\d* issues:$/ },
      // It ends with a count for each linter.
      { cues: COMMON_LINTERS, pattern: new RegExp(`^${anyOf(COMMON_LINTERS)}[1-9]\\d*$`) },
    ],
  },
  {
    id: 'go-errors',
    ...BUILD_FAILED,
    message: 'The Go code has errors.',
    programs: ['go', 'gofmt', 'golangci-lint', 'staticcheck'],
    only: 'programs or tasks',
    source: 'runs of Go 1.26',
    stderr: true,
    lines: [{ cues: ['.go:'], pattern: /^(?:vet(?:\.exe)?: )?(?:[A-Za-z]:)?[^\s:]{1,200}\.go:\d+:\d+: \S/ }],
  },
  {
    id: 'go-panic',
    ...CRASHED,
    programs: ['go'],
    source: 'runs of Go 1.26',
    lines: [
      { cues: ['panic: '], pattern: /^panic: / },
      { cues: ['fatal error: '], pattern: /^fatal error: (?:all goroutines|concurrent map|stack overflow)/ },
      { cues: ['goroutine '], pattern: /^goroutine \d+ \[running\]:/, tellsNoCause: true },
    ],
  },
  {
    id: 'go-command-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    message: 'The go command failed.',
    programs: ['go'],
    only: 'programs or tasks',
    source: 'runs of Go 1.26',
    lines: [
      { cues: ['pattern '], pattern: /^pattern \S+: / },
      {
        cues: ['go: '],
        pattern:
          /^go: (?:cannot |go\.mod file not found|errors parsing|updates to go\.mod needed|invalid |build output )/,
      },
      {
        cues: [' is not in ', 'build constraints exclude'],
        pattern: /^package \S+(?: is not in |: build constraints exclude)/,
      },
      { cues: ['no Go files'], pattern: /^no Go files in / },
      {
        cues: ['no non-test Go files', ': directory not found'],
        pattern: /^\S{1,300}: no non-test Go files in |^stat \S{1,300}: directory not found$/,
      },
      {
        cues: ['no required module', 'cannot find module'],
        pattern: /^(?:no required module provides|cannot find module providing) /,
      },
      // What follows an error in the code, or a missing module.
      {
        cues: ['\twant (', '\tgo get ', '\tgo mod '],
        pattern: /^\t(?:want \(.{0,300}\)|go get \S+|go mod (?:tidy|download \S+))$/,
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'go-no-packages',
    action: 'context',
    kind: 'warning',
    message: 'The pattern matched no package, so nothing was built or checked.',
    programs: ['go'],
    source: 'runs of Go 1.26',
    lines: [{ cues: ['matched no packages'], pattern: /^go: warning: "[^"]*" matched no packages/ }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['go test'],
    pattern: /^(?:ok {2}\t|\? {3}\t|PASS$)|\tcoverage: /,
    passed: /^(?:ok {2}\t|PASS$|--- PASS: )/,
    unless: words('-c -json -list -n'),
    source: 'runs of Go 1.26',
  },
  {
    commands: ['golangci-lint run'],
    // Release 1 prints nothing at all.
    pattern: /^0 issues\.|(?<![^])(?![^])/,
    source: 'runs of golangci-lint 2',
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['go test'],
    codes: { 1: 'tests failed, or did not build', 2: 'bad usage' },
    source: 'runs of Go 1.26',
  },
  {
    commands: ['go build', 'go install'],
    codes: { 1: 'the build failed', 2: 'bad usage' },
    source: 'runs of Go 1.26',
  },
  {
    commands: ['go vet'],
    codes: { 1: 'problems found, or it did not build', 2: 'bad usage' },
    source: 'runs of Go 1.26',
  },
]

export const examples: Examples = {
  meanings: {
    'go test': { 1: 'go test ./missing', 2: 'go test -count=many' },
    'go build': { 1: 'go build ./missing', 2: 'go build -nosuch' },
    'go vet': { 1: 'go vet ./missing', 2: 'go vet -nosuch' },
  },
  failures: {
    'go-test-failed': {
      hits: [
        {
          command: 'go test -json . | tail -1',
          stdout: '{"Time":"2026-12-26T09:45:53.723987376Z","Action":"fail","Package":"demo","Elapsed":0.004}',
        },

        {
          command: 'go test . 2>&1 | tail',
          stdout: ['--- FAIL: TestBad (0.00s)', '    a_test.go:4: no', 'FAIL', 'FAIL\tdemo\t0.003s', 'FAIL'],
        },
        { command: 'go test ./... | tail -2', stdout: ['ok  \tdemo/sub\t0.003s', 'FAIL'] },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'go test -run Ok -v . | tail',
          stdout: ['=== RUN   TestOk', '--- PASS: TestOk (0.00s)', 'PASS', 'ok  \tdemo\t0.002s'],
        },
      ],
    },
    'go-no-tests': {
      hits: [{ command: 'go test -run Nothing .', stdout: 'ok  \tdemo\t0.009s [no tests to run]' }],
      misses: [
        {
          why: 'another package ran tests',
          command: 'go test -run Ok ./...',
          stdout: [
            'ok  \tdemo\t0.013s',
            '?   \tdemo/none\t[no test files]',
            'ok  \tdemo/sub\t0.006s [no tests to run]',
          ],
        },
        {
          why: 'it only compiles the tests',
          command: "go test -run '^$' .",
          stdout: 'ok  \tdemo\t0.004s [no tests to run]',
        },
      ],
    },
    'go-no-test-files': {
      hits: [{ command: 'go test ./none', stdout: '?   \tdemo/none\t[no test files]' }],
      misses: [
        {
          why: 'the packages with tests were filtered away',
          command: 'go test -run Ok ./... | grep -v ^ok',
          stdout: '?   \tdemo/none\t[no test files]',
        },
      ],
    },
    'golangci-lint-issues': {
      hits: [
        {
          command: 'golangci-lint run ./dead | head -1',
          stdout: 'dead/m.go:3:22: Error return value of `os.Remove` is not checked (errcheck)',
        },
        {
          command: 'golangci-lint run ./nosuch 2>&1 | head -1 | cut -c1-70',
          stdout: 'level=error msg="[linters_context] typechecking error: stat /project/n',
        },
        { command: 'golangci-lint run . 2>&1 | tail -2', stdout: ['1 issues:', '* errcheck: 1'] },
      ],
      misses: [{ why: 'no issues', command: 'golangci-lint run ./ok 2>&1 | tail -2', stdout: '0 issues.' }],
    },
    'go-errors': {
      hits: [
        { command: 'go build ./... 2>&1 | head', stdout: ['# demo', './m.go:2:15: declared and not used: unused'] },
      ],
      misses: [
        {
          why: 'a search prints the same shape',
          command: 'rg --vimgrep unused m.go',
          stdout: 'm.go:2:15:func main() { unused := 1 }',
        },
      ],
    },
    'go-panic': {
      hits: [
        { command: 'go run ./dead 2>&1 | head -1', stdout: 'fatal error: all goroutines are asleep - deadlock!' },
        { command: './app 2>&1 | head -3', stdout: ['panic: no config', '', 'goroutine 1 [running]:'] },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'head -3 old.log',
          stdout: ['panic: no config', '', 'goroutine 1 [running]:'],
        },
      ],
    },
    'go-command-failed': {
      hits: [
        { command: 'go vet ./types 2>&1 | tail -1', stdout: '\twant ()' },

        { command: 'go build ./nosuch 2>&1 | tail', stdout: 'stat /project/nosuch: directory not found' },

        {
          command: 'cd /usr; go mod tidy 2>&1 | head -1 | cut -c1-70',
          stdout: 'go: go.mod file not found in current directory or any parent directory',
        },
        { command: 'go build nosuch 2>&1 | head -1 | cut -c1-28', stdout: 'package nosuch is not in std' },
        { command: 'go build ./empty 2>&1 | head -1', stdout: 'no Go files in /project/empty' },
        {
          command: 'GOFLAGS=-mod=readonly GOPROXY=off go build example.com/nosuch 2>&1 | head -1',
          stdout: 'cannot find module providing package example.com/nosuch: import lookup disabled by -mod=readonly',
        },

        {
          command: 'rm go.mod; go build ./... 2>&1 | tail',
          stdout: 'pattern ./...: directory prefix . does not contain main module or its selected dependencies',
        },
      ],
      misses: [
        {
          why: 'it only reports progress',
          command: 'rm go.mod; go mod init demo 2>&1 | head -1',
          stdout: 'go: creating new go.mod: module demo',
        },
      ],
    },
    'go-no-packages': {
      hits: [{ command: 'go vet ./docs/... 2>&1 | head -1', stdout: 'go: warning: "./docs/..." matched no packages' }],
      misses: [
        {
          why: 'a package matched',
          command: 'echo "package docs" > docs/d.go; go list ./docs/...',
          stdout: 'demo/docs',
        },
      ],
    },
  },
  successes: [
    { command: 'go test -run Ok . ./ok 2>&1 | tail', stdout: ['ok  \tdemo\t0.003s', '?   \tdemo/ok\t[no test files]'] },
    { command: 'golangci-lint run ./ok 2>&1 | tail', stdout: '0 issues.' },
  ],
}
