// pip, uv, Poetry and conda.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { hasOperand, INSTALL_FAILED, LAUNCHER, startsWith, TASK_FAILED, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>

/** uv first says what it tried to do, and then why that failed. */
const UV_CAUSE = /^ {2}(?:cause:|╰─▶) (?!No solution found)/

export const programs: Program[] = [
  { names: ['pip'], syntax: { versioned: true, takesVerb: true } },
  { names: ['pip list', 'pip freeze'], output: { kind: 'facts' }, errors: unlabelled() },
  { names: ['pip show'], output: { kind: 'facts' }, errors: { provenFlags: [] } },
  { names: ['pip install'] },
  { names: ['uv', 'poetry', 'conda'], syntax: { valueFlags: words('--project --directory -C'), takesVerb: true } },
  { names: ['uv sync', 'uv add', 'uv pip install', 'uv build'] },
  { names: ['conda list'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  { names: ['uvx', 'uv run', 'poetry run', 'pipenv run', 'conda run', 'mamba run', 'micromamba run'], ...LAUNCHER },
]

export const failures: FailureRule[] = [
  {
    id: 'pip-failed',
    ...INSTALL_FAILED,
    programs: ['pip'],
    source: 'runs of pip 23 and 26; `failed-wheel-build` is from its source, and was not run',
    lines: [
      {
        cues: ['ERROR: '],
        pattern:
          /^ERROR: (?:Could not (?:find a version|install|open requirements|build wheels)|No matching distribution|Cannot install|ResolutionImpossible|Failed (?:building|to build)|Invalid (?:requirement|wheel)|Directory .{1,300} is not installable|\S{1,300} is not a supported wheel)/,
      },
      {
        cues: [
          'error: externally-managed',
          'error: subprocess-exited',
          'error: metadata-generation',
          'error: failed-wheel',
        ],
        pattern:
          /^ {0,2}error: (?:externally-managed-environment|subprocess-exited-with-error|metadata-generation-failed|failed-wheel-build)/,
      },
      {
        ...startsWith([
          'hint: See above for details.',
          'hint: See PEP 668',
          'note: This is an issue with the package mentioned above',
          'note: This error originates from a subprocess',
          'Hint: = is not a valid operator',
        ]),
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'uv-failed',
    ...INSTALL_FAILED,
    programs: ['uv'],
    only: 'programs or tasks',
    source: 'runs of uv 0.13',
    detail: UV_CAUSE,
    // pnpm and Bun word their own errors alike.
    when: { step: ({ invocation }) => !['pnpm', 'bun'].includes(invocation.name) },
    lines: [
      {
        cues: ['No solution found', 'Failed to '],
        pattern: /^(?: {2}×|error:) (?:No solution found|Failed to (?:build|download|fetch|install|prepare|add))/,
      },
    ],
  },
  {
    id: 'uv-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    programs: ['uv'],
    only: 'programs',
    source: 'runs of uv 0.13',
    message: 'uv stopped on an error.',
    lines: [
      { cues: ['  cause: '], pattern: /^ {2}cause: \S/ },
      { cues: ['error: '], pattern: /^error: \S/ },
      {
        ...startsWith(['hint: Packages were unavailable', 'hint: If you want to add the package regardless']),
        tellsNoCause: true,
      },
    ],
    // Under `uv run` the words may be the program's.
    when: { step: ({ invocation }) => invocation.name === 'uv' },
  },
  {
    id: 'conda-run-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    message: 'The program that conda ran failed.',
    programs: ['conda'],
    source: 'runs of conda',
    lines: [{ cues: ['ERROR conda.cli'], pattern: /^ERROR conda\.cli\.main_run:\S{1,40} `conda run / }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['pip install'],
    pattern: /^(?:Successfully installed |Requirement already satisfied: |Would install )/,
    // A warning for root, and a notice of a newer pip.
    linesAfter: 4,
    unless: words('-q --quiet --report'),
    source: 'runs of pip 23',
  },
  {
    commands: ['uv sync', 'uv add', 'uv pip install'],
    pattern: /^(?:Checked|Audited|Installed|Uninstalled|Would) |^ [+~-] \S/,
    stderr: true,
    unless: words('-q --quiet --frozen --no-sync --script'),
    source: 'runs of uv',
  },
  {
    commands: ['uv build'],
    pattern: /^Successfully built /,
    stderr: true,
    unless: words('-q --quiet --list'),
    source: 'runs of uv',
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'pip-show',
    commands: ['pip show'],
    ...NOT_INSTALLED,
    reason: 'not installed in this environment',
    printsNothing: true,
    harmless: /^WARNING: Package\(s\) not found: /,
    source: 'runs of pip 23; errors also exit 1',
  },
]

export const examples: Examples = {
  failures: {
    'pip-failed': {
      hits: [
        { command: 'pip install ./p 2>&1 | tail -1', stdout: 'hint: See above for details.' },
        {
          command: 'pip install . 2>&1 | tail',
          stdout: "ERROR: Directory '.' is not installable. Neither 'setup.py' nor 'pyproject.toml' found.",
        },

        { command: 'python3 -m pip install six 2>&1 | head -1', stdout: 'error: externally-managed-environment' },

        {
          command: 'python3 -m pip install --no-index nosuchpackage 2>&1 | tail -2',
          stdout: [
            'ERROR: Could not find a version that satisfies the requirement nosuchpackage (from versions: none)',
            'ERROR: No matching distribution found for nosuchpackage',
          ],
        },
      ],
      misses: [
        {
          why: 'already installed',
          command: 'python3 -m pip install --no-index pip 2>&1 | grep -o "Requirement already satisfied"',
          stdout: 'Requirement already satisfied',
        },
      ],
    },
    'uv-failed': {
      hits: [
        {
          command: 'uv pip install --offline nosuchpackage 2>&1 | head -2',
          stdout: [
            'error: No solution found when resolving dependencies',
            '  cause: Because nosuchpackage was not found in the cache and you require nosuchpackage, we can conclude that your requirements are unsatisfiable.',
          ],
        },
      ],
      misses: [{ why: 'it succeeded', command: 'uv pip list 2>&1 | tail -1; echo listed', stdout: 'listed' }],
    },
    'uv-error': {
      hits: [
        {
          command: 'uv pip install --target t ./p 2>&1 | tail -2',
          stdout: [
            'error: The build backend returned an error',
            '  cause: Call to `b.prepare_metadata_for_build_wheel` failed (exit status: 1)',
          ],
        },
        {
          command: 'uv add nosuch 2>&1 | tail -1',
          stdout:
            'hint: If you want to add the package regardless of the failed resolution, provide the `--frozen` flag to skip locking and syncing',
        },
      ],
      misses: [
        {
          why: 'it built',
          command: 'uv build 2>&1 | tail -1',
          stdout: 'Successfully built dist/app-1-py3-none-any.whl',
        },
      ],
    },
    'conda-run-failed': {
      hits: [
        {
          command: 'conda run -n base false 2>&1 | tail -2',
          stdout: 'ERROR conda.cli.main_run:execute(148): `conda run false` failed. (See above for error)',
        },
      ],
      misses: [{ why: 'the program succeeded', command: 'conda run -n base echo ok 2>&1 | tail -2', stdout: 'ok' }],
    },
  },
  answers: {
    'pip-show': { answer: 'python3 -m pip show nosuchpackage', error: 'python3 -m pip show --nosuch x' },
  },
  programs: {
    'pip list,pip freeze,pip show': { fails: ['python3 -m @ --missing'] },
  },
  successes: [
    {
      command: 'v/bin/pip install six 2>&1 | tail -6',
      stdout: [
        'Collecting six',
        '  Downloading six-1.17.0-py2.py3-none-any.whl (11 kB)',
        'Installing collected packages: six',
        'Successfully installed six-1.17.0',
      ],
    },
    {
      command: 'uv pip install -p v six 2>&1 | tail',
      stdout: ['Using Python 3.11.7 environment at: v', 'Checked 1 package in 70ms'],
    },
    {
      command: 'uv sync 2>&1 | tail',
      stdout: ['Creating virtual environment at: .venv', 'Resolved 1 package in 2ms', 'Checked in 0.00ms'],
    },
    { command: 'cd p; uv build 2>&1 | tail -1', stdout: 'Successfully built dist/demo-1-py3-none-any.whl' },
  ],
}
