// pip, uv, Poetry and conda.
import type { AnswerRule } from '../answers/rule.ts'
import type { FailureRule } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import { hasOperand, INSTALL_FAILED } from './common.ts'
import type { Examples } from './common.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  { names: ['pip list', 'pip freeze', 'conda list'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  { names: ['pip show'], output: { kind: 'facts' } },
  {
    names: ['uvx', 'uv run', 'poetry run', 'pipenv run', 'conda run'],
    syntax: {
      valueFlags: [
        '-p',
        '--package',
        '--with',
        '--from',
        '--python',
        '--project',
        '--directory',
        '--extra',
        '--group',
        '-n',
        '--name',
      ],
    },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', foreign: true },
  },
  { names: ['pip'], syntax: { versioned: true } },
]

export const failures: FailureRule[] = [
  {
    id: 'pip-failed',
    ...INSTALL_FAILED,
    programs: ['pip'],
    source: 'runs of pip 23',
    lines: [
      {
        cues: ['ERROR: '],
        pattern:
          /^ERROR: (?:Could not (?:find a version|install|open requirements|build wheels)|No matching distribution|Cannot install|ResolutionImpossible|Failed (?:building|to build)|Invalid requirement)/,
      },
      {
        cues: ['error: externally-managed', 'error: subprocess-exited', 'error: metadata-generation'],
        pattern:
          /^ {0,2}error: (?:externally-managed-environment|subprocess-exited-with-error|metadata-generation-failed)/,
      },
    ],
  },
  {
    id: 'uv-failed',
    ...INSTALL_FAILED,
    programs: ['uv'],
    only: 'programs or tasks',
    source: 'runs of uv',
    lines: [
      {
        cues: ['No solution found', 'Failed to '],
        pattern: /^(?: {2}×|error:) (?:No solution found|Failed to (?:build|download|fetch|install|prepare))/,
      },
    ],
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'pip-show',
    commands: ['pip show'],
    ...NOT_INSTALLED,
    unless: ['-q', '--quiet'],
    printsNothing: true,
    harmless: /^WARNING: Package\(s\) not found: /,
    source: 'runs of pip 23; errors also exit 1',
  },
]

export const examples: Examples = {
  failures: {
    'pip-failed': {
      hits: [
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
  },
  answers: {
    'pip-show': { answer: 'python3 -m pip show nosuchpackage', error: 'python3 -m pip show --nosuch x' },
  },
}
