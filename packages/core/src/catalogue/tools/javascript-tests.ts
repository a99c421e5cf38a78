// JavaScript's test runners.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { hasVerb, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const JEST_PASSED = /^Tests: {1,8}(?:\d+ (?:skipped|todo), ){0,2}[1-9]\d* passed/
const VITEST_PASSED = /^ {1,6}Tests {2}[1-9]\d* passed/
const NODE_PASSED = /^[ℹ#] fail 0$(?!\s{1,4}[ℹ#] cancelled [1-9])/
const PLAYWRIGHT_PASSED = /^ {2}[1-9]\d* passed \(/
const JASMINE_PASSED = /^[1-9]\d* specs?, 0 failures/

export const programs: Program[] = [
  {
    names: ['jest', 'vitest', 'mocha', 'jasmine', 'playwright', 'ava', 'bun test', 'deno test'],
    output: { kind: 'tests' },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'jest-failed',
    ...TESTS_FAILED,
    programs: ['jest'],
    source: 'runs of Jest 30',
    lines: [
      { cues: ['Tests: '], pattern: /^Tests: +[1-9]\d* failed/ },
      { cues: ['Test Suites: '], pattern: /^Test Suites: +[1-9]\d* failed/ },
      { cues: ['FAIL '], pattern: /^FAIL \S{1,200}\.[cm]?[jt]sx?\b/ },
      { cues: ['Test suite failed'], pattern: /^ {2}● Test suite failed to run/ },
    ],
  },
  {
    id: 'vitest-failed',
    ...TESTS_FAILED,
    programs: ['vitest'],
    source: 'runs of Vitest 4 and 5',
    lines: [
      { cues: ['Tests  '], pattern: /^ *Tests {2}[1-9]\d* failed/ },
      { cues: ['Test Files '], pattern: /^ *Test Files {2}[1-9]\d* failed/ },
      { cues: ['Errors  '], pattern: /^ +Errors {2}[1-9]\d* error/ },
      { cues: [' FAIL  '], pattern: /^ FAIL {2}\S/ },
      { cues: ['Failed Tests', 'Failed Suites'], pattern: /^⎯+ Failed (?:Tests|Suites) \d/, tellsNoCause: true },
    ],
  },
  {
    id: 'mocha-failed',
    ...TESTS_FAILED,
    programs: ['mocha'],
    source: 'runs of Mocha 12',
    lines: [
      { cues: [' failing'], pattern: /^ {0,4}[1-9]\d* failing$/ },
      // The stack of a failure, which follows the counts. An error that a test logs is less indented.
      { cues: ['      at Context.'], pattern: /^ {6}at Context\.<anonymous> \(/, tellsNoCause: true },
    ],
  },
  {
    id: 'node-test-failed',
    ...TESTS_FAILED,
    programs: ['node', 'tsx'],
    source: 'runs of Node 24 and 26',
    lines: [{ cues: [' fail ', ' cancelled '], pattern: /^[ℹ#] (?:fail|cancelled) [1-9]\d*$/ }],
  },
  {
    // The failures are reported after the counts, so `tail` keeps only these. An error that a test logs is less indented.
    id: 'node-test-report',
    ...TESTS_FAILED,
    general: true,
    programs: ['node', 'tsx'],
    source: 'runs of Node 20, 24 and 26',
    lines: [
      {
        cues: ['failing tests:', "'test failed'"],
        pattern: /^✖ failing tests:|^ {2}'test failed'$/,
        tellsNoCause: true,
      },
      {
        cues: ['node:internal/test_runner/', "code: 'ERR_ASSERTION'", "    operator: '", "    diff: 'simple'"],
        pattern:
          /^ {6}at .{1,80}\(node:internal\/test_runner\/|^ {4}(?:code: 'ERR_ASSERTION'|operator: '(?:\w{0,12}Equal|[=!]=|match|throws|rejects)'|diff: 'simple')/,
        tellsNoCause: true,
      },
    ],
    // A test that is marked as to do is reported alike, and fails nothing.
    when: { notOutput: /^[ℹ#] fail 0$|ms\) # TODO$/m },
  },
  {
    id: 'bun-test-failed',
    ...TESTS_FAILED,
    programs: ['bun'],
    source: 'runs of Bun 1.5',
    lines: [
      { cues: [' fail\n'], pattern: /^ {1,4}[1-9]\d* fail$/ },
      { cues: ['(fail)'], pattern: /^\(fail\) \S/ },
      // An error outside any test fails the run, beside " 0 fail".
      { cues: [' error\n', ' errors\n'], pattern: /^ [1-9]\d* errors?$/ },
    ],
  },
  {
    id: 'playwright-failed',
    ...TESTS_FAILED,
    programs: ['playwright'],
    source: 'runs of Playwright 1.66',
    lines: [{ cues: [' failed\n', ' interrupted\n'], pattern: /^ {2}[1-9]\d* (?:failed|interrupted)$/ }],
  },
  {
    id: 'test-runner-error',
    ...TESTS_FAILED,
    message: 'The test runner stopped before it ran any test.',
    programs: ['jest', 'vitest'],
    source: 'runs of Jest 30 and Vitest 5',
    detail: /\S/,
    lines: [{ cues: ['● Validation Error', '⎯ Startup Error'], pattern: /^● Validation Error:|^⎯+ Startup Error ⎯/ }],
  },
  {
    id: 'js-no-tests',
    ...NO_TESTS,
    source: 'runs of Jest, Vitest, Mocha, node:test, Bun and Playwright',
    lines: [
      { cues: ['No test'], pattern: /^(?:Error: )?No test(?:s| files) found\b/ },
      { cues: ['Tests: '], pattern: /^Tests: +(?:\d+ skipped, \d+|0) total/ },
      { cues: ['Tests  '], pattern: /^ +Tests {2}(?:\d+ skipped \(|no tests)/ },
      { cues: ['0 passing'], pattern: /^ {2}0 passing\b/ },
      { cues: [' tests 0'], pattern: /^[ℹ#] tests 0$/ },
      { cues: ['Tests need "'], pattern: /^(?:note: )?Tests need "\.test"/ },
      // What Jest, Vitest and Bun print last, after saying where they looked.
      {
        cues: [' - 0 matches', 'exclude:  **/', 'Learn more about bun test'],
        pattern: /^Pattern: .{0,300} - 0 matches$|^exclude: {2}\*\*\/node_modules|^Learn more about bun test/,
        tellsNoCause: true,
      },
      {
        cues: ['matched 0 tests', '0 test files'],
        pattern: /^error: (?:regex "[^"]*" matched 0 tests|0 test files matching)/,
      },
      { cues: ['Ran 0 tests across'], pattern: /^Ran 0 tests across/ },
    ],
    // In a workspace, one package may have no tests while others do.
    when: { notOutput: /\b[1-9]\d{0,6} (?:pass|fail)|[ℹ#] tests [1-9]/ },
  },
  {
    id: 'jasmine-failed',
    ...TESTS_FAILED,
    programs: ['jasmine'],
    source: 'runs of Jasmine 7',
    lines: [{ cues: [' failure'], pattern: /^\d+ specs?, [1-9]\d* failure/ }],
  },
  {
    id: 'jasmine-no-tests',
    ...NO_TESTS,
    programs: ['jasmine'],
    source: 'runs of Jasmine 7',
    lines: [
      { cues: ['0 specs, '], pattern: /^0 specs, 0 failures/ },
      { cues: ['No specs found'], pattern: /^(?:Incomplete: )?No specs found/ },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['jest'],
    pattern: JEST_PASSED,
    passed: JEST_PASSED,
    stderr: true,
    // Three of the summary, and up to three about handles that were left open.
    linesAfter: 6,
    unless: words('--listTests --showConfig --reporters --clearCache --init --watch --watchAll'),
    source: 'runs of Jest 30',
  },
  {
    commands: ['vitest'],
    pattern: VITEST_PASSED,
    passed: VITEST_PASSED,
    // Three of the summary, and Vitest 5's hint on how to run faster.
    linesAfter: 6,
    unless: words('--reporter --coverage --typecheck --watch'),
    when: step => !hasVerb('list', 'bench', 'init')(step),
    source: 'runs of Vitest 4 and 5',
  },
  {
    commands: ['mocha'],
    pattern: /^ {2}\d+ passing\b/,
    passed: /^ {2}[1-9]\d* passing\b/,
    linesAfter: 2,
    unless: words('-R --reporter -w --watch'),
    source: 'runs of Mocha 12',
  },
  {
    commands: ['node'],
    pattern: NODE_PASSED,
    passed: NODE_PASSED,
    final: true,
    linesAfter: 4,
    unless: words('--test-reporter --experimental-test-coverage --watch'),
    cue: '--test',
    when: step => step.invocation.flags.has('--test'),
    source: 'runs of Node 24',
  },
  {
    commands: ['bun test'],
    pattern: /^ 0 fail$/,
    passed: /^ 0 fail$/,
    stderr: true,
    linesAfter: 3,
    unless: ['--watch'],
    source: 'runs of Bun 1.5',
  },
  {
    commands: ['playwright'],
    pattern: PLAYWRIGHT_PASSED,
    passed: PLAYWRIGHT_PASSED,
    linesAfter: 5,
    unless: words('--reporter --list --ui'),
    when: hasVerb('test'),
    source: 'runs of Playwright 1.66',
  },
  {
    commands: ['jasmine'],
    pattern: JASMINE_PASSED,
    passed: JASMINE_PASSED,
    linesAfter: 2,
    unless: ['--reporter'],
    when: step => !hasVerb('init', 'examples')(step),
    source: 'runs of Jasmine 7',
  },
]

export const examples: Examples = {
  failures: {
    'jest-failed': {
      hits: [
        { command: 'npx jest b/c 2>&1 | grep ●', stdout: '  ● Test suite failed to run' },
        { command: 'jest b/a 2>&1 | head -1', stdout: 'FAIL b/a.test.js' },

        {
          command: 'npx jest 2>&1 | tail -5',
          stdout: [
            'Test Suites: 1 failed, 1 total',
            'Tests:       1 failed, 1 passed, 2 total',
            'Snapshots:   0 total',
            'Time:        1.284 s',
            'Ran all test suites.',
          ],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'npx jest -t ok 2>&1 | tail -5',
          stdout: [
            'Test Suites: 1 passed, 1 total',
            'Tests:       1 skipped, 1 passed, 2 total',
            'Snapshots:   0 total',
            'Time:        0.927 s',
            'Ran all test suites with tests matching "ok".',
          ],
        },
      ],
    },
    'vitest-failed': {
      hits: [
        { command: 'npx vitest run --globals e/a 2>&1 | grep "  Errors"', stdout: '     Errors  1 error' },
        {
          command: 'npx vitest run --globals b/a 2>&1 | grep -E "FAIL|Failed T"',
          stdout: ['⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯', ' FAIL  b/a.test.js > bad'],
        },

        {
          command: 'npx vitest run --globals 2>&1 | tail -5 | head -2',
          stdout: [' Test Files  1 failed (1)', '      Tests  1 failed | 1 passed (2)'],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'npx vitest run --globals -t ok 2>&1 | tail -5 | head -2',
          stdout: [' Test Files  1 passed (1)', '      Tests  1 passed | 1 skipped (2)'],
        },
      ],
    },
    'mocha-failed': {
      hits: [
        {
          command: 'mocha bad.js | tail -5',
          stdout: [
            '      at Context.<anonymous> (bad.js:1:30)',
            '      at process.processImmediate (node:internal/timers:574:21)',
            '',
            '',
            '',
          ],
        },
        { command: 'npx mocha 2>&1 | grep ing', stdout: ['  1 passing (5ms)', '  1 failing'] },
      ],
      misses: [{ why: 'the run passed', command: 'npx mocha -g ok | tail -2', stdout: ['  1 passing (3ms)', ''] }],
    },
    'node-test-failed': {
      hits: [
        { command: 'node --test | grep -E "^. (tests|pass|fail) "', stdout: ['ℹ tests 2', 'ℹ pass 1', 'ℹ fail 1'] },
        {
          command: 'node --test --test-reporter=tap | tail -8',
          stdout: [
            '# tests 2',
            '# suites 0',
            '# pass 1',
            '# fail 1',
            '# cancelled 0',
            '# skipped 0',
            '# todo 0',
            '# duration_ms 322.864486',
          ],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'node --test --test-name-pattern=ok | tail -8',
          stdout: [
            'ℹ tests 1',
            'ℹ suites 0',
            'ℹ pass 1',
            'ℹ fail 0',
            'ℹ cancelled 0',
            'ℹ skipped 0',
            'ℹ todo 0',
            'ℹ duration_ms 313.129337',
          ],
        },
      ],
    },
    'node-test-report': {
      hits: [
        { command: 'node --test nb.js | grep failing', stdout: '✖ failing tests:' },
        { command: 'node --test bad.test.js | tail -3', stdout: ["    operator: '==',", "    diff: 'simple'", '  }'] },
      ],
      misses: [
        {
          why: 'the test is marked as to do',
          command: 'node --test todo.test.js | grep -v "  at" | tail -5',
          stdout: ['✖ failing tests:', '', 'test at todo.test.js:1:33', '⚠ a (2.95134ms) # TODO', '  Error: x'],
        },
      ],
    },
    'bun-test-failed': {
      hits: [
        {
          command: 'bun test rejects 2>&1 | tail -4',
          stdout: [' 1 pass', ' 0 fail', ' 1 error', 'Ran 1 test across 1 file. [173.00ms]'],
        },

        { command: 'bun test b/a 2>&1 | grep fail.', stdout: '(fail) bad [4.55ms]' },

        {
          command: 'bun test 2>&1 | tail -4',
          stdout: [' 1 pass', ' 1 fail', ' 1 expect() calls', 'Ran 2 tests across 1 file. [121.00ms]'],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'bun test -t ok 2>&1 | tail -4',
          stdout: [' 1 pass', ' 1 filtered out', ' 0 fail', 'Ran 1 test across 1 file. [44.00ms]'],
        },
      ],
    },
    'playwright-failed': {
      hits: [
        {
          command: 'npx playwright test 2>&1 | tail -3',
          stdout: [
            '  1 failed',
            '    a.spec.js:3:1 › bad ────────────────────────────────────────────────────────────────────────────',
            '  1 passed (1.6s)',
          ],
        },
      ],
      misses: [
        { why: 'the run passed', command: 'npx playwright test -g ok 2>&1 | tail -1', stdout: '  1 passed (1.8s)' },
      ],
    },
    'test-runner-error': {
      hits: [
        {
          command: 'jest --preset nosuch 2>&1 | head -3',
          stdout: ['● Validation Error:', '', '  Preset nosuch not found relative to rootDir /project.'],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'jest ok.test 2>&1 | tail -4 | head -1',
          stdout: 'Tests:       1 passed, 1 total',
        },
      ],
    },
    'js-no-tests': {
      hits: [
        { command: 'jest nosuch | tail -1', stdout: 'Pattern: nosuch - 0 matches' },
        { command: 'vitest run nosuch 2>&1 | tail -2', stdout: ['exclude:  **/node_modules/**, **/.git/**', ''] },

        { command: 'echo > z.test.js; bun test z.test 2>&1 | tail -1', stdout: 'Ran 0 tests across 1 file. [3.00ms]' },

        { command: 'cd e; npx jest --passWithNoTests', stdout: 'No tests found, exiting with code 0' },
        { command: 'cd j; npx jest -t nothing 2>&1 | grep Tests:', stdout: 'Tests:       1 skipped, 1 total' },
        {
          command: 'cd e; npx vitest run --passWithNoTests 2>&1 | grep No',
          stdout: 'No test files found, exiting with code 0',
        },
        { command: 'cd j; npx vitest run --globals -t nothing | grep Tests', stdout: '      Tests  1 skipped (1)' },
        { command: 'npx mocha m/test -g nothing', stdout: ['', '', '  0 passing (1ms)', ''] },
        { command: 'cd e; node --test | head -4', stdout: ['ℹ tests 0', 'ℹ suites 0', 'ℹ pass 0', 'ℹ fail 0'] },
        {
          command: 'cd e; bun test 2>&1 | tail -4',
          stdout: [
            '',
            'Tests need ".test", "_test_", ".spec" or "_spec_" in the filename (ex: "MyApp.test.ts")',
            '',
            'Learn more about bun test: https://bun.com/docs/cli/test',
          ],
        },
        {
          command: 'cd j; bun test -t nothing 2>&1 | tail -2',
          stdout: ['', 'error: regex "nothing" matched 0 tests. Searched 1 file (skipping 1 test) [41.00ms]'],
        },
        { command: 'cd e; npx playwright test 2>&1 | head -1', stdout: 'Error: No tests found' },
      ],
      misses: [{ why: 'a test ran', command: 'npx mocha m/test | tail -2', stdout: ['  1 passing (2ms)', ''] }],
    },
    'jasmine-failed': {
      hits: [
        { command: 'npx jasmine | tail -3 | head -2', stdout: ['2 specs, 1 failure', 'Finished in 0.007 seconds'] },
      ],
      misses: [
        {
          why: 'a passing test logged an error',
          command: 'npx jasmine --filter=ok | grep spec,',
          stdout: '1 spec, 0 failures',
          stderr: 'Error: connection refused',
        },
      ],
    },
    'jasmine-no-tests': {
      hits: [
        { command: 'npx jasmine --filter=zz | grep specs', stdout: ['Ran 0 of 2 specs', '0 specs, 0 failures'] },
        { command: 'npx jasmine | grep Incomplete', stdout: 'Incomplete: No specs found' },
      ],
      misses: [
        {
          why: 'a test ran',
          command: 'npx jasmine --filter=ok | grep spec',
          stdout: ['Ran 1 of 2 specs', '1 spec, 0 failures'],
        },
      ],
    },
  },
  successes: [
    {
      command: 'npx jest j/ 2>&1 | tail -6',
      stdout: [
        '',
        'Test Suites: 1 passed, 1 total',
        'Tests:       1 passed, 1 total',
        'Snapshots:   0 total',
        'Time:        0.562 s',
        'Ran all test suites matching j/.',
      ],
    },
    {
      command: 'npx vitest run --globals j/ 2>&1 | tail -5',
      stdout: [
        ' Test Files  1 passed (1)',
        '      Tests  1 passed (1)',
        '   Start at  09:45:10',
        '   Duration  324ms (transform 48%, import 23%, worker 17%, tests 11%)',
        '',
      ],
    },
    { command: 'npx mocha m/a.js 2>&1 | tail -3', stdout: ['', '  1 passing (3ms)', ''] },
    {
      command: 'npx jasmine m/a.js 2>&1 | tail -3',
      stdout: [
        '1 spec, 0 failures',
        'Finished in 0.004 seconds',
        'Randomized with seed 41914 (jasmine --random=true --seed=41914)',
      ],
    },
    {
      command: 'node --test n.js 2>&1 | tail -8',
      stdout: [
        'ℹ tests 1',
        'ℹ suites 0',
        'ℹ pass 1',
        'ℹ fail 0',
        'ℹ cancelled 0',
        'ℹ skipped 0',
        'ℹ todo 0',
        'ℹ duration_ms 208.663511',
      ],
    },
    {
      command: 'bun test j/a 2>&1 | tail -5',
      stdout: ['(pass) ok [0.47ms]', '', ' 1 pass', ' 0 fail', 'Ran 1 test across 1 file. [5.00ms]'],
    },
    {
      command: 'npx playwright test p.spec 2>&1 | tail -3',
      stdout: ['  ✓  1 p.spec.js:1:42 › ok (4ms)', '', '  1 passed (1.0s)'],
    },
  ],
}
