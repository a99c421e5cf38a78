// Python's type checkers, linters and formatters.
import type { FailureRule } from '../failures/rule.ts'
import { CHECK_FAILED } from './common.ts'
import type { Examples } from './common.ts'

export const failures: FailureRule[] = [
  {
    id: 'mypy-errors',
    ...CHECK_FAILED,
    programs: ['mypy', 'pyright'],
    source: 'runs of mypy 1.0 and Pyright',
    lines: [
      { cues: [': error: '], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.pyi?(?::\d+){1,2}: error: / },
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors? in \d+ files? \((?:checked|errors prevented)/ },
      { cues: [' - error: '], pattern: /^ {2}\S{1,200}\.pyi?:\d+:\d+ - error: / },
      { cues: [' informations'], pattern: /^[1-9]\d* errors?, \d+ warnings?, \d+ informations/ },
    ],
  },
  {
    id: 'ruff-errors',
    ...CHECK_FAILED,
    programs: ['ruff', 'flake8', 'black', 'pylint', 'biome'],
    only: 'programs or tasks',
    source: 'runs of Ruff, flake8, Black and Pylint',
    lines: [
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors?(?:\.$| \(\d+ fixed, [1-9])/ },
      { cues: ['would be reformatted'], pattern: /^[1-9]\d* files? would be reformatted/ },
      { cues: ['.py:'], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.py:\d+:\d+: [A-Z]{1,4}\d{3,4}\b/ },
    ],
    when: { notOutput: /^Checked \d+ files? in /m },
  },
]

export const examples: Examples = {
  failures: {
    'mypy-errors': {
      hits: [
        { command: 'mypy t.py | tail -1', stdout: 'Found 1 error in 1 file (checked 1 source file)' },
        {
          command: 'mypy t.py | head -1',
          stdout:
            't.py:2: error: Incompatible types in assignment (expression has type "str", variable has type "int")  [assignment]',
        },
        { command: 'npx pyright t.py | tail -1', stdout: '1 error, 0 warnings, 0 informations' },
      ],
      misses: [
        { why: 'no errors', command: 'mypy ok.py | tail -1', stdout: 'Success: no issues found in 1 source file' },
      ],
    },
    'ruff-errors': {
      hits: [
        { command: 'ruff check t.py | tail -2', stdout: ['Found 2 errors.', '[*] 2 fixable with the `--fix` option.'] },
        { command: 'ruff format --check ugly.py | tail -1', stdout: '1 file would be reformatted' },
        { command: 'flake8 t.py | head', stdout: "t.py:1:1: F401 'os' imported but unused" },
        { command: 'black --check ugly.py 2>&1 | tail -1', stdout: '1 file would be reformatted.' },
        {
          command: 'pylint -E t.py nosuch.py | tail -1',
          stdout: 'nosuch.py:1:0: F0001: No module named nosuch.py (fatal)',
        },
      ],
      misses: [
        {
          why: 'every error was fixed',
          command: 'ruff check --fix t.py | tail -1',
          stdout: 'Found 1 error (1 fixed, 0 remaining).',
        },
      ],
    },
  },
}
