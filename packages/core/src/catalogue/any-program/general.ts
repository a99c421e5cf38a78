// Lines that any program may print. They come last, and take what no toolchain's rule has claimed.
import type { FailureRule } from '../../failures/rule.ts'
import { CHECK_FAILED, TESTS_FAILED } from '../common.ts'
import type { Examples } from '../examples.ts'
import { TROUBLE } from './phrases.ts'

const LABEL = String.raw`[^\s:：]{1,120} ?[:：] ?`
const HARMLESS = String.raw`(?!.{0,300}(?:\b(?:warning|note|notice|info|hint|debug|usage)\b ?[:：]|警告|binary file|Removing leading|\(ignored\)|已忽略|EOF on|Is a directory.{0,15}$(?<=grep.{1,400})))`
export const UNCONFIRMED: FailureRule = {
  id: 'unconfirmed-run',
  action: 'context',
  kind: 'warning',
  message: 'A run is unconfirmed: the line that ends its good runs is missing.',
  source: 'runs of the programs that have a success line',
  lines: [],
}

export const HIDDEN_STATUS: FailureRule = {
  id: 'hidden-exit-status',
  action: 'error',
  kind: 'summary',
  message: 'A step failed, and the exit code hides it.',
  source: 'the statuses that `recordStatuses` records',
  lines: [],
}

