// pytest, unittest and their runners.
import type { CodeMeanings, FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { hasVerb, NO_TESTS, TASK_FAILED, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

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
        cues: [' failed,', ' failed in ', ' error in ', ' errors in ', ' error,', ' errors,'],
        pattern:
          /^(?:=+ )?(?:\d+ (?:subtests )?\w+, ){0,8}[1-9]\d* (?:(?:subtests )?failed|errors?)(?:, \d+ (?:subtests )?\w+){0,8} in [\d.]+ ?s/,
      },
      { cues: ['FAILED', 'ERROR '], pattern: /^(?:FAILED|ERROR) \S{1,200}\.py(?:::| - |$)/ },
      { cues: ['SUBFAILED'], pattern: /^SUBFAILED[([].{1,300} \S{1,200}\.py::/ },
      { cues: ['FAILED', 'ERROR'], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.py::\S{1,300} (?:FAILED|ERROR)\b/ },
      { cues: ['= FAILURES =', '= ERRORS ='], pattern: /^=+ (?:FAILURES|ERRORS) =/, tellsNoCause: true },
      { cues: ['! Interrupted: '], pattern: /^!+ Interrupted: \d+ error/ },
      { cues: ['E   '], pattern: /^E {3,12}(?:assert |[\w.]{0,80}(?:Error|Exception)\b)/ },
      {
        cues: ['[100%]'],
        pattern: /^(?:\S{1,200}\.py )?[.sxXu]{0,200}[FE][.sxXuFE]{0,200} {1,120}\[100%\]$/,
        tellsNoCause: true,
      },
      { cues: ['! stopping after '], pattern: /^!+ stopping after \d+ failures/ },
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
    // These lines follow the complaint itself, which `usage-error` knows.
    id: 'pytest-usage-error',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    general: true,
    programs: ['pytest', 'py.test'],
    only: 'programs or tasks',
    source: 'runs of pytest 9',
    message: 'pytest rejected its arguments, and ran no test.',
    lines: [{ cues: ['  inifile: '], pattern: /^ {2}inifile: \S/, tellsNoCause: true }],
  },
  {
    id: 'unittest-failed',
    ...TESTS_FAILED,
    programs: ['unittest'],
    source: 'runs of Python 3.11',
    lines: [
      { cues: ['FAILED ('], pattern: /^FAILED \((?:failures|errors|unexpected successes)=/ },
      { cues: ['FAIL: test', 'ERROR: test'], pattern: /^(?:FAIL|ERROR): test\w* \([\w.]+\)/ },
    ],
  },
  {
    id: 'doctest-failed',
    ...TESTS_FAILED,
    programs: ['doctest'],
    source: 'runs of Python 3.11',
    lines: [{ cues: ['***Test Failed'], pattern: /^\*\*\*Test Failed\*\*\*/ }],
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
  {
    id: 'tox-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['tox'],
    source: 'runs of tox 4',
    lines: [
      { cues: [': FAIL code '], pattern: /^ {2}\S{1,100}: FAIL code \d/ },
      { cues: ['evaluation failed :('], pattern: /^ {2}evaluation failed :\(/, tellsNoCause: true },
    ],
  },
  {
    id: 'nox-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['nox'],
    source: 'runs of Nox 2026',
    lines: [{ cues: ['nox > '], pattern: /^nox > (?:Session \S{1,100}|\* \S{1,100}:) failed/ }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['pytest', 'py.test'],
    // With -qq there is no summary, and a run ends with its progress or its warnings.
    pattern:
      /^(?:=+ )?\d+ (?:passed|skipped|xfailed|xpassed)\b|^(?:\S{1,200} )?[.sxXu]{1,200} {1,120}\[100%\]$|^-- Docs: /,
    passed: /^(?:=+ )?[1-9]\d* passed\b(?![^\n]{0,80}\b[1-9]\d{0,6} (?:failed|errors?))/,
    final: true,
    unless: words('--co --collect-only --fixtures --markers --setup-plan --setup-only --pdb'),
    source: 'runs of pytest 9',
  },
  {
    commands: ['unittest'],
    pattern: /^OK(?:$| \()/,
    passed: /^Ran [1-9]\d* tests? in [\d.]+s\s{2,4}OK\b/,
    stderr: true,
    source: 'runs of Python 3.11',
  },
  {
    commands: ['tox'],
    pattern: /^ {2}congratulations :\)/,
    unless: words('-l -a --showconfig --listenvs'),
    when: step => !hasVerb('list', 'l', 'config', 'c')(step),
    source: 'runs of tox 4',
  },
  {
    commands: ['nox'],
    pattern: /^nox > (?:Session \S+ was successful|\* \S+: success)/,
    stderr: true,
    unless: ['-l', '--list'],
    source: 'runs of Nox',
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['pytest', 'py.test'],
    codes: {
      1: 'tests failed',
      2: 'interrupted, or tests could not be collected',
      3: 'internal error',
      4: 'bad usage or path',
      5: 'no tests collected',
    },
    mild: [5],
    source: "pytest's reference, Exit codes",
  },
]

export const examples: Examples = {
  meanings: {
    pytest: {
      1: 'echo "def test(): assert 0" >test_a.py; pytest',
      2: 'echo "import nosuch" >test_a.py; pytest',
      3: 'echo "def pytest_collection(): 1/0" >conftest.py; pytest',
      4: 'pytest missing.py',
      5: 'pytest',
    },
  },
  failures: {
    'pytest-failed': {
      hits: [
        { command: 'pytest -q test_sub.py | tail -1', stdout: '2 failed, 2 subtests passed in 0.03s' },
        { command: 'pytest -qq test_sub.py | grep SUB', stdout: 'SUBFAILED(n=0) test_sub.py::test_sub - assert 0' },
        {
          command: 'pytest -qq -x test_bad.py | tail -1',
          stdout: '!!!!!!!!!!!!!!!!!!!!!!!!!! stopping after 1 failures !!!!!!!!!!!!!!!!!!!!!!!!!!!',
        },

        {
          command: 'pytest -v test_a.py | grep "::test_bad F" | cut -c1-40',
          stdout: 'test_a.py::test_bad FAILED              ',
        },
        {
          command: 'pytest test_a.py | grep FAILURES',
          stdout: '=================================== FAILURES ===================================',
        },
        {
          command: 'pytest t | grep Interrupted',
          stdout: '!!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!',
        },
        {
          command: 'pytest -q | head -1',
          stdout: 'F.                                                                       [100%]',
        },

        {
          command: 'pytest -q test_calc.py 2>&1 | tail -2',
          stdout: ['FAILED test_calc.py::test_add - assert (2 - 2) == 4', '1 failed, 1 passed in 1.02s'],
        },
        { command: 'pytest -q broken | tail -1', stdout: '1 error in 1.20s' },
        { command: 'pytest -q test_calc.py | grep ^E', stdout: 'E       assert (2 - 2) == 4' },
      ],
      misses: [
        {
          why: 'the subtests passed',
          command: 'pytest -q test_ok.py | tail -1',
          stdout: '1 passed, 1 warning, 1 subtests passed in 0.01s',
        },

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
    'pytest-usage-error': {
      hits: [{ command: 'pytest --nosuch 2>&1 | tail -3', stdout: ['  inifile: None', '  rootdir: /project', ''] }],
      misses: [
        { why: 'every run names its folder', command: 'pytest test_ok.py | grep rootdir', stdout: 'rootdir: /project' },
      ],
    },
    'unittest-failed': {
      hits: [
        { command: 'python3 -m unittest u 2>&1 | grep ^FAIL:', stdout: 'FAIL: test_bad (u.T.test_bad)' },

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
    'doctest-failed': {
      hits: [{ command: 'python3 -m doctest d.py | tail -1', stdout: '***Test Failed*** 1 failures.' }],
      misses: [{ why: 'the run passed', command: 'python3 -m doctest -v ok.py | tail -1', stdout: 'Test passed.' }],
    },
    'unittest-no-tests': {
      hits: [
        { command: 'python3.13 -m unittest -k nothing u 2>&1 | tail -1', stdout: 'NO TESTS RAN' },
        { command: 'python3 -m unittest -k nothing 2>&1 | tail -3', stdout: ['Ran 0 tests in 0.000s', '', 'OK'] },
      ],
      misses: [
        {
          why: 'a test ran',
          command: 'python3 -m unittest -k ok 2>&1 | tail -3',
          stdout: ['Ran 1 test in 0.000s', '', 'OK'],
        },
      ],
    },
    'tox-failed': {
      hits: [
        {
          command: 'tox -e bad 2>&1 | tail -2',
          stdout: ['  bad: FAIL code 1 (0.36=setup[0.33]+cmd[0.03] seconds)', '  evaluation failed :( (0.41 seconds)'],
        },
      ],
      misses: [
        { why: 'it passed', command: 'tox -e py 2>&1 | tail -1', stdout: '  congratulations :) (0.94 seconds)' },
      ],
    },
    'nox-failed': {
      hits: [
        { command: 'nox -s b 2>&1 | tail -1', stdout: 'nox > Session b failed.' },
        { command: 'nox 2>&1 | tail -3', stdout: ['nox > Ran 2 sessions:', 'nox > * a: failed', 'nox > * b: success'] },
      ],
      misses: [{ why: 'it passed', command: 'nox -s a 2>&1 | tail -1', stdout: 'nox > Session a was successful.' }],
    },
  },
  successes: [
    {
      command: 'pytest test_c.py 2>&1 | tail -3',
      stdout: [
        'test_c.py .                                                              [100%]',
        '',
        '============================== 1 passed in 0.01s ===============================',
      ],
    },
    {
      command: 'pytest -qq test_c.py 2>&1 | tail -3',
      stdout: '.                                                                        [100%]',
    },
    { command: 'python3 -m unittest u.T.test_ok 2>&1 | tail -3', stdout: ['Ran 1 test in 0.000s', '', 'OK'] },
    {
      command: 'tox -e py 2>&1 | tail -2',
      stdout: ['  py: OK (0.88=setup[0.85]+cmd[0.03] seconds)', '  congratulations :) (0.94 seconds)'],
    },
    { command: 'nox -s a 2>&1 | tail -2', stdout: ['nox > true ', 'nox > Session a was successful.'] },
  ],
}
