// pytest, unittest and their runners.
import type { FailureRule, SuccessLine } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import { NO_TESTS, TESTS_FAILED } from './common.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  { names: ['pytest', 'py.test', 'unittest', 'doctest'], output: { kind: 'tests' } },
  { names: ['tox', 'nox'], output: { kind: 'tasks' } },
]

export const failures: FailureRule[] = [
  {
    id: 'pytest-failed',
    ...TESTS_FAILED,
    programs: ['pytest', 'py.test'],
    source: 'runs of pytest 9',
    lines: [
      {
        cues: [' failed,', ' failed in ', ' error in ', ' errors in '],
        pattern: /^(?:=+ )?(?:\d+ \w+, ){0,6}[1-9]\d* (?:failed|errors?)(?:, \d+ \w+){0,6} in [\d.]+ ?s/,
      },
      { cues: ['FAILED', 'ERROR '], pattern: /^(?:FAILED|ERROR) \S{1,200}\.py(?:::| - |$)/ },
      { cues: ['FAILED', 'ERROR '], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.py::\S{1,300} (?:FAILED|ERROR)\b/ },
      { cues: ['= FAILURES =', '= ERRORS ='], pattern: /^=+ (?:FAILURES|ERRORS) =/ },
      { cues: ['during collection'], pattern: /^!+ Interrupted: \d+ error/ },
      { cues: ['E   '], pattern: /^E {3,12}(?:assert |[\w.]{0,80}(?:Error|Exception)\b)/ },
    ],
  },
  {
    id: 'pytest-no-tests',
    ...NO_TESTS,
    programs: ['pytest', 'py.test'],
    source: 'runs of pytest 9',
    lines: [
      {
        cues: ['no tests ran', ' deselected', ' skipped'],
        pattern:
          /^(?:=+ )?(?:no tests ran|\d+ (?:deselected|skipped)(?:, \d+ (?:deselected|warnings?)){0,2}) in [\d.]+ ?s/,
      },
    ],
  },
  {
    id: 'unittest-failed',
    ...TESTS_FAILED,
    stderr: true,
    programs: ['unittest'],
    source: 'runs of Python 3.11',
    lines: [
      { cues: ['FAILED ('], pattern: /^FAILED \((?:failures|errors|unexpected successes)=/ },
      { cues: ['FAIL: test', 'ERROR: test'], pattern: /^(?:FAIL|ERROR): test\w* \([\w.]+\)/ },
      { cues: ['***Test Failed'], pattern: /^\*\*\*Test Failed\*\*\*/ },
    ],
  },
  {
    id: 'unittest-no-tests',
    ...NO_TESTS,
    programs: ['unittest'],
    source: 'runs of Python 3.11',
    lines: [
      { cues: ['Ran 0 tests'], pattern: /^Ran 0 tests in / },
      { cues: ['NO TESTS RAN'], pattern: /^NO TESTS RAN/ },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['pytest', 'py.test', 'doctest', 'playwright', 'mocha'],
    pattern: /^(?:=+ | {1,2})?[1-9]\d* (?:passed|passing)\b(?![^\n]{0,80}\b[1-9]\d{0,6} (?:failed|errors?))/,
  },
  { commands: ['unittest', 'phpunit'], pattern: /^OK(?:$| \()/ },
]

export const examples: Examples = {
  failures: {
    'pytest-failed': {
      hits: [
        {
          command: 'pytest -q test_calc.py 2>&1 | tail -2',
          stdout: ['FAILED test_calc.py::test_add - assert (2 - 2) == 4', '1 failed, 1 passed in 1.02s'],
        },
        { command: 'pytest -q broken | tail -1', stdout: '1 error in 1.20s' },
        { command: 'pytest -q test_calc.py | grep ^E', stdout: 'E       assert (2 - 2) == 4' },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'pytest -q test_calc.py -k ok | tail -1',
          stdout: '1 passed, 1 deselected in 0.93s',
        },
      ],
    },
    'pytest-no-tests': {
      hits: [
        { command: 'pytest -q -k checkout | tail -1', stdout: '2 deselected in 1.54s' },
        {
          command: 'mkdir none; pytest none | tail -1',
          stdout: '============================ no tests ran in 1.12s =============================',
        },
      ],
      misses: [
        {
          why: 'some tests were selected',
          command: 'pytest -q -k ok | tail -1',
          stdout: '1 passed, 1 deselected in 1.31s',
        },
      ],
    },
    'unittest-failed': {
      hits: [
        {
          command: 'python3 -m unittest test_u 2>&1 | tail -3',
          stdout: ['Ran 2 tests in 0.001s', '', 'FAILED (failures=1)'],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'python3 -m unittest test_u.T.test_ok 2>&1 | tail -3',
          stdout: ['Ran 1 test in 0.000s', '', 'OK'],
        },
      ],
    },
    'unittest-no-tests': {
      hits: [{ command: 'python3 -m unittest -k nothing 2>&1 | tail -3', stdout: ['Ran 0 tests in 0.000s', '', 'OK'] }],
      misses: [
        {
          why: 'a test ran',
          command: 'python3 -m unittest -k ok 2>&1 | tail -3',
          stdout: ['Ran 1 test in 0.000s', '', 'OK'],
        },
      ],
    },
  },
}
