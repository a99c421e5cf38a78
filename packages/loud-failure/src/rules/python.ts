import type { Rule, RuleExamples } from 'dsh-exit-core'
import { CHECK_FAILED, CRASHED, INSTALL_FAILED, NO_TESTS, TESTS_FAILED } from './common.ts'

const EXCEPTION = /^[ |]{0,12}[\w.]{0,80}(?:Error|Exception|Exit|Interrupt|Timeout|Expired)\b/
const ANY_EXCEPTION = /^(?:[a-z_][\w.]{0,80}\.)?[A-Z]\w{1,60}(?:: |$)/m
const HEADER = /Traceback \(most recent call last\)/

export const rules: Rule[] = [
  {
    id: 'pytest-failed',
    ...TESTS_FAILED,
    programs: ['pytest', 'py.test'],
    source: 'runs of pytest 9',
    cues: [
      ' failed,',
      ' failed in ',
      ' error in ',
      ' errors in ',
      'during collection',
      'FAILED',
      'ERROR ',
      '= FAILURES =',
      '= ERRORS =',
      'E   ',
    ],
    pattern:
      /^(?:=+ )?(?:\d+ \w+, ){0,6}[1-9]\d* (?:failed|errors?)(?:, \d+ \w+){0,6} in [\d.]+ ?s|^(?:FAILED|ERROR) \S{1,200}\.py(?:::| - |$)|^(?:[A-Za-z]:)?[^\s:]{1,200}\.py::\S{1,300} (?:FAILED|ERROR)\b|^=+ (?:FAILURES|ERRORS) =|^!+ Interrupted: \d+ error|^E {3,12}(?:assert |[\w.]{0,80}(?:Error|Exception)\b)/,
  },
  {
    id: 'pytest-no-tests',
    ...NO_TESTS,
    programs: ['pytest', 'py.test'],
    source: 'runs of pytest 9',
    cues: ['no tests ran', ' deselected', ' skipped'],
    pattern: /^(?:=+ )?(?:no tests ran|\d+ (?:deselected|skipped)(?:, \d+ (?:deselected|warnings?)){0,2}) in [\d.]+ ?s/,
  },
  {
    id: 'unittest-failed',
    ...TESTS_FAILED,
    stderr: true,
    programs: ['unittest'],
    source: 'runs of Python 3.11',
    cues: ['FAILED (', 'FAIL: test', 'ERROR: test', '***Test Failed'],
    pattern:
      /^FAILED \((?:failures|errors|unexpected successes)=|^(?:FAIL|ERROR): test\w* \([\w.]+\)|^\*\*\*Test Failed\*\*\*/,
  },
  {
    id: 'unittest-no-tests',
    ...NO_TESTS,
    programs: ['unittest'],
    source: 'runs of Python 3.11',
    cues: ['Ran 0 tests', 'NO TESTS RAN'],
    pattern: /^Ran 0 tests in |^NO TESTS RAN/,
  },
  {
    id: 'python-traceback-with-success',
    ...CRASHED,
    message: 'Python raised an exception. Fix it before using any result.',
    programs: ['python'],
    source: 'runs of Python 3.11',
    cues: ['Traceback (most'],
    pattern: /^[\s.+|]{0,80}(?:Exception Group |\[rank\d+\]: )?Traceback \(most recent call last\):/,
    detail: EXCEPTION,
  },
  {
    // A syntax error has no header, and `tail` often cuts the header off.
    id: 'python-exception',
    ...CRASHED,
    message: 'Python stopped on an error. Fix it before using any result.',
    programs: ['python'],
    source: 'runs of Python 3.11',
    cues: [
      'SyntaxError: ',
      'IndentationError: ',
      'TabError: ',
      'ModuleNotFoundError: ',
      'ImportError: ',
      'No module named',
      "can't open file",
    ],
    pattern:
      /^(?:Syntax|Indentation|Tab|ModuleNotFound|Import)Error: |^\S{0,200}python[\d.]{0,6}: (?:No module named|can't open file)/,
    only: 'programs or tasks',
    unless: HEADER,
  },
  {
    id: 'python-traceback-tail',
    ...CRASHED,
    message: 'Python raised an exception. Fix it before using any result.',
    general: true,
    programs: ['python'],
    source: 'runs of Python 3.11',
    cues: ['  File "'],
    pattern: /^ {2}File "[^"]{1,300}", line \d+, in /,
    detail: ANY_EXCEPTION,
    needs: ANY_EXCEPTION,
    unless: HEADER,
  },
  {
    id: 'python-invalid-json',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['json.tool'],
    only: 'programs',
    source: 'runs of Python 3.11',
    message: 'The input is empty or is not JSON. Look at it unformatted.',
    cues: [' (char '],
    pattern: /^[A-Z][^:"]{1,60}: line \d+ column \d+ \(char \d+\)$/,
  },
  {
    id: 'numpy-runtime-warning',
    action: 'context',
    kind: 'warning',
    stderr: true,
    message: 'The calculation produced NaN or infinity. Check the values before using them.',
    source: 'runs of NumPy 1.24',
    cues: ['RuntimeWarning: '],
    pattern: /RuntimeWarning: (?:invalid value|divide by zero|overflow) encountered/,
  },
  {
    id: 'python-never-awaited',
    action: 'context',
    kind: 'warning',
    stderr: true,
    message: 'A coroutine was never awaited, so its work was not done. Await it.',
    source: 'runs of Python 3.11',
    cues: ['was never awaited'],
    pattern: /RuntimeWarning: coroutine '[^']{1,200}' was never awaited/,
  },
  {
    id: 'mypy-errors',
    ...CHECK_FAILED,
    programs: ['mypy', 'pyright'],
    source: 'runs of mypy 1.0 and Pyright',
    cues: [': error: ', ' - error: ', 'Found ', ' informations'],
    pattern:
      /^(?:[A-Za-z]:)?[^\s:]{1,200}\.pyi?(?::\d+){1,2}: error: |^Found [1-9]\d* errors? in \d+ files? \((?:checked|errors prevented)|^ {2}\S{1,200}\.pyi?:\d+:\d+ - error: |^[1-9]\d* errors?, \d+ warnings?, \d+ informations/,
  },
  {
    id: 'ruff-errors',
    ...CHECK_FAILED,
    programs: ['ruff', 'flake8', 'black', 'pylint', 'biome'],
    only: 'programs or tasks',
    source: 'runs of Ruff, flake8, Black and Pylint',
    cues: ['Found ', 'would be reformatted', '.py:'],
    unless: /^Checked \d+ files? in /m,
    pattern:
      /^Found [1-9]\d* errors?(?:\.$| \(\d+ fixed, [1-9])|^[1-9]\d* files? would be reformatted|^(?:[A-Za-z]:)?[^\s:]{1,200}\.py:\d+:\d+: [A-Z]{1,4}\d{3,4}\b/,
  },
  {
    id: 'pip-failed',
    ...INSTALL_FAILED,
    programs: ['pip'],
    source: 'runs of pip 23',
    cues: ['ERROR: ', 'error: externally-managed', 'error: subprocess-exited', 'error: metadata-generation'],
    pattern:
      /^ERROR: (?:Could not (?:find a version|install|open requirements|build wheels)|No matching distribution|Cannot install|ResolutionImpossible|Failed (?:building|to build)|Invalid requirement)|^ {0,2}error: (?:externally-managed-environment|subprocess-exited-with-error|metadata-generation-failed)/,
  },
  {
    id: 'uv-failed',
    ...INSTALL_FAILED,
    programs: ['uv'],
    only: 'programs or tasks',
    source: 'runs of uv',
    cues: ['No solution found', 'Failed to '],
    pattern: /^(?: {2}×|error:) (?:No solution found|Failed to (?:build|download|fetch|install|prepare))/,
  },
]

export const examples: RuleExamples = {
  'pytest-failed': {
    hits: [
      {
        command: 'pytest -q test_calc.py 2>&1 | tail -2',
        stdout: 'FAILED test_calc.py::test_add - assert (2 - 2) == 4\n1 failed, 1 passed in 1.02s\n',
      },
      { command: 'pytest -q broken | tail -1', stdout: '1 error in 1.20s\n' },
      { command: 'pytest -q test_calc.py | grep ^E', stdout: 'E       assert (2 - 2) == 4\n' },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'pytest -q test_calc.py -k ok | tail -1',
        stdout: '1 passed, 1 deselected in 0.93s\n',
      },
    ],
  },
  'pytest-no-tests': {
    hits: [
      { command: 'pytest -q -k checkout | tail -1', stdout: '2 deselected in 1.54s\n' },
      {
        command: 'mkdir none; pytest none | tail -1',
        stdout: '============================ no tests ran in 1.12s =============================\n',
      },
    ],
    misses: [
      {
        why: 'some tests were selected',
        command: 'pytest -q -k ok | tail -1',
        stdout: '1 passed, 1 deselected in 1.31s\n',
      },
    ],
  },
  'unittest-failed': {
    hits: [
      {
        command: 'python3 -m unittest test_u 2>&1 | tail -3',
        stdout: 'Ran 2 tests in 0.001s\n\nFAILED (failures=1)\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'python3 -m unittest test_u.T.test_ok 2>&1 | tail -3',
        stdout: 'Ran 1 test in 0.000s\n\nOK\n',
      },
    ],
  },
  'unittest-no-tests': {
    hits: [{ command: 'python3 -m unittest -k nothing 2>&1 | tail -3', stdout: 'Ran 0 tests in 0.000s\n\nOK\n' }],
    misses: [
      {
        why: 'a test ran',
        command: 'python3 -m unittest -k ok 2>&1 | tail -3',
        stdout: 'Ran 1 test in 0.000s\n\nOK\n',
      },
    ],
  },
  'python-traceback-with-success': {
    hits: [
      {
        command: 'python3 -c "1/0" | tail',
        stderr:
          'Traceback (most recent call last):\n  File "<string>", line 1, in <module>\nZeroDivisionError: division by zero\n',
      },
      {
        command: 'python3 report.py > run.log 2>&1; cat run.log',
        stdout:
          'Traceback (most recent call last):\n  File "/project/report.py", line 1, in <module>\n    print({}["amount"])\n          ~~^^^^^^^^^^\nKeyError: \'amount\'\n',
      },
    ],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'cat old.log',
        stdout:
          'Traceback (most recent call last):\n  File "/project/report.py", line 1, in <module>\n    print({}["amount"])\n          ~~^^^^^^^^^^\nKeyError: \'amount\'\n',
      },
      {
        why: 'a passing test logged it',
        command: 'pytest -q -s test_retry.py',
        stdout: '.\n1 passed in 1.20s\n',
        stderr:
          'Traceback (most recent call last):\n  File "/project/test_retry.py", line 3, in test_retry\n    try: raise TimeoutError("first try")\n         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\nTimeoutError: first try\n',
      },
      {
        why: 'head closed the pipe',
        command: 'python3 -c "while True: print(1)" | head -1',
        stdout: '1\n',
        stderr:
          'Traceback (most recent call last):\n  File "<string>", line 1, in <module>\nBrokenPipeError: [Errno 32] Broken pipe\n',
      },
      {
        why: 'a probe with a fallback',
        command: 'python3 -c "import torchlite" || echo missing',
        stdout: 'missing\n',
        stderr:
          'Traceback (most recent call last):\n  File "<string>", line 1, in <module>\nModuleNotFoundError: No module named \'torchlite\'\n',
      },
    ],
  },
  'python-exception': {
    hits: [
      {
        command: 'python3 bad.py 2>&1 | head',
        stdout: '  File "/project/bad.py", line 1\n    def up(db)\n              ^\nSyntaxError: expected \':\'\n',
      },
      { command: 'python3 -m nosuch 2>&1 | tail', stdout: '/usr/bin/python3: No module named nosuch\n' },
    ],
    misses: [
      {
        why: 'a printed stack is not an exception',
        command: 'python3 tool.py 2>&1 | head',
        stdout: '  File "/project/tool.py", line 2, in <module>\n    traceback.print_stack()\n',
      },
    ],
  },
  'python-traceback-tail': {
    hits: [
      {
        command: 'python3 a.py 2>&1 | tail -3',
        stdout: '  File "/project/a.py", line 2, in <module>\n    raise Refused("no")\nRefused: no\n',
      },
    ],
    misses: [
      {
        why: 'a printed stack is not an exception',
        command: 'python3 -c "import traceback; traceback.print_stack()" 2>&1 | head',
        stdout: '  File "<string>", line 1, in <module>\n',
      },
    ],
  },
  'python-invalid-json': {
    hits: [
      {
        command: 'echo | python3 -m json.tool; echo done',
        stdout: 'done\n',
        stderr: 'Expecting value: line 2 column 1 (char 1)\n',
      },
      {
        command: 'cat bad.json | python3 -m json.tool 2>&1 | head',
        stdout: 'Expecting property name enclosed in double quotes: line 1 column 2 (char 1)\n',
      },
    ],
    misses: [
      {
        why: 'a check with a fallback',
        command: 'echo | python3 -m json.tool || echo invalid',
        stdout: 'invalid\n',
        stderr: 'Expecting value: line 2 column 1 (char 1)\n',
      },
    ],
  },
  'numpy-runtime-warning': {
    hits: [
      {
        command: "/usr/bin/python3 -c 'import numpy as np; print(np.log(0.0))'",
        stdout: '-inf\n',
        stderr: '<string>:1: RuntimeWarning: divide by zero encountered in log\n',
      },
    ],
    misses: [
      {
        why: 'the result is finite',
        command: "/usr/bin/python3 -c 'import numpy as np; print(np.log(1.0))'",
        stdout: '0.0\n',
      },
    ],
  },
  'python-never-awaited': {
    hits: [
      {
        command: "python3 -c 'async def save(): pass\nsave()'",
        stderr:
          "<string>:2: RuntimeWarning: coroutine 'save' was never awaited\nRuntimeWarning: Enable tracemalloc to get the object allocation traceback\n",
      },
    ],
    misses: [
      {
        why: 'the coroutine ran',
        command: "python3 -c 'import asyncio\nasync def save(): print(1)\nasyncio.run(save())'",
        stdout: '1\n',
      },
    ],
  },
  'mypy-errors': {
    hits: [
      { command: 'mypy t.py | tail -1', stdout: 'Found 1 error in 1 file (checked 1 source file)\n' },
      {
        command: 'mypy t.py | head -1',
        stdout:
          't.py:2: error: Incompatible types in assignment (expression has type "str", variable has type "int")  [assignment]\n',
      },
      { command: 'npx pyright t.py | tail -1', stdout: '1 error, 0 warnings, 0 informations\n' },
    ],
    misses: [
      { why: 'no errors', command: 'mypy ok.py | tail -1', stdout: 'Success: no issues found in 1 source file\n' },
    ],
  },
  'ruff-errors': {
    hits: [
      { command: 'ruff check t.py | tail -2', stdout: 'Found 2 errors.\n[*] 2 fixable with the `--fix` option.\n' },
      { command: 'ruff format --check ugly.py | tail -1', stdout: '1 file would be reformatted\n' },
      { command: 'flake8 t.py | head', stdout: "t.py:1:1: F401 'os' imported but unused\n" },
      { command: 'black --check ugly.py 2>&1 | tail -1', stdout: '1 file would be reformatted.\n' },
      {
        command: 'pylint -E t.py nosuch.py | tail -1',
        stdout: 'nosuch.py:1:0: F0001: No module named nosuch.py (fatal)\n',
      },
    ],
    misses: [
      {
        why: 'every error was fixed',
        command: 'ruff check --fix t.py | tail -1',
        stdout: 'Found 1 error (1 fixed, 0 remaining).\n',
      },
    ],
  },
  'pip-failed': {
    hits: [
      {
        command: 'python3 -m pip install --no-index nosuchpackage 2>&1 | tail -2',
        stdout:
          'ERROR: Could not find a version that satisfies the requirement nosuchpackage (from versions: none)\nERROR: No matching distribution found for nosuchpackage\n',
      },
    ],
    misses: [
      {
        why: 'already installed',
        command: 'python3 -m pip install --no-index pip 2>&1 | grep -o "Requirement already satisfied"',
        stdout: 'Requirement already satisfied\n',
      },
    ],
  },
  'uv-failed': {
    hits: [
      {
        command: 'uv pip install --offline nosuchpackage 2>&1 | head -2',
        stdout:
          'error: No solution found when resolving dependencies\n  cause: Because nosuchpackage was not found in the cache and you require nosuchpackage, we can conclude that your requirements are unsatisfiable.\n',
      },
    ],
    misses: [{ why: 'it succeeded', command: 'uv pip list 2>&1 | tail -1; echo listed', stdout: 'listed\n' }],
  },
}
