// The Python interpreter.
import type { CodeMeanings, FailureRule } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { CRASHED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const EXCEPTION = /^[ |]{0,12}[\w.]{0,80}(?:Error|Exception|Exit|Interrupt|Timeout|Expired)\b/
const HEADER = /Traceback \(most recent call last\)/
const ANY_EXCEPTION = /^(?:[a-z_][\w.]{0,80}\.)?[A-Z]\w{1,60}(?:: |$)/m
/** Python goes on after these, with nothing of the program's work lost. */
const IGNORED_BY_PYTHON =
  /(?:^Error processing line \d+ of .{1,200}\.pth:|^Exception ignored [^\n]{0,250})\s{1,4}$(?![^])/m

export const programs: Program[] = [
  { names: ['json.tool', 'pydoc'], output: { kind: 'stored' } },
  {
    names: ['python', 'py'],
    syntax: { versioned: true, codeFlags: ['-c'], valueFlags: words('-c -W -X') },
    errors: { provenFlags: [] },
    wraps: {
      start: { after: ['-m'], beforeOperands: true },
      ownFailure: 'visible',
      ownCodes: [1],
      foreign: true,
      own: ['pip', 'json.tool'],
    },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'python-traceback-with-success',
    ...CRASHED,
    message: 'Python printed a traceback.',
    programs: ['python'],
    source: 'runs of Python 3.11',
    detail: EXCEPTION,
    lines: [
      {
        cues: ['Traceback (most'],
        pattern: /^[\s.+|]{0,80}(?:Exception Group |\[rank\d+\]: )?Traceback \(most recent call last\):/,
        tellsNoCause: true,
      },
    ],
    when: { notAfter: IGNORED_BY_PYTHON },
  },
  {
    // A syntax error has no header, and `tail` often cuts the header off.
    id: 'python-exception',
    ...CRASHED,
    message: 'Python stopped on an error.',
    programs: ['python'],
    source: 'runs of Python 3.11',
    only: 'programs or tasks',
    lines: [
      {
        cues: ['IndentationError: ', 'TabError: ', 'ModuleNotFoundError: ', 'ImportError: '],
        pattern: /^(?:Indentation|Tab|ModuleNotFound|Import)Error: /,
      },
      // JavaScript has a SyntaxError too. Its messages start with a capital, and Python's seldom do.
      { cues: ['SyntaxError: '], pattern: /^SyntaxError: (?:Missing parentheses|Non-UTF-8|(?!missing \))[^A-Z])/ },
      {
        cues: ['No module named'],
        pattern: /^\S{0,200}python[\d.]{0,6}: No module named [\w.]{1,200}$/,
        saysAbsent: true,
      },
      {
        cues: ['No module named', "can't open file"],
        pattern: /^\S{0,200}python[\d.]{0,6}: (?:No module named|can't open file)/,
      },
    ],
    // A stack of this form is JavaScript's.
    when: { notOutput: new RegExp(`${HEADER.source}|^ {4}at \\S`, 'm') },
  },
  {
    id: 'python-traceback-tail',
    ...CRASHED,
    message: 'Python printed a traceback.',
    general: true,
    programs: ['python'],
    source: 'runs of Python 3.11',
    detail: ANY_EXCEPTION,
    lines: [{ cues: ['  File "'], pattern: /^ {2}File "[^"]{1,300}", line \d+, in / }],
    when: { output: ANY_EXCEPTION, notOutput: HEADER },
  },
  {
    id: 'python-invalid-json',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['json.tool'],
    only: 'programs',
    source: 'runs of Python 3.11',
    message: 'The input is empty or is not JSON.',
    lines: [{ cues: [' (char '], pattern: /^[A-Z][^:"]{1,60}: line \d+ column \d+ \(char \d+\)$/ }],
  },
  {
    id: 'numpy-runtime-warning',
    action: 'context',
    kind: 'warning',
    stderr: true,
    message: 'The calculation produced NaN or infinity.',
    source: 'runs of NumPy 1.24',
    lines: [
      { cues: ['RuntimeWarning: '], pattern: /RuntimeWarning: (?:invalid value|divide by zero|overflow) encountered/ },
    ],
  },
  {
    id: 'python-never-awaited',
    action: 'context',
    kind: 'warning',
    stderr: true,
    message: 'A coroutine was never awaited, so its work was not done.',
    source: 'runs of Python 3.11',
    lines: [{ cues: ['was never awaited'], pattern: /RuntimeWarning: coroutine '[^']{1,200}' was never awaited/ }],
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['python', 'py'],
    codes: { 9009: "Python was not found; this may be the Microsoft Store's alias" },
    source: "users' reports of Windows' app execution aliases; not run",
  },
]

export const examples: Examples = {
  failures: {
    'python-traceback-with-success': {
      hits: [
        {
          command: 'python3 -c "1/0" | tail',
          stderr: [
            'Traceback (most recent call last):',
            '  File "<string>", line 1, in <module>',
            'ZeroDivisionError: division by zero',
          ],
        },
        {
          command: 'python3 report.py > run.log 2>&1; cat run.log',
          stdout: [
            'Traceback (most recent call last):',
            '  File "/project/report.py", line 1, in <module>',
            '    print({}["amount"])',
            '          ~~^^^^^^^^^^',
            "KeyError: 'amount'",
          ],
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'cat old.log',
          stdout: [
            'Traceback (most recent call last):',
            '  File "/project/report.py", line 1, in <module>',
            '    print({}["amount"])',
            '          ~~^^^^^^^^^^',
            "KeyError: 'amount'",
          ],
        },
        {
          why: 'a passing test logged it',
          command: 'pytest -q -s test_retry.py',
          stdout: ['.', '1 passed in 1.20s'],
          stderr: [
            'Traceback (most recent call last):',
            '  File "/project/test_retry.py", line 3, in test_retry',
            '    try: raise TimeoutError("first try")',
            '         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^',
            'TimeoutError: first try',
          ],
        },
        {
          why: 'head closed the pipe',
          command: 'python3 -c "while True: print(1)" | head -1',
          stdout: '1',
          stderr: [
            'Traceback (most recent call last):',
            '  File "<string>", line 1, in <module>',
            'BrokenPipeError: [Errno 32] Broken pipe',
          ],
        },
        {
          why: 'a probe with a fallback',
          command: 'python3 -c "import torchlite" || echo missing',
          stdout: 'missing',
          stderr: [
            'Traceback (most recent call last):',
            '  File "<string>", line 1, in <module>',
            "ModuleNotFoundError: No module named 'torchlite'",
          ],
        },
      ],
    },
    'python-exception': {
      hits: [
        {
          command: 'python3 -c "import nosuch" 2>&1 | tail -1',
          stdout: "ModuleNotFoundError: No module named 'nosuch'",
        },

        {
          command: 'python3 bad.py 2>&1 | head',
          stdout: [
            '  File "/project/bad.py", line 1',
            '    def up(db)',
            '              ^',
            "SyntaxError: expected ':'",
          ],
        },
        { command: 'python3 -m nosuch 2>&1 | tail', stdout: '/usr/bin/python3: No module named nosuch' },
      ],
      misses: [
        {
          why: 'a printed stack is not an exception',
          command: 'python3 tool.py 2>&1 | head',
          stdout: ['  File "/project/tool.py", line 2, in <module>', '    traceback.print_stack()'],
        },
      ],
    },
    'python-traceback-tail': {
      hits: [
        {
          command: 'python3 a.py 2>&1 | tail -3',
          stdout: ['  File "/project/a.py", line 2, in <module>', '    raise Refused("no")', 'Refused: no'],
        },
      ],
      misses: [
        {
          why: 'a printed stack is not an exception',
          command: 'python3 -c "import traceback; traceback.print_stack()" 2>&1 | head',
          stdout: '  File "<string>", line 1, in <module>',
        },
      ],
    },
    'python-invalid-json': {
      hits: [
        {
          command: 'echo | python3 -m json.tool; echo done',
          stdout: 'done',
          stderr: 'Expecting value: line 2 column 1 (char 1)',
        },
        {
          command: 'cat bad.json | python3 -m json.tool 2>&1 | head',
          stdout: 'Expecting property name enclosed in double quotes: line 1 column 2 (char 1)',
        },
      ],
      misses: [
        {
          why: 'a check with a fallback',
          command: 'echo | python3 -m json.tool || echo invalid',
          stdout: 'invalid',
          stderr: 'Expecting value: line 2 column 1 (char 1)',
        },
      ],
    },
    'numpy-runtime-warning': {
      hits: [
        {
          command: "/usr/bin/python3 -c 'import numpy as np; print(np.log(0.0))'",
          stdout: '-inf',
          stderr: '<string>:1: RuntimeWarning: divide by zero encountered in log',
        },
      ],
      misses: [
        {
          why: 'the result is finite',
          command: "/usr/bin/python3 -c 'import numpy as np; print(np.log(1.0))'",
          stdout: '0.0',
        },
      ],
    },
    'python-never-awaited': {
      hits: [
        {
          command: "python3 -c 'async def save(): pass\nsave()'",
          stderr: [
            "<string>:2: RuntimeWarning: coroutine 'save' was never awaited",
            'RuntimeWarning: Enable tracemalloc to get the object allocation traceback',
          ],
        },
      ],
      misses: [
        {
          why: 'the coroutine ran',
          command: "python3 -c 'import asyncio\nasync def save(): print(1)\nasyncio.run(save())'",
          stdout: '1',
        },
      ],
    },
  },
  programs: {
    'python,py': { fails: ['python3 -m missing'] },
  },
}
