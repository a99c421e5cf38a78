// Warnings that read like errors, from programs that did all of their work.
import type { FailureRule } from '../../failures/rule.ts'
import { anyOf } from '../common.ts'
import type { Examples } from '../examples.ts'

/** What tar says of the archive as a whole. */
const OF_ARCHIVE = [
  'Ignoring unknown extended header keyword',
  'Removing leading ',
  'A lone zero block at ',
  'Record size = ',
  'Write checkpoint ',
  'Read checkpoint ',
  '忽略未知的扩展头关键字',
  '从成员名中删除开头的',
  '从硬连接目标中删除开头的',
  // bsdtar, as on Windows and macOS.
  'Ignoring malformed pax extended attribute',
  'Failed to set default locale',
]
/** What it says after a file's name. */
const OF_FILE = [
  'time stamp ',
  'implausibly old time stamp ',
  'socket ignored',
  'file is the archive; not dumped',
  'archive cannot contain itself; not dumped',
  'file is unchanged; not dumped',
  'contains a cache directory tag ',
  'skipping existing file',
  'Directory is new',
  'Treating date ',
  '时间戳 ',
  '不可信的旧时间戳 ',
  '忽略套接字',
  '文件是归档文件；未输出',
  // bsdtar
  "Can't add archive to itself",
]

export const failures: FailureRule[] = [
  {
    // It is off, and comes first, so that no other rule takes these lines.
    id: 'harmless-warning',
    action: 'off',
    kind: 'warning',
    stderr: true,
    source:
      'runs of GNU tar 1.34, gzip, bzip2 and locale; the lines of bsdtar, later tar, npm 6, pnpm and pip were not run',
    message: 'A program printed a warning, and did its work.',
    lines: [
      {
        cues: ['tar: '],
        pattern: new RegExp(
          `^\\S{0,100}tar: (?:${anyOf(OF_ARCHIVE)}|.{1,600}(?:: |：)${anyOf(OF_FILE)}|在 \\d+ 处一个单独的零块)`,
        ),
      },
      {
        cues: ['trailing garbage', 'trailing zero bytes', 'suffix -- unchanged'],
        pattern:
          /^(?:gzip|bzip2): .{1,600}(?:trailing (?:garbage|zero bytes)(?: after EOF)? ignored|suffix -- unchanged)$/,
      },
      {
        cues: ['locale: Cannot set ', "can't set the locale", 'Setting locale failed'],
        pattern: /^(?:locale: Cannot set LC_|man: can't set the locale|perl: warning: Setting locale failed)/,
      },
      // A package manager that only warns of a file has gone on without it.
      {
        cues: ['ENOENT', 'Error parsing dependencies of'],
        pattern: /^(?:npm (?:WARN|warn) |[\s[]?WARN\b).{0,600}ENOENT|^WARNING: Error parsing dependencies of /,
      },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'harmless-warning': {
      hits: [
        {
          command: 'tar xf mac.tar; echo unpacked',
          stdout: 'unpacked',
          stderr: "tar: Ignoring unknown extended header keyword 'LIBARCHIVE.x'",
        },
        {
          command: 'tar xf old.tar; echo unpacked',
          stdout: 'unpacked',
          stderr: 'tar: old: implausibly old time stamp 1969-12-31 23:58:20',
        },
        {
          command: 'tar cf d/self.tar d 2>&1 | tail',
          stdout: ['tar: d/s: socket ignored', 'tar: d/self.tar: file is the archive; not dumped'],
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 tar xf f.tar; echo unpacked',
          stdout: 'unpacked',
          stderr: [
            'tar: 忽略未知的扩展头关键字‘LIBARCHIVE.x’',
            'tar: f：时间戳 2026-12-30 00:10:11.126781374 是未来的 7199.975611869 秒之后',
          ],
        },
        {
          command: 'gzip -dc z.tgz | wc -l',
          stdout: '0',
          stderr: ['', 'gzip: z.tgz: decompression OK, trailing garbage ignored'],
        },
        {
          command: 'LANG=en_NZ.UTF-8 locale >/dev/null',
          stderr: 'locale: Cannot set LC_ALL to default locale: No such file or directory',
        },
        // Not run: written from public reports of npm 6.
        {
          command: 'npm install left-pad',
          stderr: "npm WARN enoent ENOENT: no such file or directory, open '/project/package.json'",
        },
      ],
      misses: [{ why: 'there is no warning', command: 'tar tf old.tar', stdout: 'old' }],
    },
  },
}
