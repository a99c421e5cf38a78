// The shells as programs: how they run a script, and how they complain.
// Translations are from the message catalogues of bash 5.2 and glibc 2.36.
import type { FailureRule } from '../../failures/rule.ts'
import type { Program, Wraps } from '../../shell/programs/program.ts'
import { anyOf, CHECK_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_FOUND = [
  'command not found',
  '未找到命令',
  '找不到命令',
  '指令找不到',
  'コマンドが見つかりません',
  '명령어를 찾을 수 없음',
  'Kommando nicht gefunden',
  'commande introuvable',
  'orden no encontrada',
  'comando não encontrado',
  'команда не найдена',
]
/** How a shell starts a message: its own name, or a script's name and a line number. */
const SHELL = String.raw`^(?:\S{0,100}sh(?:\.exe)?|\(eval\)|environment|[^\s:]{1,200}(?=: (?:line |\d|第 |行 |Zeile |ligne |línea |linha |строка )))[:：]`
const CRASHES = [
  'Segmentation fault',
  'Bus error',
  'Illegal instruction',
  'Floating point exception',
  '段错误',
  '总线错误',
  '程式記憶體區段錯誤',
  'Speicherzugriffsfehler',
  'Erreur de segmentation',
  'Violación de segmento',
  'Falha de segmentação',
  'Ошибка сегментирования',
  '세그멘테이션 오류',
]
const ABORTS = ['Aborted', 'Abort trap', '已放弃', 'Abgebrochen', 'Abandon', 'Abortado', 'Аварийный останов']
/** bash's report of a child's death has the child's process id. */
const CHILD = String.raw`${SHELL}.{0,24}[ ：]\d{1,9} `
const MISTAKES = [
  'syntax error',
  'Syntax error',
  'unexpected EOF',
  'bad substitution',
  'Bad substitution',
  'unbound variable',
  'parameter null or not set',
  'parameter not set',
  'ambiguous redirect',
  'division by 0',
  'integer expression expected',
  'operator expected',
  'too many arguments',
  'Illegal number',
  'unexpected operator',
  'missing `]',
  'not a valid identifier',
  'bad interpreter',
  'cannot execute',
  'Argument list too long',
  'delimited by end-of-file',
  'value too great for base',
  'readonly variable',
  'parse error near',
  'unmatched ',
  'bad pattern',
  'read-only variable',
  '语法错误',
  '未绑定的变量',
  '错误的替换',
  '需要整数表达式',
  '未预期的',
  '除以 0',
  '有歧义的重定向',
  '参数太多',
  '缺少 "]"',
  '只读变量',
  '不是有效的标识符',
  'Syntaxfehler',
  'erreur de syntaxe',
  '構文エラー',
  'error sintáctico',
  'синтаксическая ошибка',
]
const RUNS_SCRIPT: Wraps = { start: { operands: 0 }, ownFailure: 'distinct-code', script: 'argument' }

export const programs: Program[] = [
  {
    names: words('bash sh dash'),
    syntax: { valueFlags: ['-o', '-O'] },
    errors: { provenFlags: words('-c -e -u -x') },
    wraps: RUNS_SCRIPT,
  },
  // Its builtins are not bash's: `popd` fails without a word.
  { names: ['zsh'], syntax: { valueFlags: ['-o'] }, wraps: { ...RUNS_SCRIPT, foreign: true } },
]

export const failures: FailureRule[] = [
  {
    id: 'shell-command-not-found',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of bash 5.2, dash, zsh 5.9 and sudo',
    message: 'A command was not found, so that step never ran.',
    lines: [
      {
        cues: [...NOT_FOUND, ': not found'],
        pattern: new RegExp(
          String.raw`(?:${SHELL}.{0,300}|^[^\s:]{1,100}: |^sudo: [^\s:：]{1,200}(?:: |：))${anyOf(NOT_FOUND)}|^(?:[^\s:]{1,200}: \d{1,6}|[^\s:]{0,100}sh): (?:exec: )?[^\s:]{1,200}: not found$`,
        ),
      },
    ],
  },
  {
    id: 'fatal-signal-with-success',
    action: 'error',
    kind: 'crash',
    stderr: true,
    source: 'runs of bash 5.2 and dash',
    message: 'A program crashed, so its output is incomplete.',
    lines: [
      {
        cues: [...CRASHES, ...ABORTS],
        pattern: new RegExp(
          String.raw`${CHILD}${anyOf([...CRASHES, ...ABORTS])}|^(?:${anyOf(CRASHES)}|Aborted|Abort trap)(?:: \d{1,2})?(?: {1,30}\(core dumped\)|$)`,
        ),
      },
    ],
  },
  {
    id: 'killed',
    action: 'error',
    kind: 'crash',
    stderr: true,
    source: 'runs of bash 5.2 and dash',
    message: 'A program was killed, often for lack of memory. Its work is incomplete.',
    lines: [{ cues: ['Killed', '已杀死'], pattern: new RegExp(`${CHILD}(?:Killed|已杀死)|^Killed$`) }],
    when: {
      step: (_, { steps, catalogue }) =>
        !steps.some(({ invocation }) => catalogue.phrases.stopsProcesses.test(invocation.name)),
    },
  },
  {
    id: 'shell-syntax-error',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: 'runs of bash 5.2, dash and zsh 5.9',
    message: 'The shell could not parse or expand part of the command, so that part did not run as written.',
    detail: /^(?!\S{0,100}sh:)[^:：]{0,100}[:：] ?(?:integer|(?:arithmetic )?syntax error|需要整数|表达式中有语法错误)/,
    lines: [
      { cues: MISTAKES, pattern: new RegExp(`${SHELL}.{0,400}${anyOf(MISTAKES)}`), endsReport: true },
      // A value of several lines, where a number is wanted, breaks the complaint after its first.
      {
        cues: ['bash: '],
        pattern: /^[\w/]{0,40}bash: (?:line \d+: |第 \d+ 行： ?)?(?:(?:\[\[?|test|\(\(|let): [^:：]{0,100}|\d{1,20})$/,
      },
    ],
  },
  {
    id: 'shell-no-glob-match',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    source: 'runs of zsh 5.9 and of bash with failglob',
    message: 'A glob matched nothing, so the shell skipped that step.',
    lines: [{ cues: [': no match'], pattern: new RegExp(`${SHELL}.{0,24}: no match(?:es found)?: `) }],
  },
  {
    id: 'shell-error',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    general: true,
    source: "runs of bash 5.2, in English and Chinese; the form for bash 3.2 from users' reports",
    message: 'The shell reported an error and went on, so a step may not have done its work.',
    lines: [
      {
        cues: ['bash: '],
        // bash 3.2 gives no line number for the first line.
        pattern:
          /^[\w/]{0,40}bash: (?:(?:line|行) \d+: |第 \d+ 行：|(?!line |行 |第 |-c: ))(?!warning: |警告：|type: |hash: |command: |kill: |wait: |no job control|cannot set terminal| {0,8}\d{1,9} )\S/,
      },
    ],
  },
  {
    id: 'shellcheck-findings',
    ...CHECK_FAILED,
    programs: ['shellcheck'],
    source: 'runs of ShellCheck 0.9',
    lines: [
      { cues: ['- SC', '^ SC'], pattern: /\^(?:-{2}|-{0,200}\^) SC\d{4}\b/ },
      { cues: [' [SC'], pattern: /^(?:[A-Za-z]:)?[^\s:]{1,200}:\d+:\d+: .{1,600} \[SC\d{4}\]$/ },
      { cues: ['shellcheck.net/wiki'], pattern: /^ {2}https:\/\/www\.shellcheck\.net\/wiki\/SC/ },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'shell-command-not-found': {
      hits: [
        { command: 'pandocc in.md; echo done', stdout: 'done', stderr: 'bash: line 1: pandocc: command not found' },
        { command: 'sudo pandocc in.md | tail', stderr: 'sudo: pandocc: command not found' },
        { command: 'LC_ALL=zh_CN.UTF-8 sudo pandocc in.md | tail', stderr: 'sudo: pandocc：找不到命令' },
        { command: 'sh -c "yarnn build; echo built"', stdout: 'built', stderr: 'sh: 1: yarnn: not found' },
        { command: 'zsh -c "helmm up; echo done"', stdout: 'done', stderr: 'zsh:1: command not found: helmm' },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash -c "pandocc; echo done"',
          stdout: 'done',
          stderr: 'bash: 行 1: pandocc: 未找到命令',
        },
        {
          command: 'LANGUAGE=de LC_ALL=de_DE.UTF-8 bash -c "pandocc; echo done"',
          stdout: 'done',
          stderr: 'bash: Zeile 1: pandocc: Kommando nicht gefunden.',
        },
        {
          command: 'LANGUAGE=fr LC_ALL=fr_FR.UTF-8 bash -c "pandocc; echo done"',
          stdout: 'done',
          stderr: 'bash: ligne 1: pandocc\u00A0: commande introuvable',
        },
        {
          command: 'LANGUAGE=ja LC_ALL=ja_JP.UTF-8 bash -c "pandocc; echo done"',
          stdout: 'done',
          stderr: 'bash: 行 1: pandocc: コマンドが見つかりません',
        },
      ],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'bazel --version || true',
          stderr: 'bash: line 1: bazel: command not found',
        },
        {
          why: 'type gives its answer',
          command: 'type bazel; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: type: bazel: not found',
        },
      ],
    },
    'fatal-signal-with-success': {
      hits: [
        {
          command: './solver; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: 22727 Segmentation fault      ./solver',
        },
        {
          command: './check; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: 22761 Aborted                 ./check',
        },
        { command: 'sh -c "./solver; echo done"', stdout: 'done', stderr: 'Segmentation fault' },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash -c "./solver; echo done"',
          stdout: 'done',
          stderr: 'bash: 第 1 行：22880 段错误               ./solver',
        },
      ],
      misses: [
        {
          why: 'a prompt was declined',
          command: 'python3 -c \'import sys; sys.exit("Aborted!")\' | cat',
          stderr: 'Aborted!',
        },
      ],
    },
    'killed': {
      hits: [
        {
          command: 'bash job.sh; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: 22916 Killed                  bash job.sh',
        },
        {
          command: "python3 -c 'import os;os.kill(os.getpid(),9)'; echo end",
          stdout: 'end',
          stderr: "bash: line 1: 25054 Killed                  python3 -c 'import os;os.kill(os.getpid(),9)'",
        },
      ],
      misses: [
        {
          why: 'the command killed it on purpose',
          command: 'sleep 9 & kill -9 $!; wait; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: 22922 Killed                  sleep 9',
        },
      ],
    },
    'shell-syntax-error': {
      hits: [
        {
          command: 'n=$(grep -c x f || echo 0); if [ "$n" -lt 1 ]; then echo none; fi',
          stderr: ['bash: line 1: [: 0', '0: integer expression expected'],
        },
        {
          command: "LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash -c '[ a b c d e ]; echo done'",
          stdout: 'done',
          stderr: 'bash: 第 1 行：[: 参数太多',
        },
        {
          command: "LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash -c 'echo $((1/0))\necho done'",
          stdout: 'done',
          stderr: 'bash: 行 1: 1/0: 除以 0（错误记号是 "0"）',
        },

        { command: 'bash a.sh | head', stderr: 'a.sh: line 2: syntax error: unexpected end of file' },
        {
          command: 'n=; if [ "$n" -gt 0 ]; then echo rows; fi',
          stderr: 'bash: line 1: [: : integer expression expected',
        },
        { command: 'echo "${a b}" | cat', stderr: 'bash: line 1: ${a b}: bad substitution' },
        {
          command: '(set -u; echo $NOSUCH); echo done',
          stdout: 'done',
          stderr: 'bash: line 1: NOSUCH: unbound variable',
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash a.sh | head',
          stderr: 'a.sh: 行 2: 语法错误：未预期的文件结束符',
        },
      ],
      misses: [
        {
          why: 'the words are only echoed',
          command: 'echo "bash: syntax error near unexpected token"',
          stdout: 'bash: syntax error near unexpected token',
        },
      ],
    },
    'shell-no-glob-match': {
      hits: [
        {
          command: 'zsh -c "cat *.nosuch | head"; echo done',
          stdout: 'done',
          stderr: 'zsh:1: no matches found: *.nosuch',
        },
        { command: 'shopt -s failglob; cat *.nosuch | head', stderr: 'bash: line 1: no match: *.nosuch' },
      ],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'zsh -c "ls *.nosuch || echo none"',
          stdout: 'none',
          stderr: 'zsh:1: no matches found: *.nosuch',
        },
      ],
    },
    'shell-error': {
      hits: [
        {
          command: "LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 bash -c 'declare -A m; m[]=1\necho done'",
          stdout: 'done',
          stderr: 'bash: 行 1: m[]: 数组下标不正确',
        },

        { command: 'declare -A m; m[]=1\necho done', stdout: 'done', stderr: 'bash: line 1: m[]: bad array subscript' },
      ],
      misses: [
        {
          why: 'hash gives its answer',
          command: 'hash bazel; echo done',
          stdout: 'done',
          stderr: 'bash: line 1: hash: bazel: not found',
        },
      ],
    },
    'shellcheck-findings': {
      hits: [
        {
          command: 'printf "#!/bin/sh\\necho \\$1\\n" > a.sh; shellcheck a.sh | tail -1 | cut -c1-50',
          stdout: '  https://www.shellcheck.net/wiki/SC2086 -- Double',
        },

        {
          command: 'shellcheck a.sh | head -4',
          stdout: [
            '',
            'In a.sh line 2:',
            'echo $1',
            '     ^-- SC2086 (info): Double quote to prevent globbing and word splitting.',
          ],
        },
        {
          command: 'shellcheck -f gcc a.sh | head',
          stdout: 'a.sh:2:6: note: Double quote to prevent globbing and word splitting. [SC2086]',
        },
      ],
      misses: [{ why: 'nothing to report', command: 'shellcheck ok.sh | head; echo checked', stdout: 'checked' }],
    },
  },
  programs: {
    'bash,sh,dash': { fails: ['@ -c missing'] },
  },
}
