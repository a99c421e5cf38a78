// Errors of the system, which any program may pass on.
import type { FailureRule } from '../../failures/rule.ts'
import { phrases } from '../common.ts'
import type { Examples } from '../examples.ts'
import { NO_SUCH_FILE, PERMISSION_DENIED, READ_ONLY } from './phrases.ts'

/** A program that only warns of a missing file can do without it. */
const WARNING = /^.{0,200}(?:(?:[Ww]arning|WARNING)[:\]]|\b(?:warn|WARN)[\] ]|警告)/

export const failures: FailureRule[] = [
  {
    id: 'out-of-memory',
    action: 'error',
    kind: 'crash',
    stderr: true,
    source: 'runs of Node 24, Python 3.11, Perl 5.36 and OpenJDK 17',
    message: 'A program ran out of memory, so its work is incomplete.',
    lines: [
      { cues: ['out of memory'], pattern: /JavaScript heap out of memory$/ },
      { cues: ['Out of memory'], pattern: /^Out of memory/ },
      { cues: ['MemoryError'], pattern: /^MemoryError\b/ },
      { cues: ['OutOfMemoryError'], pattern: /^\S{0,60}OutOfMemoryError: / },
      { cues: ['out of memory'], pattern: /^fatal error: (?:runtime: )?out of memory/ },
      {
        cues: ['Cannot allocate memory', 'memory exhausted'],
        pattern: /: (?:Cannot allocate memory|memory exhausted)$/,
      },
      { cues: ['cannot allocate '], pattern: /: cannot allocate \d+ bytes/ },
      { cues: ['std::bad_alloc'], pattern: /std::bad_alloc'?$/ },
      { cues: ['memory allocation of'], pattern: /^memory allocation of \d+ bytes failed/ },
    ],
  },
  {
    id: 'disk-full',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: "runs against /dev/full; glibc's message catalogues",
    message: 'The disk is full, so a file is missing or cut short.',
    lines: [
      phrases([
        ': No space left on device',
        '] No space left on device',
        ': no space left on device',
        ': Disk quota exceeded',
        '设备上没有空间',
        'kein Speicherplatz mehr',
        'Aucun espace disponible',
      ]),
    ],
  },
  {
    id: 'no-such-file-with-success',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: "runs of bash and coreutils; glibc's message catalogues",
    message: 'A path does not exist.',
    namesPath: true,
    lines: [phrases(NO_SUCH_FILE)],
    when: { notLine: WARNING },
  },
  {
    id: 'permission-denied-with-success',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: "runs of bash and coreutils; glibc's message catalogues",
    message: 'Access was denied.',
    namesPath: true,
    lines: [phrases(PERMISSION_DENIED)],
  },
  {
    id: 'read-only-file-system',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: "runs of Go, bash and coreutils under bubblewrap; glibc's message catalogues",
    message: 'A path is on a read-only file system.',
    namesPath: true,
    lines: [phrases(READ_ONLY)],
  },
  {
    id: 'unicode-replacement-character',
    action: 'context',
    kind: 'warning',
    source: 'the harness decodes invalid UTF-8 as U+FFFD',
    once: true,
    message:
      "Some output is not UTF-8, so it is garbled. The usual cause is a program that writes in the system's code page, as Python does on Windows without PYTHONUTF8=1.",
    lines: [{ cues: ['\uFFFD'], pattern: /\uFFFD/ }],
  },
]

export const examples: Examples = {
  failures: {
    'out-of-memory': {
      hits: [
        { command: '(ulimit -v 20000; grep -a x /dev/zero) 2>&1 | head -1', stdout: 'grep: memory exhausted' },
        {
          command: '(ulimit -v 20000; a=$(seq 9999999)) 2>&1 | head -1',
          stdout: 'bash: xrealloc: cannot allocate 9359360 bytes',
        },
        { command: './grows 2>&1 | tail -1', stdout: '  what():  std::bad_alloc' },
        { command: '(ulimit -v 2000000; ./grows) 2>&1 | grep -m1 fatal', stdout: 'fatal error: out of memory' },
        { command: './m 2>&1 | head -1', stdout: 'memory allocation of 1152921504606846976 bytes failed' },

        {
          command: "node --max-old-space-size=8 -e 'for (const a = [];;) a.push({})' 2>&1 | grep FATAL",
          stdout: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory',
        },
        { command: "python3 -c 'bytearray(2 ** 60)' 2>&1 | tail -1", stdout: 'MemoryError' },
        {
          command:
            "echo 'class M { public static void main(String[] a) { long[] x = new long[1 << 28]; } }' > M.java; java -Xmx64m M.java 2>&1 | grep -o 'java.lang.Out.*'",
          stdout: 'java.lang.OutOfMemoryError: Java heap space',
        },
        { command: '(ulimit -v 20000; perl -e \'$x = "a" x 1e9\') 2>&1 | head -1', stdout: 'Out of memory!' },
      ],
      misses: [{ why: 'the words are only echoed', command: 'echo "Out of memory!"', stdout: 'Out of memory!' }],
    },
    'disk-full': {
      hits: [
        {
          command: 'echo data > /dev/full; echo saved',
          stdout: 'saved',
          stderr: 'bash: line 1: echo: write error: No space left on device',
        },
      ],
      misses: [
        {
          why: 'the words are only echoed',
          command: 'echo "write error: No space left on device"',
          stdout: 'write error: No space left on device',
        },
      ],
    },
    'no-such-file-with-success': {
      hits: [
        {
          command: 'cd frontend; echo moved',
          stdout: 'moved',
          stderr: 'bash: line 1: cd: frontend: No such file or directory',
        },
        { command: 'cat users.csv | wc -l', stdout: '0', stderr: 'cat: users.csv: No such file or directory' },
        { command: 'grep zz users.csv || true', stderr: 'grep: users.csv: No such file or directory' },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 cp app.bin out; echo copied',
          stdout: 'copied',
          stderr: "cp: 对 'app.bin' 调用 stat 失败: 没有那个文件或目录",
        },
      ],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'ls .env || echo missing',
          stdout: 'missing',
          stderr: "ls: cannot access '.env': No such file or directory",
        },
      ],
    },
    'read-only-file-system': {
      hits: [
        {
          command: 'touch /usr/stamp 2>&1 | tail -3',
          stdout: "touch: cannot touch '/usr/stamp': Read-only file system",
        },
      ],
      misses: [
        {
          why: 'the command provides for it',
          command: 'rm -f /usr/stamp || true',
          stderr: "rm: cannot remove '/usr/stamp': Read-only file system",
        },
      ],
    },
    'permission-denied-with-success': {
      hits: [{ command: './build.sh 2>&1 | tail', stdout: 'bash: line 1: ./build.sh: Permission denied' }],
      misses: [{ why: 'the words are only echoed', command: 'echo "Permission denied"', stdout: 'Permission denied' }],
    },
    'unicode-replacement-character': {
      hits: [
        { command: 'python3 -c \'import sys; sys.stdout.buffer.write(b"caf\\xe9")\'', stdout: 'caf\uFFFD' },
        { command: "printf 'caf\\xe9'", stdout: 'caf\uFFFD' },
      ],
      misses: [{ why: 'a file is only displayed', command: 'cat table.txt', stdout: 'a\uFFFDb' }],
    },
  },
}
