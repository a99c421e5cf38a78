import { NO_SUCH_FILE, PERMISSION_DENIED } from 'dsh-exit-core'
import type { Rule, RuleExamples } from 'dsh-exit-core'
import { anyOf, phrases } from './common.ts'

const UNKNOWN_ARGUMENTS = [
  'unrecognized option',
  'unrecognized argument',
  'unrecognized subcommand',
  'unrecognized flag',
  'unrecognized file type',
  'unrecognised option',
  'unknown option',
  'Unknown option',
  'unknown flag',
  'unknown shorthand flag',
  'unknown switch',
  'unknown command',
  'Unknown command',
  'Unknown argument',
  'unknown predicate',
  'invalid option',
  'illegal option',
  'bad option',
  'invalid choice',
  'unexpected argument',
  'Found argument',
  'no such option',
  'No such option',
  'no such command',
  'No such command',
  'flag provided but not defined',
  'arguments are required',
  'requires an argument',
  'is not a git command',
  '无法识别的选项',
  '未识别的选项',
  '不适用的选项',
  '无效的选项',
]

export const rules: Rule[] = [
  {
    id: 'usage-error',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: 'runs of coreutils, ripgrep, git, Cargo, Go, gh and argparse',
    message: 'The program rejected its arguments and did nothing. Check its --help and run it again.',
    cues: [...UNKNOWN_ARGUMENTS, ' for flag -', ' arg(s), received'],
    pattern: new RegExp(
      String.raw`^(?:[^\s:：]{1,100}(?: [\w-]{1,30})?[:：] ?){0,3}(?:(?:the following|option \S{0,40}|option|'[^']{1,60}') )?${anyOf(UNKNOWN_ARGUMENTS)}|^invalid value "[^"]{0,200}" for flag -|^(?:Error: )?(?:accepts|requires) .{1,30} arg\(s\), received`,
    ),
  },
  {
    id: 'curl-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['curl'],
    source: 'runs of curl 7.88',
    message: 'The transfer failed, so its data is missing or partial. Fix the cause and fetch it again.',
    cues: ['curl: ('],
    pattern: /(?:^|[\d-] ?)curl: \(\d+\) /,
  },
  {
    id: 'request-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['gh', 'docker', 'wget', 'ssh', 'scp'],
    only: 'programs',
    source: 'runs of gh, the Docker client, Wget and OpenSSH, without a network',
    message: 'The request failed, so its data or its effect is missing. Fix the cause and try again.',
    cues: [
      'HTTP 4',
      'HTTP 5',
      'GraphQL: ',
      'error connecting to',
      'gh auth login',
      'Cannot connect to',
      ' ERROR 4',
      ' ERROR 5',
      'Connection closed by',
      'failed: Connection',
    ],
    pattern:
      /^gh: .{0,300}HTTP [45]\d\d|^HTTP [45]\d\d[: ]|^GraphQL: |^Connection closed by |^(?:Connecting to .{1,200} )?failed: Connection |^error connecting to |^To get started with GitHub CLI|^Cannot connect to the Docker daemon|^[\d-]{10} [\d:]{8} ERROR [45]\d\d: /,
  },
  {
    id: 'archive-failed',
    action: 'error',
    kind: 'complaint',
    programs: ['tar', 'unzip', 'zip', 'gzip', 'gunzip', 'xz', 'rsync'],
    source: 'runs of GNU tar 1.34, gzip, Info-ZIP and rsync',
    message: 'Not every file was packed, unpacked or copied. Check the archive and the paths.',
    cues: ['tar: ', 'gzip: ', 'xz: ', 'End-of-central', 'unzip: ', 'zip error', 'rsync error'],
    pattern:
      /^tar: (?:Error is not recoverable|Exiting with failure|Child returned status|This does not look like|Unexpected EOF)|^(?:gzip|xz): .{1,300}: (?:not in gzip format|unexpected end of|invalid compressed|File format not recognized|unknown suffix)|^ {2}End-of-central-directory signature not found|^unzip: {1,2}cannot find|^(?:zip|rsync) error: /,
  },
  {
    id: 'database-error',
    action: 'error',
    kind: 'mistake',
    programs: ['psql', 'sqlite3', 'mysql', 'mariadb', 'redis-cli'],
    only: 'programs',
    source: 'runs of sqlite3, psql, redis-cli and the MariaDB client',
    message: 'The database reported an error, so the statement did not take effect. Fix it and run it again.',
    cues: ['ERROR', 'FATAL: ', 'Error: ', 'error near', 'psql: error', '(error) ', 'ERR ', 'Could not connect to'],
    pattern:
      /^(?:psql:\S{1,200} )?(?:ERROR|FATAL): {2}|^psql: error: |^ERROR \d{4} \(|^Error: (?:in prepare|stepping|near |no such |unable to open|file is not)|^(?:Parse|Runtime) error near |^(?:\(error\) [A-Z]|ERR )|^Could not connect to /,
  },
  {
    id: 'out-of-memory',
    action: 'error',
    kind: 'crash',
    stderr: true,
    source: 'runs of Node 24, Python 3.11, Perl 5.36 and OpenJDK 17',
    message: 'A program ran out of memory, so its work is incomplete. Use less, or raise the limit.',
    cues: [
      'out of memory',
      'Out of memory',
      'OutOfMemoryError',
      'MemoryError',
      'Cannot allocate memory',
      'cannot allocate ',
      'memory exhausted',
      'std::bad_alloc',
      'memory allocation of',
    ],
    pattern:
      /JavaScript heap out of memory$|^Out of memory|^MemoryError\b|^\S{0,60}OutOfMemoryError: |^fatal error: (?:runtime: )?out of memory|: (?:Cannot allocate memory|memory exhausted)$|: cannot allocate \d+ bytes|std::bad_alloc'?$|^memory allocation of \d+ bytes failed/,
  },
  {
    id: 'disk-full',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: "runs against /dev/full; glibc's message catalogues",
    message: 'The disk is full, so a file is missing or cut short. Free some space and write it again.',
    ...phrases([
      ': No space left on device',
      '] No space left on device',
      ': no space left on device',
      ': Disk quota exceeded',
      '设备上没有空间',
      'kein Speicherplatz mehr',
      'Aucun espace disponible',
    ]),
  },
  {
    id: 'no-such-file-with-success',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: "runs of bash and coreutils; glibc's message catalogues",
    message: 'A path does not exist, so the step that needed it did not do its work. Check the path.',
    ...phrases(NO_SUCH_FILE),
  },
  {
    id: 'permission-denied-with-success',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: "runs of bash and coreutils; glibc's message catalogues",
    message: 'Access was denied, so the step that needed it did not do its work. Check the permissions.',
    ...phrases(PERMISSION_DENIED),
  },
  {
    id: 'unicode-replacement-character',
    action: 'context',
    kind: 'warning',
    source: 'the harness decodes invalid UTF-8 as U+FFFD',
    message: "The output is not valid UTF-8, so some text is garbled. Set the program's encoding.",
    cues: ['\uFFFD'],
    pattern: /\uFFFD/,
  },
]

export const examples: RuleExamples = {
  'usage-error': {
    hits: [
      {
        command: 'python3 cli.py --outptu 2>&1 | tail -1',
        stdout: 'cli.py: error: unrecognized arguments: --outptu\n',
      },
      {
        command: 'ls --nosuch | head',
        stderr: "ls: unrecognized option '--nosuch'\nTry 'ls --help' for more information.\n",
      },
      { command: 'git comit 2>&1 | head -1', stdout: "git: 'comit' is not a git command. See 'git --help'.\n" },
      { command: 'cargo biuld 2>&1 | head -1', stdout: 'error: no such command: `biuld`\n' },
      { command: 'gh pr diff --stat 2>&1 | head -1', stdout: 'unknown flag: --stat\n' },
      { command: 'go biuld 2>&1 | head -1', stdout: 'go biuld: unknown command\n' },
      { command: 'rg -t tsx a . | head', stderr: 'unrecognized file type: tsx\n' },
    ],
    misses: [{ why: 'help was asked for', command: 'python3 cli.py --help | head -1', stdout: 'usage: cli.py [-h]\n' }],
  },
  'curl-failed': {
    hits: [{ command: 'curl -sS file:///nosuch | head', stderr: "curl: (37) Couldn't open file /nosuch\n" }],
    misses: [
      {
        why: 'a probe with a fallback',
        command: 'curl -sS file:///nosuch || echo down',
        stdout: 'down\n',
        stderr: "curl: (37) Couldn't open file /nosuch\n",
      },
    ],
  },
  'request-failed': {
    hits: [
      { command: 'gh api http://127.0.0.1:18080/nosuch 2>&1 >/dev/null | head -1', stdout: 'gh: HTTP 404\n' },
      {
        command: 'docker -H unix://$PWD/none.sock ps | head',
        stderr: 'Cannot connect to the Docker daemon at unix:///project/none.sock. Is the docker daemon running?\n',
      },
      {
        command: 'wget http://127.0.0.1:18080/nosuch 2>&1 | tail -2',
        stdout: '2026-12-25 21:54:50 ERROR 404: File not found.\n\n',
      },
      {
        command: 'ssh -o ProxyCommand=false host true 2>&1 | tail -1',
        stdout: 'Connection closed by UNKNOWN port 65535\r\n',
      },
    ],
    misses: [
      {
        why: 'a probe with a fallback',
        command: 'docker -H unix://$PWD/none.sock ps || echo down',
        stdout: 'down\n',
        stderr: 'Cannot connect to the Docker daemon at unix:///project/none.sock. Is the docker daemon running?\n',
      },
    ],
  },
  'archive-failed': {
    hits: [
      {
        command: 'tar xzf a.tgz; ls src',
        stderr:
          '\ngzip: stdin: not in gzip format\ntar: Child returned status 1\ntar: Error is not recoverable: exiting now\n',
      },
      {
        command: 'unzip a.zip 2>&1 | head -2',
        stdout: 'Archive:  a.zip\n  End-of-central-directory signature not found.  Either this file is not\n',
      },
      {
        command: 'rsync -a nosuch/ src/ 2>&1 | tail -1',
        stdout:
          'rsync error: some files/attrs were not transferred (see previous errors) (code 23) at main.c(1394) [sender=3.5.0]\n',
      },
    ],
    misses: [
      {
        why: 'tar only says what it does',
        command: 'tar cf b.tar "$PWD/src"; ls src',
        stderr: "tar: Removing leading `/' from member names\n",
      },
    ],
  },
  'database-error': {
    hits: [
      { command: 'sqlite3 :memory: "select * from users" | head', stderr: 'Error: in prepare, no such table: users\n' },
      {
        command: 'sqlite3 :memory: <<< "selec 1;" 2>&1 | head -1',
        stdout: 'Parse error near line 1: near "selec": syntax error\n',
      },
      {
        command: 'psql -h "$PWD" -c "select 1" 2>&1 | head -1',
        stdout:
          'psql: error: connection to server on socket "/project/.s.PGSQL.5432" failed: No such file or directory\n',
      },
      {
        command: 'mariadb -S "$PWD/none" -e "select 1" | head',
        stderr: "ERROR 2002 (HY000): Can't connect to local server through socket '/project/none' (2)\n",
      },
      {
        command: 'psql -h /run/db -U nobody postgres -c "select * from users" 2>&1 | head -1',
        stdout: 'ERROR:  relation "users" does not exist\n',
      },
      { command: 'redis-cli -s /run/db/redis nosuch | head -1', stdout: "ERR unknown command 'nosuch'\n" },
    ],
    misses: [{ why: 'the query ran', command: 'sqlite3 :memory: "select 0 as errors" | head', stdout: '0\n' }],
  },
  'out-of-memory': {
    hits: [
      {
        command: "node --max-old-space-size=8 -e 'for (const a = [];;) a.push({})' 2>&1 | grep FATAL",
        stdout: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory\n',
      },
      { command: "python3 -c 'bytearray(2 ** 60)' 2>&1 | tail -1", stdout: 'MemoryError\n' },
      {
        command:
          "echo 'class M { public static void main(String[] a) { long[] x = new long[1 << 28]; } }' > M.java; java -Xmx64m M.java 2>&1 | grep -o 'java.lang.Out.*'",
        stdout: 'java.lang.OutOfMemoryError: Java heap space\n',
      },
      { command: '(ulimit -v 20000; perl -e \'$x = "a" x 1e9\') 2>&1 | head -1', stdout: 'Out of memory!\n' },
    ],
    misses: [{ why: 'the words are only echoed', command: 'echo "Out of memory!"', stdout: 'Out of memory!\n' }],
  },
  'disk-full': {
    hits: [
      {
        command: 'echo data > /dev/full; echo saved',
        stdout: 'saved\n',
        stderr: 'bash: line 1: echo: write error: No space left on device\n',
      },
    ],
    misses: [
      {
        why: 'the words are only echoed',
        command: 'echo "write error: No space left on device"',
        stdout: 'write error: No space left on device\n',
      },
    ],
  },
  'no-such-file-with-success': {
    hits: [
      {
        command: 'cd frontend; echo moved',
        stdout: 'moved\n',
        stderr: 'bash: line 1: cd: frontend: No such file or directory\n',
      },
      { command: 'cat users.csv | wc -l', stdout: '0\n', stderr: 'cat: users.csv: No such file or directory\n' },
      { command: 'grep zz users.csv || true', stderr: 'grep: users.csv: No such file or directory\n' },
      {
        command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 cp app.bin out; echo copied',
        stdout: 'copied\n',
        stderr: "cp: 对 'app.bin' 调用 stat 失败: 没有那个文件或目录\n",
      },
    ],
    misses: [
      {
        why: 'a probe with a fallback',
        command: 'ls .env || echo missing',
        stdout: 'missing\n',
        stderr: "ls: cannot access '.env': No such file or directory\n",
      },
    ],
  },
  'permission-denied-with-success': {
    hits: [{ command: './build.sh 2>&1 | tail', stdout: 'bash: line 1: ./build.sh: Permission denied\n' }],
    misses: [{ why: 'the words are only echoed', command: 'echo "Permission denied"', stdout: 'Permission denied\n' }],
  },
  'unicode-replacement-character': {
    hits: [
      { command: 'python3 -c \'import sys; sys.stdout.buffer.write(b"caf\\xe9")\'', stdout: 'caf\uFFFD' },
      { command: "printf 'caf\\xe9'", stdout: 'caf\uFFFD' },
    ],
    misses: [{ why: 'a file is only displayed', command: 'cat table.txt', stdout: 'a\uFFFDb\n' }],
  },
}
