// Python's type checkers, linters and formatters.
import type { CodeMeanings, FailureLine, FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { CHECK_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const RUFF_WOULD_REFORMAT = /^[1-9]\d* files? would be reformatted[\w ,]{0,60}$/
const LINTERS = words('ruff flake8 pylint ty')
/** Ruff shares the first form with flake8 and Pylint, and the second with ty. */
const SHARED_LINES: FailureLine[] = [
  {
    cues: ['.py:'],
    pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.py:\d+:\d+: (?:[A-Z]{1,4}\d{3,4}\b|invalid-syntax: |SyntaxError: )/,
  },
  { cues: [' --> '], pattern: /^ {1,6}--> \S{1,200}\.pyi?:\d+:\d+$/ },
]

/** `ruff check .; flake8 | tail` */
const isOnlyLinter = (step: Step, { steps }: Flow): boolean =>
  steps.every(({ invocation: { name } }) => name === step.invocation.name || ![...LINTERS, 'biome'].includes(name))

/** ty exits 1 for a warning too, unless it is told not to. */
const failsOnWarning = ({ invocation }: Step): boolean => !invocation.flags.has('--exit-zero-on-warning')

export const programs: Program[] = [
  { names: ['ruff'], syntax: { takesVerb: true } },
  { names: ['ruff check'], syntax: { valueFlags: ['--output-format'] } },
  {
    names: ['ruff format'],
    syntax: { valueFlags: ['--output-format'] },
    variant: { flags: ['--diff'], syntax: {}, errors: { provenFlags: ['--diff'] } },
  },
  { names: words('mypy pyright black pylint'), syntax: {} },
]

export const failures: FailureRule[] = [
  {
    id: 'mypy-errors',
    ...CHECK_FAILED,
    programs: ['mypy'],
    source: 'runs of mypy 1.0 and 2.5',
    lines: [
      { cues: [': error: '], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.pyi?(?::\d+){1,2}: error: / },
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors? in \d+ files? \((?:checked|errors prevented)/ },
    ],
  },
  {
    id: 'pyright-errors',
    ...CHECK_FAILED,
    programs: ['pyright'],
    source: 'runs of Pyright',
    lines: [
      { cues: [' - error: '], pattern: /^ {2}\S{1,200}\.pyi?:\d+:\d+ - error: / },
      { cues: [' informations'], pattern: /^[1-9]\d* errors?, \d+ warnings?, \d+ informations/ },
    ],
  },
  {
    id: 'ty-errors',
    ...CHECK_FAILED,
    programs: ['ty'],
    only: 'programs or tasks',
    source: 'runs of ty 1.5',
    lines: [
      { cues: [': error['], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.pyi?:\d+:\d+: error\[[a-z-]+\] / },
      {
        cues: ['error['],
        pattern: /^error\[(?:invalid|unresolved|unsupported|missing|unknown|possibly|not|call|no|too)-[a-z-]+\]: /,
      },
    ],
  },
  {
    // The count includes warnings, for which earlier releases exit 0.
    id: 'ty-diagnostics',
    ...CHECK_FAILED,
    action: 'context',
    message: 'Type checking found errors or warnings.',
    general: true,
    programs: ['ty'],
    only: 'programs or tasks',
    source: 'runs of ty 1.5',
    lines: [{ cues: [' diagnostic'], pattern: /^Found [1-9]\d* diagnostics?$/ }],
    when: { step: failsOnWarning },
  },
  {
    id: 'black-errors',
    ...CHECK_FAILED,
    programs: ['black'],
    only: 'programs or tasks',
    source: 'runs of Black 26',
    // Ruff's counts have no full stop.
    lines: [
      {
        cues: [' to reformat.', 'would be reformatted'],
        pattern:
          /^(?:\d+ files? [a-z ]{1,30}, ){0,2}[1-9]\d* files? (?:failed|would fail) to reformat\.$|^[1-9]\d* files? would be reformatted[\w ,]{0,60}\.$/,
      },
    ],
    // `black --diff` alone only shows what would change, and exits 0.
    when: { step: ({ invocation }) => invocation.flags.has('--check') || !invocation.flags.has('--diff') },
  },
  {
    id: 'ruff-errors',
    ...CHECK_FAILED,
    programs: ['ruff'],
    only: 'programs',
    source: 'runs of Ruff 0.17',
    lines: [
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors?(?:\.$| \(\d+ fixed, [1-9])/ },
      { cues: ['would be reformatted'], pattern: RUFF_WOULD_REFORMAT },
      { cues: [' fixable with '], pattern: /^\[\*\] [1-9]\d* fixable with / },
      ...SHARED_LINES,
    ],
    // Biome, behind a task, also prints "Found 2 errors."
    when: { step: isOnlyLinter, notOutput: /^Checked \d+ files? in |were emitted while/m },
  },
  {
    // For flake8 and Pylint, and wherever we cannot tell which linter spoke, as behind `make lint`.
    id: 'python-lint-errors',
    ...CHECK_FAILED,
    general: true,
    programs: LINTERS,
    only: 'programs or tasks',
    source: 'runs of Ruff 0.17, flake8 7 and Pylint 4',
    lines: [
      { cues: [' fixed, '], pattern: /^Found [1-9]\d* errors? \(\d+ fixed, [1-9]/ },
      { cues: ['would be reformatted'], pattern: RUFF_WOULD_REFORMAT },
      ...SHARED_LINES,
      { cues: ['below fail-under'], pattern: /^Your code has been rated at .{1,80} below fail-under/ },
    ],
    when: { step: failsOnWarning },
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['ruff check'],
    pattern: /^All checks passed!|^Found \d+ errors? \(\d+ fixed, 0 remaining/,
    unless: words(
      '-q --quiet -s --silent -o -w --watch --statistics --diff --fix-only --add-noqa --show-files --show-settings',
    ),
    when: ({ invocation }) =>
      (invocation.values['--output-format'] ?? []).every(format => /^(?:concise|full|grouped)$/.test(format)),
    source: 'runs of Ruff',
  },
  {
    commands: ['ruff format'],
    pattern: /^\d+ files? (?:already formatted|left unchanged|reformatted)/,
    unless: words('-q --quiet -s --silent --diff --stdin-filename'),
    source: 'runs of Ruff',
  },
  {
    commands: ['mypy'],
    pattern: /^Success: no issues found/,
    unless: words('--no-error-summary -O --output --install-types'),
    source: 'runs of mypy',
  },
  {
    commands: ['pyright'],
    pattern: /^0 errors, \d+ warnings?, /,
    unless: words('--outputjson -w --watch --stats --verifytypes --createstub'),
    source: 'runs of Pyright',
  },
  {
    commands: ['black'],
    pattern: /^\d+ files? (?:would be left unchanged|left unchanged|reformatted)|^No Python files/,
    stderr: true,
    unless: words('-q --quiet -c --code --diff'),
    source: 'runs of Black',
  },
  {
    commands: ['pylint'],
    pattern: /^Your code has been rated at 10\.00/,
    linesAfter: 1,
    unless: words('-E --errors-only -s --score -f --output-format --fail-under'),
    source: 'runs of Pylint',
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['mypy'],
    codes: { 1: 'type errors', 2: 'checking could not finish' },
    source: "mypy's documentation",
  },
  {
    commands: ['ruff check'],
    codes: { 1: 'violations found', 2: 'bad usage or configuration' },
    source: "Ruff's documentation, Exit codes",
  },
  {
    commands: ['ruff format'],
    codes: { 2: 'could not format' },
    source: "Ruff's documentation, Exit codes",
  },
]

export const examples: Examples = {
  meanings: {
    'mypy': { 1: 'mypy -c "a: int = []"', 2: 'mypy missing.py' },
    'ruff check': { 1: 'echo "import os" >a.py; ruff check', 2: 'ruff check --config missing.toml' },
    'ruff format': { 2: 'echo "def (" >a.py; ruff format' },
  },
  failures: {
    'mypy-errors': {
      hits: [
        { command: 'mypy t.py | tail -1', stdout: 'Found 1 error in 1 file (checked 1 source file)' },
        {
          command: 'mypy t.py | head -1',
          stdout:
            't.py:2: error: Incompatible types in assignment (expression has type "str", variable has type "int")  [assignment]',
        },
      ],
      misses: [
        { why: 'no errors', command: 'mypy ok.py | tail -1', stdout: 'Success: no issues found in 1 source file' },
      ],
    },
    'pyright-errors': {
      hits: [
        {
          command: 'pyright t.py | grep " - error" | cut -c1-70',
          stdout: '  /project/t.py:3:10 - error: Type "Literal[\'a\']" is not assignable to',
        },
        { command: 'npx pyright t.py | tail -1', stdout: '1 error, 0 warnings, 0 informations' },
      ],
      misses: [
        { why: 'no errors', command: 'pyright ok.py | tail -1', stdout: '0 errors, 0 warnings, 0 informations' },
      ],
    },
    'ty-errors': {
      hits: [
        {
          command: 'ty check --output-format concise typed.py | tail',
          stdout: [
            'typed.py:1:14: error[invalid-assignment] Object of type `Literal["one"]` is not assignable to `int`',
            'Found 1 diagnostic',
          ],
        },
        {
          command: 'ty check typed.py | head -2',
          stdout: [
            'error[invalid-assignment]: Object of type `Literal["one"]` is not assignable to `int`',
            ' --> typed.py:1:14',
          ],
        },
      ],
      misses: [{ why: 'no errors', command: 'ty check ok.py | tail -1', stdout: 'All checks passed!' }],
    },
    'ty-diagnostics': {
      hits: [{ command: 'ty check typed.py | tail -2', stdout: ['', 'Found 1 diagnostic'] }],
      misses: [
        {
          why: 'warnings are allowed',
          command: 'ty check --warn invalid-assignment --exit-zero-on-warning typed.py | tail -1',
          stdout: 'Found 1 diagnostic',
        },
      ],
    },
    'black-errors': {
      hits: [
        { command: 'black --check ugly.py 2>&1 | tail -1', stdout: '1 file would be reformatted.' },
        {
          command: 'black syntax.py ok.py 2>&1 | tail -1',
          stdout: '1 file left unchanged, 1 file failed to reformat.',
        },
      ],
      misses: [
        {
          why: 'only a diff was asked for',
          command: 'black --diff ugly.py 2>&1 | tail -1',
          stdout: '1 file would be reformatted.',
        },
      ],
    },
    'ruff-errors': {
      hits: [
        {
          command: 'ruff check -q --output-format concise syntax.py | tail -1',
          stdout: 'syntax.py:2:1: invalid-syntax: unexpected EOF while parsing',
        },
        { command: 'ruff check unused.py | tail -1', stdout: '[*] 1 fixable with `--fix`.' },

        {
          command: 'ruff check t.py | head -2',
          stdout: ['I001 [*] Import block is un-sorted or un-formatted', ' --> t.py:1:1'],
        },

        { command: 'ruff check t.py | tail -2', stdout: ['Found 2 errors.', '[*] 2 fixable with the `--fix` option.'] },
        { command: 'ruff format --check ugly.py | tail -1', stdout: '1 file would be reformatted' },
      ],
      misses: [
        {
          why: 'every error was fixed',
          command: 'ruff check --fix t.py | tail -1',
          stdout: 'Found 1 error (1 fixed, 0 remaining).',
        },
      ],
    },
    'python-lint-errors': {
      hits: [
        { command: 'flake8 t.py | head', stdout: "t.py:1:1: F401 'os' imported but unused" },
        {
          command: 'pylint -E t.py nosuch.py | tail -1',
          stdout: 'nosuch.py:1:0: F0001: No module named nosuch.py (fatal)',
        },
        {
          command: 'pylint a.py | tail -2',
          stdout: ['Your code has been rated at 0.00/10 -- below fail-under threshold (10)', ''],
        },
        { command: 'make -s format | tail -1', stdout: '1 file would be reformatted' },
        {
          command: 'make -s lint | head -2',
          stdout: ['invalid-syntax: Expected a parameter or the end of the parameter list', ' --> syntax.py:1:7'],
        },
        { command: 'make -s fix | tail -1', stdout: 'Found 3 errors (1 fixed, 2 remaining).' },
      ],
      misses: [
        {
          why: 'every error was fixed',
          command: 'make -s fix | tail -1',
          stdout: 'Found 1 error (1 fixed, 0 remaining).',
        },
      ],
    },
  },
  successes: [
    { command: 'ruff check ok.py 2>&1 | tail -3', stdout: 'All checks passed!' },
    { command: 'ruff format --check ok.py 2>&1 | tail', stdout: '1 file already formatted' },
    { command: 'ruff format ok.py 2>&1 | tail', stdout: '1 file left unchanged' },
    { command: 'mypy ok.py 2>&1 | tail', stdout: 'Success: no issues found in 1 source file' },
    { command: 'pyright ok.py 2>&1 | tail -3', stdout: '0 errors, 0 warnings, 0 informations' },
    { command: 'black --check ok.py 2>&1 | tail', stdout: ['All done! ✨ 🍰 ✨', '1 file would be left unchanged.'] },
    {
      command: 'pylint --disable=C ok.py 2>&1 | tail',
      stdout: ['', '------------------------------------', 'Your code has been rated at 10.00/10', ''],
    },
  ],
}