export const failures: FailureRule[] = [
  {
    id: 'tests-failed',
    ...TESTS_FAILED,
    general: true,
    source: 'the summary shapes of test scripts',
    lines: [
      {
        cues: [' failed', ' failure', 'Failed: ', 'failed: '],
        pattern:
          /^ {0,8}(?:[A-Z][\w ]{0,20}: {1,8})?(?:\d{1,7} (?:tests? )?passed(?:,| and| \|) [1-9]\d{0,6} (?:tests? )?failed|[1-9]\d{0,6} (?:tests? )?failed(?:,| \|) \d{1,7} passed|\d{1,7} tests?, [1-9]\d{0,6} failures?|[1-9]\d{0,6} tests? failed|[Pp]assed: \d{1,7}[, |]{1,4}[Ff]ailed: [1-9])/,
      },
      {
        // `8 个通过，2 个失败`, `通过: 8, 失败: 2`, `2 个测试失败`
        cues: ['失败'],
        pattern:
          /^(?=.{0,80}(?:通过|成功|测试|用例)).{0,80}(?:(?<![\d.第]|第 |失败[:： ]{0,3})[1-9]\d{0,6} ?[个项条]?(?:测试|用例|测试用例)?失败(?![:：数]? ?\d)|失败[数的]?(?:用例|测试)?[:：]? ?[1-9]\d{0,6}(?![\d.]| ?次))/,
      },
    ],
  },
  {
    id: 'linter-errors',
    ...CHECK_FAILED,
    general: true,
    source: 'runs of yamllint 1.38, whose layout many linters share with ESLint',
    lines: [{ cues: ['  error  '], pattern: /^ +\d+:\d+ {2,12}error {2}/ }],
  },
  {
    id: 'uncaught-error',
    action: 'error',
    kind: 'crash',
    stderr: true,
    general: true,
    source: 'the last line of a Python traceback; the first of a JavaScript or Java one',
    message: 'A program printed an exception.',
    lines: [
      {
        cues: ['Error: ', 'Error [', 'Error\n', 'Exception: ', 'Exception [', 'Exception\n'],
        pattern:
          /^(?:Uncaught |Caused by: )?[a-z_\d.]{0,100}[A-Z]\w{1,60}(?:Error|Exception)(?: \[\w{1,60}\])?(?:: |$)/,
      },
      { cues: ['Error: ', 'Error [', 'Exception: '], pattern: /^(?:Exception|OSError|Error \[\w{1,60}\]): / },
    ],
  },
  {
    id: 'program-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    only: 'named',
    programs: ['jq', 'rg', 'yq'],
    source: "runs of sed, awk, grep, jq, ripgrep and coreutils; Apple's sed from its source",
    message: 'A step reported an error.',
    lines: [
      {
        labelled: true,
        cues: ['parse error'],
        pattern: new RegExp(`^${HARMLESS}(?:${LABEL}.{0,400}${TROUBLE}|(?:regex )?parse error)`, 'i'),
      },
      // Apple's sed quotes the script that it refuses.
      { cues: ['sed: 1: "'], pattern: /^sed: 1: "/ },
    ],
  },
  {
    id: 'program-complaint',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    general: true,
    only: 'named and known',
    source: 'runs of coreutils, which print under their own name only to complain',
    message: 'A step complained, and its exit status was discarded.',
    lines: [{ labelled: true, cues: [], pattern: new RegExp(`^${HARMLESS}${LABEL}\\S`, 'i') }],
  },
  {
    id: 'error-line',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    general: true,
    source: 'the usual opening of an error message',
    message: 'A program reported an error.',
    lines: [
      {
        cues: [
          'fatal: ',
          'Fatal: ',
          'FATAL',
          'error: ',
          'Error: ',
          'ERROR:',
          'CRITICAL:',
          'abort: ',
          'Could not ',
          'Cannot ',
          'Unable to ',
          'Failed to ',
          'Error response',
          'Error from',
          'FAILED: ',
          '错误：',
        ],
        pattern:
          /^(?:[Ff]atal: |FATAL(?: ERROR)?: |(?:│ )?[Ee]rror: |(?:ERROR|CRITICAL):(?: {1,2}|[\w.]{1,60}:)|abort: |Could not |Cannot |Unable to |Failed to |FAILED: |Error response from daemon: |Error from server |(?:致命)?错误：)(?!0\b|[Nn]one\b|null\b|<nil>|nil\b)\S/,
      },
    ],
  },
  {
    id: 'logged-error',
    action: 'context',
    kind: 'complaint',
    general: true,
    source: "runs of Python's logging",
    message: 'A program logged an error, and its exit status was discarded.',
    lines: [
      {
        cues: ['ERROR', 'CRITICAL', 'FATAL'],
        pattern:
          /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d[\d.,:+Z-]{0,16}\]?[ |:-]{1,4}(?:\S{1,80}[ |:-]{1,4}){0,2}?\[?(?:ERROR|CRITICAL|FATAL)\b/,
      },
    ],
    when: { statusLost: true },
  },
  UNCONFIRMED,
  HIDDEN_STATUS,
]

export const examples: Examples = {
  failures: {
    'tests-failed': {
      hits: [
        { command: 'bash check.sh 1 | tail', stdout: 'Passed: 8, Failed: 1' },
        { command: 'python3 run_tests.py | tail', stdout: '测试完成：8 个通过，2 个失败' },
        { command: 'python3 run_tests.py | tail', stdout: '总计: 10, 通过: 8, 失败: 2' },
        { command: 'python3 run_tests.py | tail', stdout: '共 10 个用例，失败 2 个' },
        { command: 'python3 run_tests.py | tail', stdout: '2 个测试失败' },
      ],
      misses: [
        { why: 'none failed', command: 'bash check.sh 0 | tail', stdout: 'Passed: 8, Failed: 0' },
        {
          why: 'none failed, in Chinese',
          command: 'python3 run_tests.py | tail',
          stdout: ['10 个通过，0 个失败', '通过: 8 失败: 0', '通过 8 失败 0'],
        },
        {
          why: 'it is the title of a case',
          command: 'python3 run_tests.py | tail',
          stdout: '测试登录失败 3 次后锁定: 通过',
        },
      ],
    },
    'linter-errors': {
      hits: [
        {
          command: 'yamllint a.yml | tail',
          stdout: '  2:1       error    duplication of key "a" in mapping  (key-duplicates)',
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: 'yamllint a.yml | tail',
          stdout: '  1:1       warning  missing document start "---"  (document-start)',
        },
      ],
    },
    'uncaught-error': {
      hits: [
        { command: 'python3 -c \'raise Exception("no rows")\' 2>&1 | tail -1', stdout: 'Exception: no rows' },
        { command: 'python3 report.py 2>&1 | tail -1', stdout: "KeyError: 'amount'" },
      ],
      misses: [
        {
          why: 'the program handled it and succeeded',
          command: 'python3 -c \'print("ValueError: %d rows skipped" % 0)\'',
          stdout: 'ValueError: 0 rows skipped',
        },
      ],
    },
    'program-error': {
      hits: [
        // Written from Apple's source.
        {
          command: "sed -i 's/a/b/' notes.txt; echo edited",
          stdout: 'edited',
          stderr: 'sed: 1: "notes.txt": extra characters at the end of n command',
        },

        { command: "sed 's/a/b' a.txt | head", stderr: "sed: -e expression #1, char 5: unterminated `s' command" },
        { command: "mawk '{print $1' a.txt | sort", stderr: 'mawk: line 2: missing } near end of file' },
        { command: "grep -E 'load(' a.txt | wc -l", stdout: '0', stderr: 'grep: Unmatched ( or \\(' },
        { command: 'jq .a a.json | head', stderr: 'parse error: Unfinished JSON term at EOF at line 2, column 0' },
        {
          command: 'ln -s a.txt a.json; echo linked',
          stdout: 'linked',
          stderr: "ln: failed to create symbolic link 'a.json': File exists",
        },
        {
          command: "rg 'load(' a.txt | head",
          stderr: ['regex parse error:', '    load(', '        ^', 'error: unclosed group'],
        },
        {
          command: "LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 sed 's/a/b' a.txt | head",
          stderr: 'sed：-e 表达式 #1，字符 5：未终止的“s”命令',
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: "egrep a a.txt | gawk '/\\a\\\"/' | head",
          stderr: 'gawk: cmd. line:1: warning: regexp escape sequence `\\"\' is not a known regexp operator',
        },
      ],
    },
    'program-complaint': {
      hits: [
        { command: 'cat src | wc -l', stdout: '0', stderr: 'cat: src: Is a directory' },
        {
          command: 'cp src copy; echo copied',
          stdout: 'copied',
          stderr: "cp: -r not specified; omitting directory 'src'",
        },
      ],
      misses: [
        {
          why: 'cp only says what it does',
          command: 'cp -v src/a b; echo copied',
          stdout: ["'src/a' -> 'b'", 'copied'],
        },
      ],
    },
    'error-line': {
      hits: [
        { command: 'bash deploy.sh', stdout: 'finished', stderr: 'fatal: upload refused' },
        { command: 'python3 -c \'import logging; logging.error("no rows")\'', stderr: 'ERROR:root:no rows' },
      ],
      misses: [{ why: 'it reports no errors', command: 'bash sum.sh | tail', stdout: 'Errors: none' }],
    },
    'logged-error': {
      hits: [
        {
          command:
            'python3 -c \'import logging as l; l.basicConfig(format="%(asctime)s %(levelname)s %(message)s"); l.error("no rows"); exit(1)\' | tail',
          stderr: '2026-12-26 09:44:51,512 ERROR no rows',
        },
      ],
      misses: [
        { why: 'its own exit code is 0', command: 'python3 etl.py', stderr: '2026-12-26 09:44:51,512 ERROR no rows' },
      ],
    },
  },
}
