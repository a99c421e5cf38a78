// JavaScript's compilers, linters and bundlers.
import type { CodeMeanings, FailureRule, SuccessLine } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import { BUILD_FAILED, CHECK_FAILED, hasVerb, startsWith, words } from '../common.ts'
import type { Examples } from '../examples.ts'

export const failures: FailureRule[] = [
  {
    id: 'tsc-errors',
    ...CHECK_FAILED,
    message: 'Type checking failed.',
    programs: ['tsc', 'tsgo', 'vue-tsc'],
    source: 'runs of TypeScript 6 and 7',
    lines: [
      { cues: ['error TS'], pattern: /^(?:\S[^(\n]{0,300}(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+:/ },
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors? in (?:the same file|\d+ files\.|\S{1,200}:\d+$)/ },
      // The explanation under an error, and the table that `--pretty` ends with.
      {
        cues: [" type '"],
        pattern: /^ {2,40}(?:Type|Property) '.{1,800}' (?:is not assignable to|is missing in|does not exist on) type '/,
      },
      {
        cues: ['Errors  Files', 'The file is in the program'],
        pattern: /^Errors {2}Files$|^ {2}The file is in the program because:/,
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'eslint-errors',
    ...CHECK_FAILED,
    programs: ['eslint'],
    source: 'runs of ESLint 9 and 10',
    lines: [
      { cues: [' problem'], pattern: /^✖ \d+ problems? \([1-9]\d* errors?,/ },
      { cues: ['  error  '], pattern: /^ +\d+:\d+ {2,12}error {2}/ },
      { cues: ['too many warnings'], pattern: /^ESLint found too many warnings/ },
      { cues: ['potentially fixable'], pattern: /^ {2}[1-9]\d* errors? and \d+ warnings? potentially fixable/ },
      startsWith(['No files matching the pattern "', "ESLint couldn't ", 'You are linting "']),
      // What comes before and after those.
      {
        ...startsWith([
          'Oops! Something went wrong!',
          'Please check for typing mistakes in the pattern',
          '  * If the file is ignored because',
          'https://eslint.org/chat/help to chat',
        ]),
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'biome-errors',
    ...CHECK_FAILED,
    programs: ['biome'],
    source: 'runs of Biome 2',
    // Each error's own message has the same mark as the last line.
    lead: /^ {2}[×✖] (?!Some (?:errors|warnings) were emitted)/,
    lines: [
      {
        cues: ['Biome exited because', 'No files were processed', 'Formatter would have printed'],
        pattern: /^ {2}[×✖] (?:Biome exited because|No files were processed|Formatter would have printed)/,
      },
      { cues: ['Some warnings were emitted'], pattern: /^ {2}[×✖] Some warnings were emitted while / },
      { cues: ['Some errors were emitted'], pattern: /^ {2}[×✖] Some errors were emitted while /, tellsNoCause: true },
    ],
  },
  {
    id: 'lint-errors',
    ...CHECK_FAILED,
    programs: ['oxlint', 'prettier', 'markdownlint', 'markdownlint-cli2', 'biome', 'ruff'],
    source: 'runs of oxlint 1, Prettier 3, markdownlint, Biome 2 and Ruff 0.17',
    // Biome has a rule of its own, where its last line is kept.
    when: { notOutput: /were emitted while/ },
    lines: [
      // oxlint prints one line for each problem, and no summary, where it detects an agent.
      {
        cues: [': error ', ': error: '],
        pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.(?:[cm]?[jt]sx?|vue|svelte|astro):\d+:\d+: error(?:: | [\w-]+\()/,
      },
      { cues: ['  x ', '  × '], pattern: /^ {2}[x×] [\w-]{1,30}\([\w/-]{1,60}\): / },
      startsWith([
        'Exceeded maximum number of warnings',
        'No files found to lint',
        '[error] No files matching the pattern',
      ]),
      { cues: ['[error] '], pattern: /^\[error\] \S{1,200}: \w{0,20}SyntaxError: / },
      { cues: ['Found '], pattern: /^Found \d+ warnings? and [1-9]\d* errors?/ },
      { cues: ['Found '], pattern: /^Found [1-9]\d* errors?\.$/ },
      { cues: ['Code style issues'], pattern: /^\[warn\] Code style issues found/ },
      { cues: [' MD0'], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}\.mdx?(?::\d+){1,2} (?:error )?MD0\d\d\// },
      { cues: ['Summary: '], pattern: /^Summary: [1-9]\d* (?:error\(s\)|issues? in \d)/ },
      {
        cues: ['Error occurred when checking', '[error] '],
        pattern: /^Error occurred when checking code style|^\[error\] [> ] [ \d]{1,7} \|/,
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'bundler-failed',
    ...BUILD_FAILED,
    programs: ['vite', 'esbuild', 'webpack', 'next'],
    source:
      'runs of Vite, esbuild, webpack and Next.js 16; the line for earlier Next.js is from its documentation, and was not run',
    lines: [
      { cues: ['[ERROR] '], pattern: /^[✘X] \[ERROR\] / },
      { cues: ['compiled with '], pattern: /^webpack [\d.]+ compiled with [1-9]\d* errors?/ },
      { cues: ['Turbopack build failed'], pattern: /^Error: Turbopack build failed with \d/ },
      { cues: ['> Build '], pattern: /^> Build (?:error occurred|failed because of )/, tellsNoCause: true },
      { cues: ['error during build'], pattern: /^error during build:/, tellsNoCause: true },
      { cues: ['Build failed'], pattern: /^[✗x] Build failed in /, tellsNoCause: true },
      { cues: ['Failed to '], pattern: /^Failed to (?:compile|type check)\.$/, tellsNoCause: true },
      { cues: ['Export encountered'], pattern: /^Export encountered an error on \S+ \S+ exiting the build/ },
      // The end of the error that Rolldown and esbuild throw.
      { cues: ['errors: [Getter/Setter]'], pattern: /^ {2}errors: \[Getter\/Setter\]/, tellsNoCause: true },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['prettier'],
    pattern: /^All matched files use Prettier/,
    unless: words('--log-level --loglevel --write -w'),
    when: step => hasFlag(step.invocation, ['-c', '--check']),
    source: 'runs of Prettier 3',
  },
  {
    commands: ['biome'],
    pattern: /^(?:Checked|Formatted) \d+ files? in |^Found \d+ (?:warning|info)/,
    unless: words('--reporter --stdin-file-path'),
    when: hasVerb('check', 'lint', 'ci', 'format'),
    source: 'runs of Biome 2',
  },
  {
    commands: ['vite'],
    pattern: /^✓ built in /,
    unless: words('-l --logLevel -w --watch'),
    when: hasVerb('build'),
    source: 'runs of Vite',
  },
  {
    commands: ['webpack'],
    pattern: /\bcompiled (?:successfully|with \d+ warnings?)/,
    unless: words('--json --stats --no-stats -w --watch'),
    when: step => !hasVerb('serve', 'info', 'init')(step),
    source: 'runs of webpack 5',
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['eslint'],
    codes: { 1: 'lint errors, or too many warnings', 2: 'bad configuration, or a crash' },
    source: "ESLint's reference, Exit Codes",
  },
  {
    commands: ['tsc', 'tsgo'],
    codes: { 1: 'errors, and no output was written', 2: 'compile errors' },
    source: "ExitStatus in TypeScript's source",
  },
]

export const examples: Examples = {
  meanings: {
    eslint: {
      1: 'echo "export default [{ rules: { semi: 2 } }]" >eslint.config.mjs; eslint eslint.config.mjs',
      2: 'eslint missing.js',
    },
    tsc: { 1: 'tsc -p missing', 2: 'echo "let a: 1 = 2" >a.ts; tsc --noEmit a.ts' },
  },
  failures: {
    'tsc-errors': {
      hits: [
        { command: 'tsc --noEmit deep.ts | tail -1', stdout: "    Type 'number' is not assignable to type 'string'." },
        {
          command: 'tsc --noEmit nosuch.ts | tail -2',
          stdout: ['  The file is in the program because:', '    Root file specified for compilation'],
        },

        {
          command: 'npx tsc --noEmit a.ts | head',
          stdout: "a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
        },
        {
          command: 'npx tsc --noEmit --pretty a.ts | tail -2',
          stdout: ['Found 1 error in a.ts\u001b[90m:1\u001b[0m', ''],
        },
      ],
      misses: [
        {
          why: 'a saved report is displayed',
          command: 'cat old.txt',
          stdout: "a.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
        },
      ],
    },
    'eslint-errors': {
      hits: [
        {
          command: 'eslint ugly.js | tail -2',
          stdout: ['  1 error and 0 warnings potentially fixable with the `--fix` option.', ''],
        },
        {
          command: 'eslint nosuch.js 2>&1 | tail -3',
          stdout: [
            'No files matching the pattern "nosuch.js" were found.',
            'Please check for typing mistakes in the pattern.',
            '',
          ],
        },

        {
          command: 'npx eslint --max-warnings 0 w.js 2>&1 | tail -1',
          stdout: 'ESLint found too many warnings (maximum: 0).',
        },

        {
          command: 'npx eslint a.js | tail -4',
          stdout: ["  1:1  error  'missing' is not defined  no-undef", '', '✖ 1 problem (1 error, 0 warnings)', ''],
        },
        {
          command: 'rm eslint.config.js; npx eslint a.js 2>&1 | head -3',
          stdout: ['', 'Oops! Something went wrong! :(', ''],
        },
      ],
      misses: [
        {
          why: 'only a warning can be fixed',
          command: 'eslint --rule "semi: warn" ugly.js | tail -2',
          stdout: ['  0 errors and 1 warning potentially fixable with the `--fix` option.', ''],
        },

        {
          why: 'there are only warnings',
          command: 'npx eslint b.js | tail -4',
          stdout: [
            "  1:7  warning  'unused' is assigned a value but never used  no-unused-vars",
            '',
            '✖ 1 problem (0 errors, 1 warning)',
            '',
          ],
        },
      ],
    },
    'biome-errors': {
      hits: [
        {
          command: 'biome lint --error-on-warnings unused.js 2>&1 | tail -3',
          stdout: ['  × Some warnings were emitted while running checks.', '  ', ''],
        },

        {
          command: 'biome check ok.js 2>&1 | tail -3',
          stdout: ['  × Biome exited because the configuration resulted in errors. Please fix them.', '  ', ''],
        },
        {
          command: 'bun run lint 2>&1 | grep -E "error|×"',
          stdout: [
            '  × This is an unexpected use of the debugger statement.',
            'Found 1 error.',
            '  × Some errors were emitted while running checks.',
            'error: script "lint" exited with code 1',
          ],
        },

        {
          command: 'biome lint a.js 2>&1 | grep emitted',
          stdout: '  × Some errors were emitted while running checks.',
        },
      ],
      misses: [
        {
          why: 'no errors',
          command: 'biome lint ok.js 2>&1 | tail -1',
          stdout: 'Checked 1 file in 14ms. No fixes applied.',
        },
      ],
    },
    'lint-errors': {
      hits: [
        {
          command: 'AI_AGENT=dsh oxlint -D no-debugger debug.js | tail',
          stdout:
            'debug.js:1:1: error eslint(no-debugger): `debugger` statement is not allowed help: Remove the debugger statement',
        },
        {
          command: 'oxlint -D no-debugger debug.js | head -2',
          stdout: ['', '  x eslint(no-debugger): `debugger` statement is not allowed'],
        },
        {
          command: 'oxlint nosuch.js | head -1',
          stdout: 'No files found to lint. Please check your paths and ignore patterns.',
        },
        {
          command: 'prettier --write syntax.js 2>&1 | tail',
          stdout: [
            '[error] syntax.js: SyntaxError: Unexpected token (1:7)',
            '[error] > 1 | let = = 1',
            '[error]     |       ^',
            '[error]   2 |',
          ],
        },

        {
          command: 'biome lint d.js 2>&1 | grep -E "^(Checked|Found .* error)"',
          stdout: ['Checked 1 file in 42ms. No fixes applied.', 'Found 2 errors.'],
        },
        { command: 'markdownlint-cli2 a.md 2>/dev/null | tail -1', stdout: 'Summary: 1 issue in 1 file' },
        {
          command: 'npx oxlint -D all -f default a.js | tail -2',
          stdout: ['Found 0 warnings and 1 error.', 'Finished in 71ms on 1 file with 398 rules using 2 threads.'],
        },
        {
          command: 'npx prettier --check a.js 2>&1 | tail -1',
          stdout: '[warn] Code style issues found in the above file. Run Prettier with --write to fix.',
        },
        {
          command: 'npx markdownlint-cli2 a.md 2>&1 | tail -1 | cut -c1-90',
          stdout: 'a.md:1 error MD041/first-line-heading/first-line-h1 First line in a file should be a top-l',
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: 'AI_AGENT=dsh oxlint debug.js | tail',
          stdout:
            'debug.js:1:1: warning eslint(no-debugger): `debugger` statement is not allowed help: Remove the debugger statement',
        },

        {
          why: 'nothing to report',
          command: 'npx prettier --check ok.js 2>&1 | tail -1',
          stdout: 'All matched files use Prettier code style!',
        },
      ],
    },
    'bundler-failed': {
      hits: [
        {
          command: 'echo { >vitest.config.mjs; vitest run 2>&1 | tail -5',
          stdout: ['  errors: [Getter/Setter]', '}', '', '', ''],
        },

        { command: 'npx next build 2>&1 | grep Turbo', stdout: 'Error: Turbopack build failed with 2 errors:' },
        { command: 'npx next build --webpack 2>&1 | tail -1', stdout: '> Build failed because of webpack errors' },
        {
          command: 'npx next build 2>&1 | tail -1',
          stdout: 'Export encountered an error on /page: /, exiting the build.',
        },
        { command: 'npx next build 2>&1 | tail -2', stdout: ['Failed to type check.', ''] },
        // Written from Next.js's documentation.
        { command: 'npx next build 2>&1 | head -1', stdout: 'Failed to compile.' },

        {
          command: 'npx vite build 2>&1 | grep -iE "build( failed|:)"',
          stdout: ['✗ Build failed in 155ms', 'error during build:', '  Build failed with 1 error:'],
        },
        {
          command: 'npx esbuild --bundle src/index.js 2>&1 | head -1',
          stdout: '✘ [ERROR] Could not resolve "./nosuch.js"',
        },
        {
          command: 'npx webpack --mode none 2>&1 | tail -1',
          stdout: 'webpack 5.114.2 compiled with 1 error in 114 ms',
        },
      ],
      misses: [{ why: 'it built', command: 'npx esbuild --bundle ok.js 2>&1 | tail -1', stdout: '})();' }],
    },
  },
  successes: [
    {
      command: 'npx prettier --check ok.js 2>&1 | tail',
      stdout: ['Checking formatting...', 'All matched files use Prettier code style!'],
    },
    { command: 'biome lint ok.js 2>&1 | tail', stdout: 'Checked 1 file in 7ms. No fixes applied.' },
    {
      command: 'npx vite build 2>&1 | tail -3',
      stdout: ['dist/index.html  0.00 kB │ gzip: 0.02 kB', '', '✓ built in 65ms'],
    },
    { command: 'npx webpack --mode none 2>&1 | tail -1', stdout: 'webpack 5.114.3 compiled successfully in 120 ms' },
  ],
}
