// PHP and PHPUnit.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { CRASHED, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

export const programs: Program[] = [
  { names: ['php'], syntax: { valueFlags: ['-r'], codeFlags: ['-r'] } },
  { names: ['phpunit'], output: { kind: 'tests' } },
  { names: ['composer'], output: { kind: 'tasks' } },
]

export const failures: FailureRule[] = [
  {
    id: 'phpunit-failed',
    ...TESTS_FAILED,
    programs: ['phpunit'],
    source: 'runs of PHPUnit 9',
    lines: [
      { cues: [', Assertions: '], pattern: /^Tests: \d+, Assertions: \d+, (?:Errors|Failures): [1-9]/ },
      { cues: ['FAILURES!', 'ERRORS!'], pattern: /^(?:FAILURES|ERRORS)!$/, tellsNoCause: true },
    ],
  },
  {
    id: 'phpunit-no-tests',
    ...NO_TESTS,
    programs: ['phpunit'],
    source: 'runs of PHPUnit 9',
    lines: [{ cues: ['No tests executed'], pattern: /^No tests executed!/ }],
  },
  // PHP prints these on stdout too.
  {
    id: 'php-fatal-error',
    action: 'error',
    kind: 'crash',
    message: CRASHED.message,
    programs: ['php'],
    source: 'runs of PHP 8.2',
    lines: [
      { cues: ['Fatal error: ', 'Parse error: '], pattern: /^PHP (?:Fatal|Parse) error: / },
      {
        cues: ['Fatal error: ', 'Parse error: '],
        pattern: /^(?:Fatal|Parse) error: .{1,800} in .{1,150}(?: on line |:)\d/,
      },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['phpunit'],
    pattern: /^OK(?: \(|, but )/,
    passed: /^OK(?: \(|, but )/,
    linesAfter: 1,
    unless: words('--list-tests --list-groups --list-suites --coverage-text --no-output'),
    source: 'runs of PHPUnit 9',
  },
]

export const examples: Examples = {
  failures: {
    'phpunit-failed': {
      hits: [
        { command: 'phpunit CalcTest.php | tail -2', stdout: ['FAILURES!', 'Tests: 2, Assertions: 2, Failures: 1.'] },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'phpunit --filter Ok CalcTest.php | tail -1',
          stdout: 'OK (1 test, 1 assertion)',
        },
      ],
    },
    'phpunit-no-tests': {
      hits: [{ command: 'phpunit --filter Nothing CalcTest.php | tail -1', stdout: 'No tests executed!' }],
      misses: [
        {
          why: 'a test ran',
          command: 'phpunit --filter Ok CalcTest.php | tail -1',
          stdout: 'OK (1 test, 1 assertion)',
        },
      ],
    },
    'php-fatal-error': {
      hits: [
        {
          command: "php -d log_errors=0 -d display_errors=1 -r 'nosuch();' | head -2",
          stdout: ['', 'Fatal error: Uncaught Error: Call to undefined function nosuch() in Command line code:1'],
        },

        {
          command: "php -r 'nosuch();' 2>&1 | head -1",
          stdout: 'PHP Fatal error:  Uncaught Error: Call to undefined function nosuch() in Command line code:1',
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: "php -r 'echo $x;' 2>&1 | head -1",
          stdout: 'PHP Warning:  Undefined variable $x in Command line code on line 1',
        },
      ],
    },
  },
  successes: [{ command: 'phpunit CalcTest.php 2>&1 | tail -2', stdout: ['', 'OK (1 test, 1 assertion)'] }],
}
