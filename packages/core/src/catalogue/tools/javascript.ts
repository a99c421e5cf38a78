// Node, Bun and their package managers.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { CRASHED, hasOperand, LAUNCHER, NOTHING_RAN, startsWith, TASK_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>
const NODE_VALUE_FLAGS = words('-e -p --eval --print -r --require --import')
const THROWN = /^(?:Uncaught )?[\w.]{0,60}(?:Error|error)\b/
const NPM_ERROR = ['npm error', 'npm ERR!']
const NPM_CAUSES = [
  '(?:Error: )?E[A-Z]{3,12}: ',
  'Missing(?: script)?: ',
  'Invalid(?: package.json)?: ',
  'No (?:matching version|workspaces) found',
  '\\d{3} [A-Z][\\w ]{1,30} - [A-Z]{3}',
  'request to \\S{1,300} failed',
  '(?:unable to resolve|could not (?:resolve|determine))',
  'Not compatible with',
  'The `npm ci` command can only',
  'Your cache folder contains',
]
const QUIET = words('-s --silent --json --loglevel --reporter')

export const programs: Program[] = [
  {
    names: ['node', 'tsx', 'ts-node'],
    syntax: { codeFlags: words('-e -p --eval --print'), valueFlags: NODE_VALUE_FLAGS },
    variant: { flags: ['--test'], syntax: { valueFlags: NODE_VALUE_FLAGS }, output: { kind: 'tests' } },
  },
  {
    names: ['npm ls'],
    syntax: { valueFlags: ['--depth'] },
    output: { kind: 'facts' },
    errors: { provenFlags: words('-g --depth --all') },
  },
  { names: ['npm view', 'npm outdated', 'pnpm outdated'], output: { kind: 'facts' } },
  {
    names: ['npm', 'pnpm', 'yarn', 'bun'],
    syntax: { valueFlags: words('-C -F --dir --filter --prefix --cwd --workspace') },
    output: { kind: 'tasks' },
  },
  {
    names: [
      'npm install',
      'npm i',
      'npm ci',
      'pnpm install',
      'pnpm i',
      'pnpm add',
      'yarn install',
      'yarn add',
      'bun install',
      'bun add',
    ],
    output: { kind: 'tasks' },
  },
  { names: ['npx', 'bunx', 'npm exec', 'pnpm exec', 'pnpm dlx', 'yarn dlx'], ...LAUNCHER },
]

