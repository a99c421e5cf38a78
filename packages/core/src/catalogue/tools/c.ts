// C and C++ compilers, CMake and the binary utilities.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { BUILD_FAILED, CRASHED, labelled, NO_TESTS, startsWith, TESTS_FAILED, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const COMPILERS = ['gcc', 'g++', 'cc', 'c++', 'clang', 'clang++', 'nvcc', 'javac', 'ld']

export const programs: Program[] = [
  { names: ['nm'], output: { kind: 'facts' }, errors: labelled('-C -D -g') },
  { names: ['objdump', 'readelf'], output: { kind: 'facts' }, errors: labelled('-d -h -s') },
  { names: ['ldd'], output: { kind: 'facts' }, errors: unlabelled() },
  { names: ['ctest'], output: { kind: 'tests' } },
  { names: ['cmake'], syntax: { valueFlags: words('-D -G -S -B') }, output: { kind: 'tasks' } },
]

export const failures: FailureRule[] = [
  {
    id: 'linker-error',
    ...BUILD_FAILED,
    stderr: true,
    programs: COMPILERS,
    source: 'runs of GNU ld 2.40 under gcc 12 and clang 14',
    lines: [
      {
        cues: ['undefined reference to', 'multiple definition of'],
        pattern: /: (?:undefined reference to|multiple definition of) [`'‘]/,
      },
      { cues: ['collect2: '], pattern: /^collect2: (?:error: ld returned|错误：ld 返回)/, tellsNoCause: true },
      { cues: ['linker command failed'], pattern: /: error: linker command failed/, tellsNoCause: true },
      { cues: ['ld: cannot find'], pattern: /^\S{0,100}ld: cannot find / },
    ],
  },
  {
    id: 'compiler-error',
    ...BUILD_FAILED,
    stderr: true,
    programs: COMPILERS,
    source: 'runs of gcc 12, clang 14 and javac 17',
    lines: [
      {
        cues: [' error: ', '错误：', '错误:'],
        pattern:
          /^(?:(?:[A-Za-z]:)?[^\s:]{1,200}\.(?:c|cc|cpp|cxx|h|hh|hpp|inc|m|mm|cu|java|swift|kt|zig|f90)|<stdin>)(?::\d+){1,2}: (?:(?:fatal )?error: |(?:致命)?错误[:：])/,
      },
      { cues: [' error: '], pattern: /^(?:cc1(?:plus)?|gcc|g\+\+|clang(?:\+\+)?): (?:fatal )?error: / },
      { cues: [' generated.'], pattern: /^(?:\d+ warnings? and )?[1-9]\d* errors? generated\./ },
      {
        cues: ['compilation terminated', '编译中断'],
        pattern: /^(?:compilation terminated\.|编译中断。)/,
        tellsNoCause: true,
      },
      { cues: [' error\n', ' errors\n', ' 个错误'], pattern: /^[1-9]\d* (?:errors?|个错误)$/ },
    ],
  },
  {
    // The shell reports a crash only for the last step of a pipeline, so these may be all there is.
    id: 'native-crash',
    ...CRASHED,
    general: true,
    source: 'runs of programs built with gcc 12 and glibc 2.36',
    lines: [
      { cues: ['terminate called'], pattern: /^terminate called / },
      { cues: ["' failed."], pattern: /: Assertion `.{1,300}' failed\.$/ },
      { cues: ['Sanitizer: '], pattern: /^(?:==\d+==ERROR|SUMMARY): \w+Sanitizer: / },
      { cues: ['stack smashing'], pattern: /^\*{3} stack smashing detected/ },
      { cues: ['double free'], pattern: /^(?:free\(\): )?double free / },
    ],
  },
  {
    id: 'cmake-failed',
    ...BUILD_FAILED,
    programs: ['cmake'],
    source: 'runs of CMake 3.25',
    lines: [
      { cues: ['CMake Error'], pattern: /^CMake Error\b/ },
      { cues: ['Configuring incomplete'], pattern: /^-- Configuring incomplete, errors occurred/, tellsNoCause: true },
    ],
  },
  {
    id: 'ctest-failed',
    ...TESTS_FAILED,
    programs: ['ctest'],
    source: 'runs of CTest 3.25',
    lines: [
      { cues: ['tests passed, '], pattern: /^\d+% tests passed, [1-9]\d* tests? failed/ },
      { cues: ['tests FAILED:'], pattern: /^The following tests FAILED:/, tellsNoCause: true },
      { cues: ['running CTest'], pattern: /^Errors while running CTest/, tellsNoCause: true },
      { ...startsWith(['Use "--rerun-failed --output-on-failure"']), tellsNoCause: true },
    ],
  },
  {
    id: 'gtest-failed',
    ...TESTS_FAILED,
    source: 'runs of GoogleTest',
    lines: [{ cues: ['[  FAILED  ]', ' FAILED TEST'], pattern: /^\[ {2}FAILED {2}\] |^ ?[1-9]\d* FAILED TESTS?$/ }],
  },
  {
    id: 'ctest-no-tests',
    ...NO_TESTS,
    programs: ['ctest'],
    source: 'runs of CTest 3.25',
    lines: [{ cues: ['No tests were found'], pattern: /^No tests were found!!!/ }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['ctest'],
    pattern: /^100% tests passed|^Total Test time|\((?:Skipped|Disabled)\)$/,
    passed: /^100% tests passed/,
    unless: words('-N -Q --quiet --show-only --print-labels'),
    source: 'runs of CTest 3.25',
  },
  {
    commands: ['cmake'],
    pattern: /^-- Build files have been written/,
    unless: words('--build --install --workflow --list-presets --log-level -E -P -L -N'),
    source: 'runs of CMake 3.25',
  },
]

export const examples: Examples = {
  failures: {
    'linker-error': {
      hits: [
        { command: 'gcc link.c 2>&1 | grep undefined', stdout: "link.c:(.text+0x5): undefined reference to `f'" },
        {
          command: 'gcc ok.c -lnosuch 2>&1 | head -1',
          stdout: '/usr/bin/ld: cannot find -lnosuch: No such file or directory',
        },
        { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 gcc link.c 2>&1 | tail -1', stdout: 'collect2: 错误：ld 返回 1' },

        { command: 'gcc link.c 2>&1 | tail -1', stdout: 'collect2: error: ld returned 1 exit status' },
        {
          command: 'clang link.c 2>&1 | tail -1',
          stdout: 'clang: error: linker command failed with exit code 1 (use -v to see invocation)',
        },
      ],
      misses: [{ why: 'it linked', command: 'gcc warn.c 2>&1 | tail; ls a.out', stdout: 'a.out' }],
    },
    'compiler-error': {
      hits: [
        { command: 'gcc nosuch.c 2>&1 | head -1', stdout: 'cc1: fatal error: nosuch.c: No such file or directory' },
        { command: 'gcc inc.c 2>&1 | tail -1', stdout: 'compilation terminated.' },
        { command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 gcc inc.c 2>&1 | tail -1', stdout: '编译中断。' },
        { command: 'javac Main.java 2>&1 | tail -1', stdout: '1 error' },
        { command: 'javac -J-Duser.language=zh -J-Duser.country=CN Main.java 2>&1 | tail -1', stdout: '1 个错误' },

        {
          command: 'gcc main.c 2>&1 | head -2',
          stdout: [
            'main.c: In function ‘main’:',
            'main.c:1:25: error: ‘count’ undeclared (first use in this function)',
          ],
        },
        { command: 'clang main.c 2>&1 | tail -1', stdout: '1 error generated.' },
        {
          command: 'javac Main.java 2>&1 | head -1',
          stdout: 'Main.java:1: error: incompatible types: String cannot be converted to int',
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 gcc main.c 2>&1 | head -2',
          stdout: ['main.c: 在函数‘main’中:', 'main.c:1:25: 错误：‘count’未声明(在此函数内第一次使用)'],
        },
      ],
      misses: [
        {
          why: 'there are only warnings',
          command: 'gcc -Wall warn.c 2>&1 | head -2',
          stdout: [
            'warn.c: In function ‘main’:',
            'warn.c:1:22: warning: unused variable ‘error_count’ [-Wunused-variable]',
          ],
        },
      ],
    },
    'native-crash': {
      hits: [
        { command: './smashes 2>&1 | tail', stdout: '*** stack smashing detected ***: terminated' },
        { command: './frees 2>&1 | tail', stdout: 'free(): double free detected in tcache 2' },

        { command: './throws 2>&1 | tail', stdout: "terminate called after throwing an instance of 'int'" },
        { command: './asserts 2>&1 | tail', stdout: "asserts: a.c:2: main: Assertion `0' failed." },
        {
          command: './reads 2>&1 | grep -o "^SUMMARY: [A-Za-z]*: [a-z-]*"',
          stdout: 'SUMMARY: AddressSanitizer: heap-buffer-overflow',
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'cat old.log',
          stdout: "terminate called after throwing an instance of 'int'",
        },
      ],
    },
    'cmake-failed': {
      hits: [
        {
          command: 'cmake -S broken -B out 2>&1 | grep incomplete',
          stdout: '-- Configuring incomplete, errors occurred!',
        },

        {
          command: 'cmake -S broken -B out 2>&1 | head -2',
          stdout: ['CMake Error at CMakeLists.txt:3 (nosuch):', '  Unknown CMake command "nosuch".'],
        },
      ],
      misses: [
        {
          why: 'it configured',
          command: 'cmake . 2>&1 | head -2',
          stdout: ['-- Configuring done', '-- Generating done'],
        },
      ],
    },
    'ctest-failed': {
      hits: [
        {
          command: 'ctest 2>&1 | tail -1',
          stdout: 'Use "--rerun-failed --output-on-failure" to re-run the failed cases verbosely.',
        },

        { command: 'ctest 2>/dev/null | tail -2', stdout: ['The following tests FAILED:', '\t  2 - bad (Failed)'] },
        { command: 'ctest 2>&1 >/dev/null | head -1', stdout: 'Errors while running CTest' },

        { command: 'ctest 2>&1 | grep "tests passed"', stdout: '50% tests passed, 1 tests failed out of 2' },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'ctest -R ok | tail -3',
          stdout: ['100% tests passed, 0 tests failed out of 1', '', 'Total Test time (real) =   0.00 sec'],
        },
      ],
    },
    'gtest-failed': {
      hits: [{ command: './unit | grep -m1 FAILED', stdout: '[  FAILED  ] A.Bad (0 ms)' }],
      misses: [
        { why: 'the run passed', command: './tests --gtest_filter=*Ok | tail -1', stdout: '[  PASSED  ] 1 test.' },
      ],
    },
    'ctest-no-tests': {
      hits: [{ command: 'ctest -R nothing', stdout: 'Test project /project', stderr: 'No tests were found!!!' }],
      misses: [
        {
          why: 'a test ran',
          command: 'ctest -R ok | tail -3',
          stdout: ['100% tests passed, 0 tests failed out of 1', '', 'Total Test time (real) =   0.00 sec'],
        },
      ],
    },
  },
  programs: {
    'objdump,readelf': { fails: ['@ -h missing'] },
  },
  successes: [
    {
      command: 'cmake . 2>&1 | tail -2',
      stdout: ['-- Generating done', '-- Build files have been written to: /project'],
    },
    {
      command: 'ctest -R ok 2>&1 | tail -3',
      stdout: ['100% tests passed, 0 tests failed out of 1', '', 'Total Test time (real) =   0.00 sec'],
    },
  ],
}
