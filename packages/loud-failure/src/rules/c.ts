import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'

const COMPILERS = ['gcc', 'g++', 'cc', 'c++', 'clang', 'clang++', 'nvcc', 'javac', 'ld']

export const rules: Rule[] = [
  {
    id: 'linker-error',
    ...BUILD_FAILED,
    stderr: true,
    programs: COMPILERS,
    source: 'runs of GNU ld 2.40 under gcc 12 and clang 14',
    cues: [
      'undefined reference to',
      'ld returned',
      'linker command failed',
      'ld: cannot find',
      'multiple definition of',
    ],
    pattern:
      /: (?:undefined reference to|multiple definition of) [`'‘]|^collect2: error: ld returned|: error: linker command failed|^\S{0,100}ld: cannot find /,
  },
  {
    id: 'compiler-error',
    ...BUILD_FAILED,
    stderr: true,
    programs: COMPILERS,
    source: 'runs of gcc 12, clang 14 and javac 17',
    cues: [' error: ', ' generated.', 'compilation terminated', ' error\n', ' errors\n', '错误：', '错误: '],
    pattern:
      /^(?:(?:[A-Za-z]:)?[^\s:]{1,200}\.(?:c|cc|cpp|cxx|h|hh|hpp|inc|m|mm|cu|java|swift|kt|zig|f90)|<stdin>)(?::\d+){1,2}: (?:(?:fatal )?error: |(?:致命)?错误[:：])|^(?:cc1(?:plus)?|gcc|g\+\+|clang(?:\+\+)?): (?:fatal )?error: |^(?:\d+ warnings? and )?[1-9]\d* errors? generated\.|^compilation terminated\.|^[1-9]\d* errors?$/,
  },
  {
    // The shell reports a crash only for the last step of a pipeline, so these may be all there is.
    id: 'native-crash',
    ...CRASHED,
    general: true,
    source: 'runs of programs built with gcc 12 and glibc 2.36',
    cues: ['terminate called', "' failed.", 'Sanitizer: ', 'stack smashing', 'double free'],
    pattern:
      /^terminate called |: Assertion `.{1,300}' failed\.$|^(?:==\d+==ERROR|SUMMARY): \w+Sanitizer: |^\*{3} stack smashing detected|^(?:free\(\): )?double free /,
  },
  {
    id: 'cmake-failed',
    ...BUILD_FAILED,
    programs: ['cmake'],
    source: 'runs of CMake 3.25',
    cues: ['CMake Error', 'Configuring incomplete'],
    pattern: /^CMake Error\b|^-- Configuring incomplete, errors occurred/,
  },
  {
    id: 'ctest-failed',
    ...TESTS_FAILED,
    programs: ['ctest'],
    source: 'runs of CTest 3.25',
    cues: ['tests passed, ', 'tests FAILED:', 'running CTest', '[  FAILED  ]'],
    pattern:
      /^\d+% tests passed, [1-9]\d* tests? failed|^The following tests FAILED:|^Errors while running CTest|^\[ {2}FAILED {2}\] /,
  },
  {
    id: 'ctest-no-tests',
    ...NO_TESTS,
    programs: ['ctest'],
    source: 'runs of CTest 3.25',
    cues: ['No tests were found'],
    pattern: /^No tests were found!!!/,
  },
]

export const examples: RuleExamples = {
  'linker-error': {
    hits: [
      { command: 'gcc link.c 2>&1 | tail -1', stdout: 'collect2: error: ld returned 1 exit status\n' },
      {
        command: 'clang link.c 2>&1 | tail -1',
        stdout: 'clang: error: linker command failed with exit code 1 (use -v to see invocation)\n',
      },
    ],
    misses: [{ why: 'it linked', command: 'gcc warn.c 2>&1 | tail; ls a.out', stdout: 'a.out\n' }],
  },
  'compiler-error': {
    hits: [
      {
        command: 'gcc main.c 2>&1 | head -2',
        stdout: 'main.c: In function ‘main’:\nmain.c:1:25: error: ‘count’ undeclared (first use in this function)\n',
      },
      { command: 'clang main.c 2>&1 | tail -1', stdout: '1 error generated.\n' },
      {
        command: 'javac Main.java 2>&1 | head -1',
        stdout: 'Main.java:1: error: incompatible types: String cannot be converted to int\n',
      },
      {
        command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 gcc main.c 2>&1 | head -2',
        stdout: 'main.c: 在函数‘main’中:\nmain.c:1:25: 错误：‘count’未声明(在此函数内第一次使用)\n',
      },
    ],
    misses: [
      {
        why: 'there are only warnings',
        command: 'gcc -Wall warn.c 2>&1 | head -2',
        stdout:
          'warn.c: In function ‘main’:\nwarn.c:1:22: warning: unused variable ‘error_count’ [-Wunused-variable]\n',
      },
    ],
  },
  'native-crash': {
    hits: [
      { command: './throws 2>&1 | tail', stdout: "terminate called after throwing an instance of 'int'\n" },
      { command: './asserts 2>&1 | tail', stdout: "asserts: a.c:2: main: Assertion `0' failed.\n" },
      {
        command: './reads 2>&1 | grep -o "^SUMMARY: [A-Za-z]*: [a-z-]*"',
        stdout: 'SUMMARY: AddressSanitizer: heap-buffer-overflow\n',
      },
    ],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'cat old.log',
        stdout: "terminate called after throwing an instance of 'int'\n",
      },
    ],
  },
  'cmake-failed': {
    hits: [
      {
        command: 'cmake -S broken -B out 2>&1 | head -2',
        stdout: 'CMake Error at CMakeLists.txt:3 (nosuch):\n  Unknown CMake command "nosuch".\n',
      },
    ],
    misses: [
      { why: 'it configured', command: 'cmake . 2>&1 | head -2', stdout: '-- Configuring done\n-- Generating done\n' },
    ],
  },
  'ctest-failed': {
    hits: [{ command: 'ctest 2>&1 | grep "tests passed"', stdout: '50% tests passed, 1 tests failed out of 2\n' }],
    misses: [
      {
        why: 'the run passed',
        command: 'ctest -R ok | tail -3',
        stdout: '100% tests passed, 0 tests failed out of 1\n\nTotal Test time (real) =   0.00 sec\n',
      },
    ],
  },
  'ctest-no-tests': {
    hits: [{ command: 'ctest -R nothing', stdout: 'Test project /project\n', stderr: 'No tests were found!!!\n' }],
    misses: [
      {
        why: 'a test ran',
        command: 'ctest -R ok | tail -3',
        stdout: '100% tests passed, 0 tests failed out of 1\n\nTotal Test time (real) =   0.00 sec\n',
      },
    ],
  },
}
