// How programs reject their arguments.
import type { FailureRule } from '../../failures/rule.ts'
import { anyOf } from '../common.ts'
import type { Examples } from '../examples.ts'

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
  '未知的断言',
  '不是一个 git 命令',
]

export const failures: FailureRule[] = [
  {
    id: 'usage-error',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: 'runs of coreutils, ripgrep, git, Cargo, Go, gh and argparse',
    message: 'The program rejected its arguments.',
    lines: [
      {
        cues: [...UNKNOWN_ARGUMENTS, ' for flag -', ' arg(s), received'],
        pattern: new RegExp(
          String.raw`^(?:[^\s:：]{1,100}(?: [\w-]{1,30})?[:：] ?){0,3}(?:(?:the following|option \S{0,40}|option|'[^']{1,60}') )?${anyOf(UNKNOWN_ARGUMENTS)}|^invalid value "[^"]{0,200}" for flag -|^(?:Error: )?(?:accepts|requires) .{1,30} arg\(s\), received`,
        ),
      },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'usage-error': {
      hits: [
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 git nosuch 2>&1 | head -1',
          stdout: "git：'nosuch' 不是一个 git 命令。参见 'git --help'。",
        },

        {
          command: 'python3 cli.py --outptu 2>&1 | tail -1',
          stdout: 'cli.py: error: unrecognized arguments: --outptu',
        },
        {
          command: 'ls --nosuch | head',
          stderr: ["ls: unrecognized option '--nosuch'", "Try 'ls --help' for more information."],
        },
        { command: 'git comit 2>&1 | head -1', stdout: "git: 'comit' is not a git command. See 'git --help'." },
        { command: 'cargo biuld 2>&1 | head -1', stdout: 'error: no such command: `biuld`' },
        { command: 'gh pr diff --stat 2>&1 | head -1', stdout: 'unknown flag: --stat' },
        { command: 'go biuld 2>&1 | head -1', stdout: 'go biuld: unknown command' },
        { command: 'rg -t tsx a . | head', stderr: 'unrecognized file type: tsx' },
      ],
      misses: [{ why: 'help was asked for', command: 'python3 cli.py --help | head -1', stdout: 'usage: cli.py [-h]' }],
    },
  },
}
