// Node, Bun and their package managers.
import type { AnswerRule } from '../answers/rule.ts'
import type { FailureRule } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import { CRASHED, hasOperand, TASK_FAILED } from './common.ts'
import type { Examples } from './common.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  { names: ['npm ls', 'npm view'], output: { kind: 'facts' } },
  { names: ['npm', 'pnpm', 'yarn', 'bun'], output: { kind: 'tasks' } },
  {
    names: ['npx', 'bunx', 'npm exec', 'pnpm exec', 'pnpm dlx', 'yarn dlx'],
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
]

export const failures: FailureRule[] = [
  {
    id: 'node-uncaught-error',
    ...CRASHED,
    programs: ['node', 'tsx', 'ts-node', 'bun'],
    source: 'runs of Node 24 and Bun 1.3',
    lead: /^(?:Uncaught )?[\w.]{0,60}(?:Error|error)\b/,
    lines: [
      { cues: ['Node.js v'], pattern: /^Node\.js v\d+\.\d+\.\d+$/ },
      { cues: ['Bun v'], pattern: /^Bun v\d+\.\d+\.\d\S* \(\w+ \w+/ },
      {
        cues: ['triggerUncaughtException', 'throw er'],
        pattern: /^ +(?:triggerUncaughtException\(|throw err;$|throw er; \/\/ Unhandled)/,
      },
    ],
  },
  {
    id: 'npm-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    programs: ['npm'],
    source: 'runs of npm 11',
    lines: [{ cues: ['npm error', 'npm ERR!'], pattern: /^npm (?:error|ERR!) \S/ }],
  },
  {
    id: 'package-script-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['pnpm', 'yarn', 'bun'],
    source: 'runs of pnpm 10, Yarn 1 and Bun 1.3; the forms for later Yarn and husky were not run',
    lines: [
      { cues: ['ELIFECYCLE', 'ERR_PNPM_'], pattern: /^[\s[]?(?:ELIFECYCLE|ERR_PNPM_[A-Z_\d]+)\b/ },
      {
        cues: ['error Command', 'error An unexpected'],
        pattern: /^error (?:Command (?:failed with|"[^"]*" not found)|An unexpected error occurred)/,
      },
      {
        cues: ['error: script "', 'error: Script not found'],
        pattern: /^error: (?:script "[^"]*" (?:exited with code|was terminated)|Script not found)/,
      },
      { cues: ['Failed with errors'], pattern: /^➤ YN0000: (?:· )?Failed with errors/ },
      { cues: ['husky - '], pattern: /^husky - [\w-]+ (?:script failed|hook exited)/ },
    ],
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'npm-ls',
    commands: ['npm ls'],
    ...NOT_INSTALLED,
    unless: ['-s', '--silent', '--loglevel', '--json'],
    prints: /^(?:\S+ )?\/|\(empty\)$/,
    source: 'runs of npm 11; a broken tree also exits 1',
  },
]

export const examples: Examples = {
  failures: {
    'node-uncaught-error': {
      hits: [
        {
          command: 'node seed.js 2>&1 | tail -3',
          stdout: ['    at node:internal/main/run_main_module:33:47', '', 'Node.js v24.16.0'],
        },
      ],
      misses: [{ why: 'only the version was asked for', command: 'node --version | tail -1', stdout: 'v24.16.0' }],
    },
    'npm-failed': {
      hits: [
        { command: 'npm run typecheck 2>&1 | head -2', stdout: ['npm error Missing script: "typecheck"', 'npm error'] },
      ],
      misses: [{ why: 'the script passed', command: 'npm run ok 2>&1 | tail -1', stdout: 'built' }],
    },
    'package-script-failed': {
      hits: [
        {
          command: 'pnpm run build 2>&1 | tail -2',
          stdout: ['', '\u2009ELIFECYCLE\u2009 Command failed with exit code 1.'],
        },
        { command: 'yarn run build 2>&1 | tail -2 | head -1', stdout: 'error Command failed with exit code 1.' },
        { command: 'bun run build 2>&1 | tail', stdout: ['$ sh -c false', 'error: script "build" exited with code 1'] },
        { command: 'pnpm run nosuch 2>&1 | head -1', stdout: '\u2009ERR_PNPM_NO_SCRIPT\u2009 Missing script: nosuch' },
      ],
      misses: [{ why: 'the script passed', command: 'bun run ok 2>&1 | tail -1', stdout: 'built' }],
    },
  },
  answers: {
    'npm-ls': { answer: 'npm ls nosuchpackage', error: 'echo { > package.json && npm ls nosuchpackage' },
  },
}
