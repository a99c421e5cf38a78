import type { Rule, RuleExamples } from 'dsh-exit-core'
import { INSTALL_FAILED, TASK_FAILED } from './common.ts'

export const rules: Rule[] = [
  {
    // `***` marks a fatal error in every language. An ignored error has none, or says so.
    id: 'make-failed',
    ...TASK_FAILED,
    stderr: true,
    general: true,
    programs: ['make', 'gmake'],
    source: 'runs of GNU Make 4.3',
    cues: ['*** '],
    pattern: /^(?:[\w/.-]{0,40}make(?:\[\d+\])?|[^\s:]{1,200}:\d+) ?[:：] ?\*\*\* (?!.{0,900}\(ignored\))/,
  },
  {
    id: 'ninja-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['ninja'],
    source: 'runs of Ninja 1.11',
    cues: ['ninja: '],
    pattern: /^ninja: (?:build stopped|error|fatal)/,
  },
  {
    id: 'task-failed',
    ...TASK_FAILED,
    general: true,
    programs: ['just', 'mise', 'turbo', 'rake', 'task', 'pre-commit'],
    source: 'runs of just, mise, Turborepo, Rake, Task and pre-commit',
    cues: [
      'error: Recipe',
      'error: Justfile',
      'error: justfile',
      'ERROR ',
      'rake aborted',
      'task: Failed',
      '...Failed',
    ],
    pattern:
      /^error: (?:[Rr]ecipe `[^`]*` (?:failed|could not)|[Jj]ustfile does not contain)|^(?:mise )?ERROR task failed|^mise ERROR |^ ERROR {2}run failed|^rake aborted!|^task: Failed to run task|\.{5}Failed$/,
  },
  {
    id: 'apt-failed',
    ...INSTALL_FAILED,
    programs: ['apt', 'apt-get', 'dpkg'],
    only: 'programs or tasks',
    source: 'runs of apt 2.6',
    cues: [
      'E: Unable',
      'E: Could',
      'E: Failed',
      'E: Package',
      'E: Sub-',
      'E: Unmet',
      'E: The ',
      'E: Invalid',
      'E: Version',
      'E: 无法',
      'dpkg: error',
    ],
    pattern: /^E: \S|^dpkg: error/,
  },
]

export const examples: RuleExamples = {
  'make-failed': {
    hits: [
      { command: 'make 2>&1 | tail', stdout: 'make: *** [Makefile:2: all] Error 1\n' },
      { command: 'make install | tee make.log', stderr: "make: *** No rule to make target 'install'.  Stop.\n" },
      { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 make 2>&1 | tail', stdout: 'make: *** [Makefile:2：all] 错误 1\n' },
      { command: 'make -f a.txt 2>&1 | tail', stdout: 'a.txt:1: *** missing separator.  Stop.\n' },
    ],
    misses: [
      {
        why: 'make was told to ignore it',
        command: 'make clean 2>&1 | tail',
        stdout: 'make: [Makefile:4: clean] Error 1 (ignored)\n',
      },
    ],
  },
  'ninja-failed': {
    hits: [{ command: 'ninja bad | tail -1', stdout: 'ninja: build stopped: subcommand failed.\n' }],
    misses: [{ why: 'the build passed', command: 'ninja ok | tail -1', stdout: '[1/1] true\n' }],
  },
  'task-failed': {
    hits: [
      { command: 'just bad 2>&1 | tail', stdout: 'error: Recipe `bad` failed on line 2 with exit code 1\n' },
      { command: 'mise run bad 2>&1 | tail', stdout: '[bad] $ exit 1\n[bad] ERROR task failed\n' },
      {
        command: 'TURBO_TELEMETRY_DISABLED=1 npx turbo run build 2>&1 | tail -3',
        stdout: 'Failed:    p#build\n\n ERROR  run failed: command  exited (1)\n',
      },
      {
        command: 'rake bad 2>&1 | head -3',
        stdout: 'false\nrake aborted!\nCommand failed with status (1): [false...]\n',
      },
      { command: 'task bad 2>&1 | tail -1', stdout: 'task: Failed to run task "bad": exit status 1\n' },
      {
        command: 'git add .pre-commit-config.yaml; pre-commit run -a | head -1',
        stdout: 'lint.....................................................................Failed\n',
      },
    ],
    misses: [{ why: 'the task passed', command: 'just ok 2>&1 | tail', stdout: 'done\n' }],
  },
  'apt-failed': {
    hits: [
      {
        command: 'apt-get install -s nosuchpackage 2>&1 | tail -1',
        stdout: 'E: Unable to locate package nosuchpackage\n',
      },
    ],
    misses: [
      { why: 'nothing to do', command: 'apt-get install -s bash 2>&1 | head -1', stdout: 'Reading package lists...\n' },
    ],
  },
}
