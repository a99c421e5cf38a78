// Every reason for an annotation or for silence, with the inputs on each side of it.
import { describe, expect, test } from 'vitest'
import { onPlatform, outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const judges = Object.fromEntries(
  ['linux', 'win32', 'darwin'].map(platform => [platform, onPlatform(platform, () => configure({})).judge]),
)
const ANSWER = 'answer'
const ROBOCOPIED = '    Dirs :  1  0  1  0  0  0\r\n   Files :  1  1  0  0  0  0\r\n'

/** A row is a command that exited 1 in silence, or a command with what differs from that. */
function gives(reason, rows, usual = {}) {
  test.each(rows.map(row => [row].flat()))(`${reason}: %j %j`, (command, differences) => {
    const { platform = 'linux', outcome, ...run } = { command, exitCode: 1, ...usual, ...differences }
    const verdict = judges[platform]({ ...outcomeOf(run), ...outcome }, {})
    expect(verdict.reasons).toMatchObject([{ id: reason }])
    expect(verdict.kind).toBe(reason === ANSWER ? 'annotation' : 'silent')
  })
}

gives(ANSWER, [
  'grep zz f 2>/dev/null',
  'sudo grep zz f',
  'git log 2>&1 | tail -3; grep zz f',
  'timeout 5 grep zz f 2>/dev/null',
  'which nosuch 2>/dev/null | cat; grep zz f',
  'echo hi 2>/dev/null; grep zz f',
  'f=a; grep zz $f',
  'f=$(pwd); grep zz $f',
  'grep zz $HOME/f',
  'test -z "$UNSET"',
  'LC_ALL=C grep zz f',
  'export PATH=$PATH:bin; grep zz f',
  'curl -fsS http://a | grep zz',
  'cat f | while read line; do echo "$line"; done | grep zz',
  'rg --version | grep zz',
  'grep a f && ./build',
  ['echo "$UNSET"; grep zz f', { stdout: '\n' }],
  ['echo error: none; grep zz f', { stdout: 'error: none\n' }],
  ['cat f; grep zz f', { stdout: 'some text\n' }],
  ['grep -c zz f', { stdout: '0\n' }],
  ['time grep zz f', { stderr: 'real\t0m0.002s\n' }],
  ['set -x; grep zz f', { stderr: '+ grep zz f\n' }],
  ['grep zz f', { stderr: 'landlock-run: partial enforcement (older Landlock ABI)\n' }],
  ['diff a b', { outcome: { stdout: { text: '< a\n', partial: true } } }],
  ['ls | xargs grep zz', { exitCode: 123 }],
  ['set -o pipefail; cat f | head -1', { exitCode: 141, stdout: 'a\n' }],
  'grep -e -x -- f',
  ['.venv/bin/pip show x', { stderr: 'WARNING: Package(s) not found: x\n' }],
  ['.venv/bin/python -m pip show x', { stderr: 'WARNING: Package(s) not found: x\n' }],
  'git diff --quiet main 2>/dev/null',
  'timeout 5 nice -n 1 grep zz f',
  'dir=$(pwd) && grep zz f',
  'MODE=dev cd d && grep zz f',
  'jq --help | grep zz',
  'grep a f && grep b f && ./build',
  'cat f 2>&1 | cat; grep zz f',
  ['cat f 2>&1 | tail; grep zz f', { stdout: '\n' }],
  ['cd d; /usr/bin/time grep zz f', { stderr: '0.00user 0.00system 0:00.00elapsed\n' }],
  ['grep a f && grep zz g', { stdout: 'a\n' }],
  ['grep a f; grep zz g', { stdout: 'name: a\nthe grep: it is a tool\nthis cannot be\n' }],
  ['echo "$PWD"; grep zz f', { stdout: '/app\n' }],
  ['echo a *.txt; grep zz f', { stdout: 'a b.txt\n' }],
  ['rg -q --json zz f', { stdout: '{"type":"summary"}\n' }],
  ['cd d && systemctl is-enabled a', { stdout: 'disabled\n' }],
])

describe('before the command is read', () => {
  gives('exit-zero', [['grep a f', { exitCode: 0 }]])
  gives('running', [['grep a f', { outcome: { status: { kind: 'running' } } }]])
  gives('interrupted', [['grep a f', { outcome: { status: { kind: 'interrupted' } } }]])
  gives('errored', [['grep a f', { outcome: { status: { kind: 'errored' } } }]])
  gives('no-exit-code', [['grep a f', { outcome: { status: { kind: 'none' } } }]])
  gives('not-a-shell', [
    ['grep a f', { outcome: { tool: 'read' } }],
    ['grep a f', { outcome: { command: undefined } }],
  ])
  gives('no-answer', ['make', 'npm test', ['grep a f', { exitCode: 2 }]])
  gives('unreadable', ['grep a f; if'])
})

describe('from the command', () => {
  gives('shell-altered', ['trap x EXIT; grep a f', 'PATH=bin:$PATH grep a f', 'exec 2>&1; grep a f'])
  gives('shell-altered', [['grep a f', { outcome: { inherited: { shadowed: new Set(), altered: 'changed before' } } }]])
  gives('shadowed', [
    'test -f a && cat() { :; }; cat f | grep a',
    ['cat f | grep a', { outcome: { inherited: { shadowed: new Set(['cat']) } } }],
  ])
  gives('no-answer', [
    'grep() { :; }; grep a f',
    ['grep a f', { outcome: { inherited: { shadowed: new Set(['grep']) } } }],
  ])
  gives('negated', ['test -f a && ! grep a f'])
  gives('background', ['cat f & grep a f'])
  gives('ends-script', ['set -e; grep a f; echo done'])
  gives('empty-assignment', ['V=$(grep a f) && test -f a'])
  gives('fails-with-zero', ['curl -sS http://a | grep zz'])
  gives('no-pattern', ['ack | grep zz'])
  gives('unknown-value', [
    'cat $LOG | grep zz',
    'grep zz "$FILE"',
    'cat $(ls) | grep zz',
    'echo "$UNSET" | grep zz',
    'grep zz <<< "$UNSET"',
    'f=-s; grep zz $f a',
    'true && f=a; grep zz $f',
    'f=a; unset f; grep zz $f',
    'test -f "$UNSET"',
  ])
  gives('unproven-program', [
    './tool $ARG | grep zz',
    'read line; grep zz f',
    'while ./tool; do :; done; grep zz f',
    './tool | grep zz',
    'make; grep zz f',
    './cat f | grep zz',
    'make && grep zz f',
    'false && grep zz f',
    'grep -q a f && ./build',
    'grep a f >out && ./build',
    'grep a f | cat && ./build && test -f a',
    'test -f a && ./build',
    'ls | xargs grep a && ./build && test -f a',
    ['grep a f && ./build', { stdout: 'a\n' }],
  ])
  gives('unproven-flag', [
    'mktemp -q && grep zz f',
    'pgrep -F pid',
    'grep --nosuch zz f',
    'flock -n lock grep zz f',
    'nice flock -n lock grep zz f',
    'jq --help --nosuch | grep zz',
    'git --bare grep zz',
  ])
  gives('unproven-arguments', [
    'sed q1 f && grep zz f',
    'awk "{ exit 1 }" f && grep zz f',
    'git -c core.hooksPath=x grep zz',
    'jq -e halt_error f',
  ])
  gives('unproven-setting', [
    'RIPGREP_CONFIG_PATH=x rg zz',
    'export GIT_DIR=x; git grep zz',
    'env GREP_COLOR=1 grep zz f',
  ])
  gives('may-have-timed-out', ['timeout 5 cat f | grep zz'])
  gives('hidden-setup', ['grep zz 2>/dev/null <f', 'grep zz f 2>/dev/null >out'])
  gives('hidden-errors', [
    'cat f 2>/dev/null | grep zz',
    'grep -s a f | grep zz',
    'grep a f 2>/dev/null; grep zz f',
    'echo a >f 2>/dev/null; grep zz f',
    'sudo echo a 2>/dev/null; grep zz f',
    'cat f 2>&1 | head -n 0; grep zz f',
    'cat f 2>&1 | tee log >/dev/null && cat log; grep zz f',
    'cat f 2>&1 | cut -c1; grep zz f',
    ['git log 2>&1 | tail -3; grep zz f', { stdout: 'text\n' }],
    'echo a 2>/dev/null | sudo tee f 2>/dev/null; grep zz f',
    'cd d 2>/dev/null && grep zz f',
    'sudo grep zz f 2>/dev/null',
    'jq -e .a f 2>/dev/null',
    'git grep zz 2>/dev/null',
    'git config a.b 2>/dev/null',
    'dpkg --compare-versions v2 gt 1 2>/dev/null',
    'git diff --quiet a b 2>/dev/null',
    'git diff --quiet *.txt 2>/dev/null',
    'find . -exec grep zz {} + 2>/dev/null',
  ])
  gives('no-answer', [
    'grep a f; cat f',
    './grep zz f',
    'npx grep zz f',
    'GREP zz f',
    '! grep a f',
    'grep zz',
    'git diff',
    'ls | xargs grep zz',
  ])
})

describe('from the output', () => {
  gives('output-missing', [
    ['grep zz f', { outcome: { stderr: { text: '', partial: true } } }],
    ['cd d; diff a b 2>&1', { outcome: { stdout: { text: '< a\n', partial: true } } }],
    ['diff a b 2>&1', { outcome: { stdout: { text: '< a\n', partial: true } } }],
    ['diff a b', { outcome: { merged: true, stdout: { text: '< a\n', partial: true } } }],
    ['diff a b', { outcome: { channel: 'job', stdout: { text: '< a\n', partial: true } } }],
  ])
  gives('stderr-line', [
    ['grep zz f', { stderr: 'anything\n' }],
    ['grep zz f', { stderr: 'real\t0m0.002s\n' }],
    ['grep zz f', { stderr: '+ grep zz f\n' }],
    ['set -x; grep zz f', { stderr: `+ ${'x'.repeat(2000)}\n` }],
  ])
  gives(
    'stray-line',
    [
      'grep zz f',
      'cd d && grep zz f',
      'echo other; grep zz f',
      'echo te; echo xt; grep zz f',
      'cat f | grep zz',
      'grep -q a f; grep zz f',
      'grep --quiet a f; grep zz f',
    ],
    { stdout: 'text\n' },
  )
  gives(
    'complaint',
    [
      'cat: a',
      'bash: line 1: x',
      'fatal: a',
      'usage: a',
      'a: Permission denied',
      'Cannot go',
      'xcat: invalid option',
      '错误：a',
    ].map(line => ['cat f 2>&1; grep zz f', { stdout: `${line}\n` }]),
  )
  gives('complaint', [['rg "(" f 2>&1; grep zz f', { stdout: 'unrecognized file type: x\n' }]])
  gives('unlabelled-errors', [['ldd f 2>&1; grep zz f', { stdout: 'text\n' }]])
})

describe('where the exit marker is only text', () => {
  const usual = { outcome: { statusFromText: true } }
  gives(
    'imitated-marker',
    [
      'grep exit f',
      'grep -v zz f',
      'grep -3 zz f',
      'grep --context=3 zz f',
      'ls | tee out; grep -q zz f',
      'jq -cer .a f',
      'grep "zz\\|code" f',
      'grep -E "(zz)?" f',
      'grep . f',
      'grep "ex[i]t" f',
      'grep "exz*it" f',
      'p=exit; grep -e zz -e $p f',
      'cat f && grep -q zz f',
      'ls | sort; grep -q zz f',
      'echo "exit code"; grep -q zz f',
      'echo "$PWD"; grep -q zz f',
    ],
    usual,
  )
  gives(
    ANSWER,
    [
      'grep zz f',
      'grep "exit zz" f',
      'grep --color zz f',
      'grep -n exit f',
      'cat f | grep zz',
      'cd d && test -f a',
      'echo a; ls; grep zz f',
    ],
    usual,
  )
})

describe('on Windows', () => {
  const usual = { platform: 'win32', tool: 'pwsh' }
  gives(
    ANSWER,
    [
      'git grep zz',
      'rg.exe -n zz .\\src | Select-Object -First 5',
      'Set-Location C:\\app; git diff --quiet; exit $LASTEXITCODE',
      'Get-Content a.txt | findstr zz',
      'cmd /c "findstr zz a.txt"',
      ['where.exe nosuch', { stderr: '信息: 用提供的模式无法找到文件。\r\n' }],
      'where.exe nosuch 2>$null',
      'rg zz 2>$null; exit $LASTEXITCODE',
      'pwsh -Command "rg zz"',
      ['rg zz; "done"; exit $LASTEXITCODE', { stdout: 'done\n' }],
      ['git diff --quiet; if ($LASTEXITCODE -eq 1) { "changed" }; exit $LASTEXITCODE', { stdout: 'changed\n' }],
      ['cmd /c "robocopy a b"; exit $LASTEXITCODE', { exitCode: 3 }],
      ['robocopy a b /E', { stdout: ROBOCOPIED }],
      ['robocopy a b /E; exit $LASTEXITCODE', { exitCode: 3, stdout: ROBOCOPIED }],
      [
        'rg zz',
        {
          stderr:
            'InvalidOperation: Cannot create type. Only core types are supported in this language mode.\r\n'.repeat(2),
        },
      ],
    ],
    usual,
  )
  gives(
    'hidden-errors',
    ['rg zz 2>$null', 'findstr zz a.txt 2>$null', 'Get-Content a -ErrorAction Ignore | rg zz'],
    usual,
  )
  gives(
    'no-answer',
    [
      'robocopy a b /E | Out-Null',
      ['robocopy a b', { stdout: ROBOCOPIED.replace('1  1  0  0  0', '1  0  0  0  1') }],
      'fc.exe a b',
      'rg zz; git log; exit $LASTEXITCODE',
      'Get-Command nosuch; exit $LASTEXITCODE',
    ],
    usual,
  )
  gives('misread-argument', [`rg 'say "hi"'`, 'rg zz -g*.py'], usual)
  gives('shell-altered', ['$ErrorActionPreference = "SilentlyContinue"; rg zz'], usual)
})

describe('on macOS', () => {
  const usual = { platform: 'darwin' }
  gives(ANSWER, ['grep -r --include="*.ts" zz .', 'ls | xargs grep zz'], usual)
  gives('unproven-arguments', ['grep -r --include="*.ts" zz missing'], usual)
  gives('no-answer', [['ls | xargs grep zz', { exitCode: 123 }]], usual)
  gives(ANSWER, ['grep -r --include="*.ts" zz src'])
})

test.each([
  ['CommandNotFoundException,Microsoft.PowerShell.Commands.GetCommandCommand', '', 'annotation'],
  ['CommandNotFoundException,Microsoft.PowerShell.Commands.GetComm \r\n   andCommand', '', 'annotation'],
  ['NamedParameterNotFound,Microsoft.PowerShell.Commands.GetCommandCommand', '', 'silent'],
  ['CommandNotFoundException,Microsoft.PowerShell.Commands.GetCommandCommand', 'cd : no such path\r\n', 'silent'],
])("Windows PowerShell 5.1's record %j, after %j, gives %s in any language", (id, before, kind) => {
  const record = [
    'Get-Command : 无法将“ninja”项识别为 cmdlet、函数、脚本文件或可运行程序的名称。',
    '所在位置 行:1 字符: 1',
    '+ Get-Command ninja',
    '+ ~~~~~~~~~~~~~~~~~',
    '    + CategoryInfo          : ObjectNotFound: (ninja:String) [Get-Command], CommandNotFoundException',
    `    + FullyQualifiedErrorId : ${id}`,
    ' ',
  ]
  const run = { tool: 'pwsh', command: 'Get-Command ninja', exitCode: 1, stderr: before + record.join('\r\n') }
  expect(judges.win32(outcomeOf(run), {}).kind).toBe(kind)
})
