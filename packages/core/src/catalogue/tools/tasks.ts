// make and other task runners.
import type { CodeMeanings, FailureRule } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { NO_TESTS, TASK_FAILED } from '../common.ts'
import type { Examples } from '../examples.ts'

/** The outermost make. An inner one often has nothing to do. */
const MAKE = '^g?make: '
const TEST_TARGET = "[`'“](?:[\\w-]{0,40}[_-])?(?:tests?|check|lint|spec|e2e)(?:[_-][\\w-]{0,40})?['”]"

export const programs: Program[] = [
  {
    names: ['make', 'gmake', 'ninja', 'mise', 'just', 'task', 'turbo', 'nx', 'rake', 'pre-commit'],
    output: { kind: 'tasks' },
  },
  { names: ['mise exec'], wraps: { start: { after: ['--'] }, ownFailure: 'distinct-code', foreign: true } },
]

export const failures: FailureRule[] = [
  {
    // `***` marks a fatal error in every language. An ignored error has none, or says so.
    id: 'make-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    programs: ['make', 'gmake'],
    source: 'runs of GNU Make 4.3',
    lines: [
      {
        cues: ['*** '],
        pattern: /^(?:[\w/.-]{0,40}make(?:\[\d+\])?|[^\s:]{1,200}:\d+) ?[:：] ?\*\*\* (?!.{0,900}\(ignored\))/,
      },
    ],
  },
  {
    id: 'ninja-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['ninja'],
    source: 'runs of Ninja 1.11',
    lines: [{ cues: ['ninja: '], pattern: /^ninja: (?:build stopped|error|fatal)/ }],
  },
  {
    id: 'task-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['just', 'mise', 'turbo', 'rake', 'task', 'pre-commit', 'ant'],
    source: 'runs of just, mise, Turborepo, Rake, Task, pre-commit and Ant',
    lines: [
      { cues: ['error: Recipe', 'error: recipe'], pattern: /^error: [Rr]ecipe `[^`]*` (?:failed|could not)/ },
      { cues: ['ustfile does not'], pattern: /^error: [Jj]ustfile does not contain/ },
      { cues: ['ERROR task failed'], pattern: /^ERROR task failed/, tellsNoCause: true },
      { cues: ['mise ERROR '], pattern: /^mise ERROR / },
      { cues: ['ERROR  run failed'], pattern: /^ ERROR {2}run failed/, tellsNoCause: true },
      { cues: ['rake aborted'], pattern: /^rake aborted!/, tellsNoCause: true },
      { cues: ['task: Failed'], pattern: /^task: Failed to run task/ },
      // Ant's, and early Gradle's.
      { cues: ['BUILD FAILED'], pattern: /^BUILD FAILED ?$/, tellsNoCause: true },
      { cues: ['...Failed'], pattern: /\.{5}Failed$/ },
    ],
  },
  {
    // The forms of error libraries that many tools share: Rust's miette, and Go's os/exec.
    id: 'tool-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    programs: ['pnpm', 'uv', 'go'],
    only: 'programs or tasks',
    source: 'runs of pnpm 12 and Go 1.26',
    message: 'A program stopped on an error.',
    lines: [
      { cues: ['  ╰─▶ '], pattern: /^ {2}╰─▶ \S/ },
      { cues: ['  × '], pattern: /^(?:Error: )? {2}× \S/ },
      { cues: ['exit status '], pattern: /^exit status [1-9]\d*$/, tellsNoCause: true },
    ],
  },
  {
    id: 'make-nothing-done',
    ...NO_TESTS,
    message: 'make ran nothing for this target. A file or folder of its name can cause that.',
    programs: ['make', 'gmake'],
    source: 'runs of GNU Make 4.3',
    lines: [
      { cues: ['is up to date', '已是最新'], pattern: new RegExp(`${MAKE}${TEST_TARGET}(?: is up to date|已是最新)`) },
      {
        cues: ['Nothing to be done', '无需做任何事'],
        pattern: new RegExp(`${MAKE}(?:Nothing to be done for ${TEST_TARGET}|对${TEST_TARGET}无需做任何事)`),
      },
    ],
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['make', 'gmake'],
    codes: { 2: 'a recipe or the makefile failed' },
    source: 'make(1), EXIT STATUS',
  },
]

export const examples: Examples = {
  meanings: {
    make: { 2: 'printf "a:\\n\\texit 7" >Makefile; make' },
  },
  failures: {
    'make-failed': {
      hits: [
        { command: 'make 2>&1 | tail', stdout: 'make: *** [Makefile:2: all] Error 1' },
        { command: 'make install | tee make.log', stderr: "make: *** No rule to make target 'install'.  Stop." },
        { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 make 2>&1 | tail', stdout: 'make: *** [Makefile:2：all] 错误 1' },
        { command: 'make -f a.txt 2>&1 | tail', stdout: 'a.txt:1: *** missing separator.  Stop.' },
      ],
      misses: [
        {
          why: 'make was told to ignore it',
          command: 'make clean 2>&1 | tail',
          stdout: 'make: [Makefile:4: clean] Error 1 (ignored)',
        },
        {
          why: 'head had enough',
          command: 'make rows | head -1',
          stdout: '1',
          stderr: 'make: *** [Makefile:2: rows] Broken pipe',
        },
        {
          why: 'it stopped a shell',
          command: 'make sh | head -1',
          stdout: '1',
          stderr: 'make: *** [Makefile:6: sh] Error 141',
        },
        {
          why: 'it stopped Python',
          command: 'make py | head -1',
          stdout: '0',
          stderr: ['BrokenPipeError: [Errno 32] Broken pipe', 'make: *** [Makefile:4: py] Error 1'],
        },
      ],
    },
    'ninja-failed': {
      hits: [{ command: 'ninja bad | tail -1', stdout: 'ninja: build stopped: subcommand failed.' }],
      misses: [{ why: 'the build passed', command: 'ninja ok | tail -1', stdout: '[1/1] true' }],
    },
    'task-failed': {
      hits: [
        { command: 'ant nosuch 2>&1 | grep BUILD', stdout: 'BUILD FAILED' },

        {
          command: 'echo "a:" > justfile; just nosuch 2>&1 | tail',
          stdout: 'error: Justfile does not contain recipe `nosuch`',
        },
        {
          command: 'mise run nosuch 2>&1 | grep ERROR | head -1',
          stdout: 'mise ERROR no tasks defined in /project. Are you in a project directory?',
        },

        { command: 'just bad 2>&1 | tail', stdout: 'error: Recipe `bad` failed on line 2 with exit code 1' },
        { command: 'mise run bad 2>&1 | tail', stdout: ['[bad] $ exit 1', '[bad] ERROR task failed'] },
        {
          command: 'TURBO_TELEMETRY_DISABLED=1 npx turbo run build 2>&1 | tail -3',
          stdout: ['Failed:    p#build', '', ' ERROR  run failed: command  exited (1)'],
        },
        {
          command: 'rake bad 2>&1 | head -3',
          stdout: ['false', 'rake aborted!', 'Command failed with status (1): [false...]'],
        },
        { command: 'task bad 2>&1 | tail -1', stdout: 'task: Failed to run task "bad": exit status 1' },
        {
          command: 'git add .pre-commit-config.yaml; pre-commit run -a | head -1',
          stdout: 'lint.....................................................................Failed',
        },
      ],
      misses: [{ why: 'the task passed', command: 'just ok 2>&1 | tail', stdout: 'done' }],
    },
    'tool-error': {
      hits: [
        { command: 'go run . 2>&1 | tail', stdout: 'exit status 3' },
        {
          command: 'pnpm run nosuch 2>&1 | tail -3',
          stdout: ['  × Missing script: nosuch', '  help: Command "nosuch" not found.', ''],
        },
        {
          command: 'echo { >package.json; pnpm install 2>&1 | tail -2',
          stdout: ['  ╰─▶ EOF while parsing an object at line 2 column 0', ''],
        },
      ],
      misses: [{ why: 'the script passed', command: 'pnpm run ok 2>&1 | tail', stdout: ['$ echo built', 'built'] }],
    },
    'make-nothing-done': {
      hits: [
        {
          command: 'printf "test:\\n\\tpytest\\n" > Makefile; mkdir test; make test',
          stdout: "make: 'test' is up to date.",
        },
        { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 make test', stdout: 'make: “test”已是最新。' },
        { command: 'echo "check:" > Makefile; make check', stdout: "make: Nothing to be done for 'check'." },
        { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 make check', stdout: 'make: 对“check”无需做任何事。' },
      ],
      misses: [
        {
          why: 'a build is up to date',
          command: 'echo "all:" > Makefile; make',
          stdout: "make: Nothing to be done for 'all'.",
        },
      ],
    },
  },
}