export const failures: FailureRule[] = [
  {
    id: 'node-uncaught-error',
    ...CRASHED,
    programs: ['node', 'tsx', 'ts-node'],
    source: 'runs of Node 24 and 26',
    lead: THROWN,
    lines: [
      { cues: ['Node.js v'], pattern: /^Node\.js v\d+\.\d+\.\d+$/, tellsNoCause: true },
      {
        cues: ['triggerUncaughtException', 'throw er'],
        pattern: /^ +(?:triggerUncaughtException\(|throw err;$|throw er; \/\/ Unhandled)/,
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'bun-uncaught-error',
    ...CRASHED,
    programs: ['bun'],
    source: 'runs of Bun 1.5',
    lead: THROWN,
    lines: [{ cues: ['Bun v'], pattern: /^Bun v\d+\.\d+\.\d\S* \(\w+ \w+/, tellsNoCause: true }],
  },
  {
    id: 'npm-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    programs: ['npm'],
    source: 'runs of npm 11 and 12; the causes are from its source, and most were not run',
    // Most of its lines are advice, paths and usage.
    lines: [
      { cues: NPM_ERROR, pattern: new RegExp(`^npm (?:error|ERR!) (?:[\\w.]{1,20} )?(?:${NPM_CAUSES.join('|')})`) },
      { cues: NPM_ERROR, pattern: /^npm (?:error|ERR!) (?:code E[A-Z\d]|Lifecycle script )/ },
      { cues: NPM_ERROR, pattern: /^npm (?:error|ERR!) \S/, tellsNoCause: true },
    ],
  },
  {
    id: 'package-script-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['pnpm', 'yarn', 'bun'],
    source: 'runs of pnpm 10 and 12, Yarn 1 and 4, Bun 1.5 and husky',
    // After its code, pnpm 12 may say what it was doing ("× adding a new package"), and only then the cause.
    detail: /^ {2}(?:╰─▶ |× (?![a-z]{2,20}ing ))/,
    lines: [
      { cues: ['ERR_PNPM_'], pattern: /^(?:[\s[]|Error: )?ERR_PNPM_[A-Z_\d]+\b/ },
      {
        cues: ['error Command', 'error An unexpected', "error Couldn't find"],
        pattern: /^error (?:Command "[^"]*" not found|An unexpected error occurred|Couldn't find )/,
      },
      startsWith(['Usage Error: ', 'Unknown Syntax Error: ', 'error: Script not found']),
      { cues: ['error: script "'], pattern: /^error: script "[^"]*" (?:exited with code|was terminated)/ },
      { cues: ['husky - '], pattern: /^husky - [\w-]+ (?:script failed|hook exited)/ },
      {
        cues: ['ELIFECYCLE', 'error Command', 'Failed with errors'],
        pattern: /^[\s[]?ELIFECYCLE\b|^error Command failed with|^➤ YN0000: (?:· )?Failed with errors/,
        tellsNoCause: true,
      },
      // What follows the error: pnpm's help, and Yarn's usage.
      {
        ...startsWith([
          '  help: Regenerate the lockfile',
          '  help: Run "pnpm approve-builds"',
          '  help: The latest release of',
          '        If you need the full list of all',
          '$ yarn run [--inspect]',
          '$ yarn install [--json]',
          '$ yarn add [--json]',
        ]),
        tellsNoCause: true,
      },
      {
        cues: ['for documentation about this command'],
        pattern: /^info Visit \S{1,100} for documentation about this command/,
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'no-package-selected',
    ...NOTHING_RAN,
    message: 'No package or task was selected, so nothing ran.',
    programs: ['pnpm', 'turbo'],
    source: 'runs of pnpm 10 and Turborepo 2',
    lines: [
      { cues: ['No projects matched'], pattern: /^No projects matched the filters/ },

      { cues: ['No tasks were executed'], pattern: /^(?: WARNING {2})?No tasks were executed/ },
    ],
  },
  {
    id: 'build-scripts-skipped',
    ...NOTHING_RAN,
    message: "The install skipped some packages' build scripts, so their native parts may be missing.",
    programs: ['npm', 'pnpm', 'yarn', 'bun'],
    source: 'runs of npm 12, pnpm 10, Yarn 4 and Bun 1.5',
    lines: [
      {
        cues: ['npm warn install-scripts'],
        pattern: /^npm warn install-scripts \d+ packages? had install scripts blocked/,
      },
      {
        cues: ['npm warn install-scripts'],
        pattern: /^npm warn install-scripts Run .{1,200} to allow\./,
        tellsNoCause: true,
      },
      { cues: ['YN0004: '], pattern: /^➤ YN0004: .{1,600} build scripts have been disabled/ },
      { cues: ['Ignored build scripts: '], pattern: /^[│ ]{0,8}Ignored build scripts: / },
      { cues: [' postinstall'], pattern: /^Blocked \d+ postinstall/ },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['npm install', 'npm i', 'npm ci'],
    // The count comes first, and then any report of funding and of the audit.
    pattern:
      /^(?:added|removed|changed) \d+ package|^up to date\b|^found 0 vulnerabilities|npm (?:fund|audit)\b|^npm notice/,
    linesAfter: 1,
    unless: QUIET,
    source: 'runs of npm 11',
  },
  {
    commands: ['pnpm install', 'pnpm i', 'pnpm add', 'yarn install', 'yarn add'],
    pattern: /\bDone (?:with warnings )?in \d/,
    unless: QUIET,
    source: 'runs of pnpm 10 and 12, and Yarn 1 and 4',
  },
  {
    commands: ['bun install', 'bun add'],
    pattern: /^\d+ packages? installed|^(?:Done! )?Checked \d+ (?:installs?|packages?)|^Saved bun\.lock|\] done$/,
    linesAfter: 2,
    unless: QUIET,
    source: 'runs of Bun 1.5',
  },
]

export const answers: ListedAnswer[] = [
  {
    id: 'npm-ls',
    commands: ['npm ls'],
    ...NOT_INSTALLED,
    prints: /^(?:\S+ )?\/|\(empty\)$/,
    source: 'runs of npm 11; a broken tree also exits 1',
  },
  // From runs of npm 12 and pnpm 12: a newer release exists. Their errors also exit 1.
  { commands: ['npm outdated', 'pnpm outdated'], codes: [1] },
]

export const examples: Examples = {
  failures: {
    'node-uncaught-error': {
      hits: [
        { command: 'node nosuch.js 2>&1 | head -2', stdout: ['node:internal/modules/cjs/loader:1503', '  throw err;'] },

        {
          command: 'node seed.js 2>&1 | tail -3',
          stdout: ['    at node:internal/main/run_main_module:33:47', '', 'Node.js v24.16.0'],
        },
      ],
      misses: [{ why: 'only the version was asked for', command: 'node --version | tail -1', stdout: 'v24.16.0' }],
    },
    'bun-uncaught-error': {
      hits: [
        { command: 'echo "throw new Error(1)" > t.js; bun t.js 2>&1 | tail -1', stdout: 'Bun v1.5.0 (Linux x64)' },
      ],
      misses: [
        {
          why: 'it only gives its version',
          command: 'bun install | head -1',
          stdout: 'bun install v1.5.0 (9749a871a)',
        },
      ],
    },
    'npm-failed': {
      hits: [
        { command: 'npm ci 2>&1 | head -1', stdout: 'npm error code EUSAGE' },
        { command: 'npm ci 2>&1 | tail -2 | head -1', stdout: 'npm error Run "npm help ci" for more info' },

        { command: 'npm run typecheck 2>&1 | head -2', stdout: ['npm error Missing script: "typecheck"', 'npm error'] },
      ],
      misses: [{ why: 'the script passed', command: 'npm run ok 2>&1 | tail -1', stdout: 'built' }],
    },
    'package-script-failed': {
      hits: [
        // The address is shortened.
        {
          command: 'yarn run nosuch 2>&1 | tail -1',
          stdout: 'info Visit …/docs/cli/run for documentation about this command.',
        },

        {
          command: 'pnpm run nosuch 2>&1 | tail',
          stdout: [
            'Error: ERR_PNPM_NO_SCRIPT',
            '',
            '  × Missing script: nosuch',
            '  help: Command "nosuch" not found.',
            '',
          ],
        },
        {
          command: 'pnpm add ./addon.tgz 2>&1 | tail -2',
          stdout: [
            '  help: Run "pnpm approve-builds" to pick which dependencies should be allowed to run scripts.',
            '',
          ],
        },
        { command: 'yarn run nosuch | head -1', stdout: 'Usage Error: Couldn\'t find a script named "nosuch".' },
        { command: 'yarn run nosuch 2>&1 | grep ^error', stdout: 'error Command "nosuch" not found.' },

        { command: 'yarn install --immutable | tail -1', stdout: '➤ YN0000: · Failed with errors in 0s 275ms' },
        {
          command:
            'git init -q; npx husky; echo false > .husky/pre-commit; git commit --allow-empty -m a 2>&1 | tail -1',
          stdout: 'husky - pre-commit script failed (code 1)',
        },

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
    'no-package-selected': {
      hits: [
        { command: 'pnpm --filter kore test', stdout: 'No projects matched the filters in "/project"' },
        {
          command: 'turbo run lint 2>&1 | grep -i "no tasks"',
          stdout: ' WARNING  No tasks were executed as part of this run.',
        },
      ],
      misses: [{ why: 'a package matched', command: 'pnpm --filter core test | tail -1', stdout: 'checked' }],
    },
    'build-scripts-skipped': {
      hits: [
        {
          command: 'npm install ./addon.tgz >/dev/null',
          stderr: [
            'npm warn install-scripts 1 package had install scripts blocked because they are not covered by allowScripts:',
            'npm warn install-scripts   addon@1.0.0 (postinstall: echo compiled)',
            'npm warn install-scripts',
            'npm warn install-scripts Run `npm install-scripts ls` to review, or `npm install-scripts approve <pkg>` to allow.',
          ],
        },
        {
          command: 'yarn add addon@file:addon.tgz | grep YN0004',
          stdout:
            '➤ YN0004: │ addon@file:addon.tgz#addon.tgz::hash=4fbf28&locator=app%40workspace%3A. lists build scripts, but all build scripts have been disabled.',
        },

        {
          command: 'bun add ../addon.tgz | tail -1',
          stdout: 'Blocked 1 postinstall. Run `bun pm untrusted` for details.',
        },
        {
          command: 'pnpm add -w ./addon.tgz | grep Ignored',
          stdout: '│   Ignored build scripts: addon@file:addon.tgz.                               │',
        },
      ],
      misses: [
        { why: 'nothing was skipped', command: 'pnpm install | tail -1', stdout: 'Done in 598ms using pnpm v10.34.10' },
      ],
    },
  },
  answers: {
    'npm-ls': { answer: 'npm ls nosuchpackage', error: 'echo { > package.json && npm ls nosuchpackage' },
  },
  programs: {
    'npm ls': { fails: ['echo { >package.json; @ --prefix a.txt/missing zz'] },
  },
  successes: [
    { command: 'bun install --lockfile-only 2>&1 | tail -1', stdout: 'Done! Checked 2 packages (no changes) [1.00ms]' },
    {
      command: 'rm bun.lock; bun install --lockfile-only 2>&1 | tail -1',
      stdout: 'Saved bun.lock (2 packages) [6.00ms]',
    },
    {
      command: 'pnpm install 2>&1 | tail -3',
      stdout: [
        '│                                                                              │',
        '╰──────────────────────────────────────────────────────────────────────────────╯',
        'Done in 598ms using pnpm v10.34.10',
      ],
    },
    { command: 'cd n; npm install is-number 2>&1 | tail -8', stdout: ['', 'added 1 package in 418ms'] },
    { command: 'cd n; npm ci 2>&1 | tail -8', stdout: ['', 'added 2 packages in 423ms'] },
    {
      command: 'cd b; bun install 2>&1 | tail -4',
      stdout: ['bun install v1.5.0 (9749a871a)', '', 'Checked 1 install across 2 packages (no changes) [1.00ms]'],
    },
    {
      command: 'mkdir y; cd y; echo {} > package.json; yarn install 2>&1 | tail -3',
      stdout: ['[4/4] Building fresh packages...', 'success Saved lockfile.', 'Done in 0.06s.'],
    },
  ],
}
