import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CHECK_FAILED, CRASHED, NO_TESTS, TASK_FAILED, TESTS_FAILED } from './common.ts'

export const rules: Rule[] = [
  {
    id: 'jest-failed',
    ...TESTS_FAILED,
    programs: ['jest'],
    source: 'runs of Jest 30',
    cues: ['Tests: ', 'Test Suites: ', 'FAIL ', 'Test suite failed'],
    pattern: /^Test(?:s| Suites): +[1-9]\d* failed|^FAIL \S{1,200}\.[cm]?[jt]sx?\b|^ {2}● Test suite failed to run/,
  },
  {
    id: 'vitest-failed',
    ...TESTS_FAILED,
    programs: ['vitest'],
    source: 'runs of Vitest 4',
    cues: ['Test Files ', 'Tests  ', ' FAIL  ', 'Errors  ', 'Failed Tests', 'Failed Suites'],
    pattern:
      /^ *(?:Test Files|Tests) {2}[1-9]\d* failed|^ +Errors {2}[1-9]\d* error|^ FAIL {2}\S|^⎯+ Failed (?:Tests|Suites) \d/,
  },
  {
    id: 'mocha-failed',
    ...TESTS_FAILED,
    programs: ['mocha'],
    source: 'runs of Mocha 12',
    cues: [' failing'],
    pattern: /^ {0,4}[1-9]\d* failing$/,
  },
  {
    id: 'node-test-failed',
    ...TESTS_FAILED,
    programs: ['node'],
    source: 'runs of Node 24',
    cues: [' fail ', ' cancelled ', 'failing tests:'],
    pattern: /^[ℹ#] (?:fail|cancelled) [1-9]\d*$|^✖ failing tests:/,
  },
  {
    id: 'bun-test-failed',
    ...TESTS_FAILED,
    programs: ['bun'],
    source: 'runs of Bun 1.3',
    cues: [' fail\n', '(fail)'],
    pattern: /^ {1,4}[1-9]\d* fail$|^\(fail\) \S/,
  },
  {
    id: 'playwright-failed',
    ...TESTS_FAILED,
    programs: ['playwright'],
    source: 'runs of Playwright 1.66',
    cues: [' failed\n', ' interrupted\n'],
    pattern: /^ {2}[1-9]\d* (?:failed|interrupted)$/,
  },
  {
    id: 'js-no-tests',
    ...NO_TESTS,
    source: 'runs of Jest, Vitest, Mocha, node:test, Bun and Playwright',
    cues: [
      'No test',
      'Tests: ',
      'Tests  ',
      '0 passing',
      ' tests 0',
      'Tests need "',
      'matched 0 tests',
      'Ran 0 tests across',
      '0 test files',
    ],
    pattern:
      /^(?:Error: )?No test(?:s| files) found\b|^Tests: +(?:\d+ skipped, \d+|0) total|^ +Tests {2}(?:\d+ skipped \(|no tests)|^ {2}0 passing\b|^[ℹ#] tests 0$|^Tests need "\.test"|^error: (?:regex "[^"]*" matched 0 tests|0 test files matching)|^Ran 0 tests across/,
    // In a workspace, one package may have no tests while others do.
    unless: /\b[1-9]\d{0,6} (?:pass|fail)|[ℹ#] tests [1-9]/,
  },
  {
    id: 'node-uncaught-error',
    ...CRASHED,
    programs: ['node', 'tsx', 'ts-node', 'bun'],
    source: 'runs of Node 24 and Bun 1.3',
    cues: ['Node.js v', 'Bun v', 'triggerUncaughtException', 'throw er'],
    pattern:
      /^Node\.js v\d+\.\d+\.\d+$|^Bun v\d+\.\d+\.\d\S* \(\w+ \w+|^ +(?:triggerUncaughtException\(|throw err;$|throw er; \/\/ Unhandled)/,
    lead: /^(?:Uncaught )?[\w.]{0,60}(?:Error|error)\b/,
  },
  {
    id: 'tsc-errors',
    ...CHECK_FAILED,
    message: 'Type checking failed. Fix the errors and run it again.',
    programs: ['tsc', 'tsgo', 'vue-tsc'],
    source: 'runs of TypeScript 6',
    cues: ['error TS', 'Found '],
    pattern:
      /^(?:\S[^(\n]{0,300}(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+:|^Found [1-9]\d* errors? in (?:the same file|\d+ files\.|\S{1,200}:\d+$)/,
  },
  {
    id: 'eslint-errors',
    ...CHECK_FAILED,
    programs: ['eslint'],
    source: 'runs of ESLint 9',
    cues: [' problem', '  error  ', 'Oops! Something', 'too many warnings'],
    pattern:
      /^✖ \d+ problems? \([1-9]\d* errors?,|^ +\d+:\d+ {2,12}error {2}|^Oops! Something went wrong!|^ESLint found too many warnings/,
  },
  {
    id: 'biome-errors',
    ...CHECK_FAILED,
    programs: ['biome'],
    source: 'runs of Biome 2',
    cues: ['were emitted while', 'Formatter would have printed'],
    pattern: /^ {2}[×✖] (?:Some (?:errors|warnings) were emitted while |Formatter would have printed)/,
  },
  {
    id: 'lint-errors',
    ...CHECK_FAILED,
    programs: ['oxlint', 'prettier', 'markdownlint', 'markdownlint-cli2'],
    source: 'runs of oxlint, Prettier and markdownlint',
    cues: ['Found ', 'Code style issues', ' MD0', ' error(s)'],
    pattern:
      /^Found \d+ warnings? and [1-9]\d* errors?|^Found [1-9]\d* errors?\.$|^\[warn\] Code style issues found|^(?:[A-Za-z]:)?[^\s:]{1,200}\.mdx?(?::\d+){1,2} (?:error )?MD0\d\d\/|^Summary: [1-9]\d* error\(s\)/,
  },
  {
    id: 'bundler-failed',
    ...BUILD_FAILED,
    programs: ['vite', 'esbuild', 'webpack', 'next'],
    source: 'runs of Vite, esbuild and webpack; the form for Next.js was not run',
    cues: ['error during build', 'Build failed', '[ERROR] ', 'compiled with ', 'Failed to compile'],
    pattern:
      /^error during build:|^[✗x] Build failed in |^[✘X] \[ERROR\] |^webpack [\d.]+ compiled with [1-9]\d* errors?|^Failed to compile\.$/,
  },
  {
    id: 'npm-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    programs: ['npm'],
    source: 'runs of npm 11',
    cues: ['npm error', 'npm ERR!'],
    pattern: /^npm (?:error|ERR!) \S/,
  },
  {
    id: 'package-script-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['pnpm', 'yarn', 'bun'],
    source: 'runs of pnpm 10, Yarn 1 and Bun 1.3; the forms for later Yarn and husky were not run',
    cues: [
      'ELIFECYCLE',
      'ERR_PNPM_',
      'error Command',
      'error: script "',
      'error: Script not found',
      'Failed with errors',
      'error An unexpected',
      'husky - ',
    ],
    pattern:
      /^[\s[]?(?:ELIFECYCLE|ERR_PNPM_[A-Z_\d]+)\b|^error (?:Command (?:failed with|"[^"]*" not found)|An unexpected error occurred)|^error: (?:script "[^"]*" (?:exited with code|was terminated)|Script not found)|^➤ YN0000: (?:· )?Failed with errors|^husky - [\w-]+ (?:script failed|hook exited)/,
  },
]

export const examples: RuleExamples = {
  'jest-failed': {
    hits: [
      {
        command: 'npx jest 2>&1 | tail -5',
        stdout:
          'Test Suites: 1 failed, 1 total\nTests:       1 failed, 1 passed, 2 total\nSnapshots:   0 total\nTime:        1.284 s\nRan all test suites.\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'npx jest -t ok 2>&1 | tail -5',
        stdout:
          'Test Suites: 1 passed, 1 total\nTests:       1 skipped, 1 passed, 2 total\nSnapshots:   0 total\nTime:        0.927 s\nRan all test suites with tests matching "ok".\n',
      },
    ],
  },
  'vitest-failed': {
    hits: [
      {
        command: 'npx vitest run --globals 2>&1 | tail -5 | head -2',
        stdout: ' Test Files  1 failed (1)\n      Tests  1 failed | 1 passed (2)\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'npx vitest run --globals -t ok 2>&1 | tail -5 | head -2',
        stdout: ' Test Files  1 passed (1)\n      Tests  1 passed | 1 skipped (2)\n',
      },
    ],
  },
  'mocha-failed': {
    hits: [{ command: 'npx mocha 2>&1 | grep ing', stdout: '  1 passing (5ms)\n  1 failing\n' }],
    misses: [{ why: 'the run passed', command: 'npx mocha -g ok | tail -2', stdout: '  1 passing (3ms)\n\n' }],
  },
  'node-test-failed': {
    hits: [
      { command: 'node --test | grep -E "^. (tests|pass|fail) "', stdout: 'ℹ tests 2\nℹ pass 1\nℹ fail 1\n' },
      {
        command: 'node --test --test-reporter=tap | tail -8',
        stdout:
          '# tests 2\n# suites 0\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 322.864486\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'node --test --test-name-pattern=ok | tail -8',
        stdout:
          'ℹ tests 1\nℹ suites 0\nℹ pass 1\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 313.129337\n',
      },
    ],
  },
  'bun-test-failed': {
    hits: [
      {
        command: 'bun test 2>&1 | tail -4',
        stdout: ' 1 pass\n 1 fail\n 1 expect() calls\nRan 2 tests across 1 file. [121.00ms]\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'bun test -t ok 2>&1 | tail -4',
        stdout: ' 1 pass\n 1 filtered out\n 0 fail\nRan 1 test across 1 file. [44.00ms]\n',
      },
    ],
  },
  'playwright-failed': {
    hits: [
      {
        command: 'npx playwright test 2>&1 | tail -3',
        stdout:
          '  1 failed\n    a.spec.js:3:1 › bad ────────────────────────────────────────────────────────────────────────────\n  1 passed (1.6s)\n',
      },
    ],
    misses: [
      { why: 'the run passed', command: 'npx playwright test -g ok 2>&1 | tail -1', stdout: '  1 passed (1.8s)\n' },
    ],
  },
  'js-no-tests': {
    hits: [
      { command: 'cd e; npx jest --passWithNoTests', stdout: 'No tests found, exiting with code 0\n' },
      { command: 'cd j; npx jest -t nothing 2>&1 | grep Tests:', stdout: 'Tests:       1 skipped, 1 total\n' },
      {
        command: 'cd e; npx vitest run --passWithNoTests 2>&1 | grep No',
        stdout: 'No test files found, exiting with code 0\n',
      },
      { command: 'cd j; npx vitest run --globals -t nothing | grep Tests', stdout: '      Tests  1 skipped (1)\n' },
      { command: 'npx mocha m/test -g nothing', stdout: '\n\n  0 passing (1ms)\n\n' },
      { command: 'cd e; node --test | head -4', stdout: 'ℹ tests 0\nℹ suites 0\nℹ pass 0\nℹ fail 0\n' },
      {
        command: 'cd e; bun test 2>&1 | tail -4',
        stdout:
          '\nTests need ".test", "_test_", ".spec" or "_spec_" in the filename (ex: "MyApp.test.ts")\n\nLearn more about bun test: https://bun.com/docs/cli/test\n',
      },
      {
        command: 'cd j; bun test -t nothing 2>&1 | tail -2',
        stdout: '\nerror: regex "nothing" matched 0 tests. Searched 1 file (skipping 1 test) [41.00ms]\n',
      },
      { command: 'cd e; npx playwright test 2>&1 | head -1', stdout: 'Error: No tests found\n' },
    ],
    misses: [{ why: 'a test ran', command: 'npx mocha m/test | tail -2', stdout: '  1 passing (2ms)\n\n' }],
  },
  'node-uncaught-error': {
    hits: [
      {
        command: 'node seed.js 2>&1 | tail -3',
        stdout: '    at node:internal/main/run_main_module:33:47\n\nNode.js v24.16.0\n',
      },
    ],
    misses: [{ why: 'only the version was asked for', command: 'node --version | tail -1', stdout: 'v24.16.0\n' }],
  },
  'tsc-errors': {
    hits: [
      {
        command: 'npx tsc --noEmit a.ts | head',
        stdout: "a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.\n",
      },
      { command: 'npx tsc --noEmit --pretty a.ts | tail -2', stdout: 'Found 1 error in a.ts\u001b[90m:1\u001b[0m\n\n' },
    ],
    misses: [
      {
        why: 'a saved report is displayed',
        command: 'cat old.txt',
        stdout: "a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.\n",
      },
    ],
  },
  'eslint-errors': {
    hits: [
      {
        command: 'npx eslint a.js | tail -4',
        stdout: "  1:1  error  'missing' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)\n\n",
      },
      {
        command: 'rm eslint.config.js; npx eslint a.js 2>&1 | head -3',
        stdout: '\nOops! Something went wrong! :(\n\n',
      },
    ],
    misses: [
      {
        why: 'there are only warnings',
        command: 'npx eslint b.js | tail -4',
        stdout:
          "  1:7  warning  'unused' is assigned a value but never used  no-unused-vars\n\n✖ 1 problem (0 errors, 1 warning)\n\n",
      },
    ],
  },
  'biome-errors': {
    hits: [
      {
        command: 'biome lint a.js 2>&1 | grep emitted',
        stdout: '  × Some errors were emitted while running checks.\n',
      },
    ],
    misses: [
      {
        why: 'no errors',
        command: 'biome lint ok.js 2>&1 | tail -1',
        stdout: 'Checked 1 file in 14ms. No fixes applied.\n',
      },
    ],
  },
  'lint-errors': {
    hits: [
      {
        command: 'npx oxlint -D all -f default a.js | tail -2',
        stdout: 'Found 0 warnings and 1 error.\nFinished in 71ms on 1 file with 398 rules using 2 threads.\n',
      },
      {
        command: 'npx prettier --check a.js 2>&1 | tail -1',
        stdout: '[warn] Code style issues found in the above file. Run Prettier with --write to fix.\n',
      },
      {
        command: 'npx markdownlint-cli2 a.md 2>&1 | tail -1 | cut -c1-90',
        stdout: 'a.md:1 error MD041/first-line-heading/first-line-h1 First line in a file should be a top-l\n',
      },
    ],
    misses: [
      {
        why: 'nothing to report',
        command: 'npx prettier --check ok.js 2>&1 | tail -1',
        stdout: 'All matched files use Prettier code style!\n',
      },
    ],
  },
  'bundler-failed': {
    hits: [
      {
        command: 'npx vite build 2>&1 | grep -iE "build( failed|:)"',
        stdout: '✗ Build failed in 155ms\nerror during build:\n  Build failed with 1 error:\n',
      },
      {
        command: 'npx esbuild --bundle src/index.js 2>&1 | head -1',
        stdout: '✘ [ERROR] Could not resolve "./nosuch.js"\n',
      },
      {
        command: 'npx webpack --mode none 2>&1 | tail -1',
        stdout: 'webpack 5.114.2 compiled with 1 error in 114 ms\n',
      },
    ],
    misses: [{ why: 'it built', command: 'npx esbuild --bundle ok.js 2>&1 | tail -1', stdout: '})();\n' }],
  },
  'npm-failed': {
    hits: [
      { command: 'npm run typecheck 2>&1 | head -2', stdout: 'npm error Missing script: "typecheck"\nnpm error\n' },
    ],
    misses: [{ why: 'the script passed', command: 'npm run ok 2>&1 | tail -1', stdout: 'built\n' }],
  },
  'package-script-failed': {
    hits: [
      {
        command: 'pnpm run build 2>&1 | tail -2',
        stdout: '\n\u2009ELIFECYCLE\u2009 Command failed with exit code 1.\n',
      },
      { command: 'yarn run build 2>&1 | tail -2 | head -1', stdout: 'error Command failed with exit code 1.\n' },
      { command: 'bun run build 2>&1 | tail', stdout: '$ sh -c false\nerror: script "build" exited with code 1\n' },
      { command: 'pnpm run nosuch 2>&1 | head -1', stdout: '\u2009ERR_PNPM_NO_SCRIPT\u2009 Missing script: nosuch\n' },
    ],
    misses: [{ why: 'the script passed', command: 'bun run ok 2>&1 | tail -1', stdout: 'built\n' }],
  },
}
