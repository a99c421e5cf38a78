import { describe, expect, test } from 'vitest'
import { reasonText } from '../../core/src/plugin/verdict.ts'
import { merged, needs, outcomeOf, run, unavailable } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { project } from './project.ts'

const judge = (result, config) => configure(config).judge(outcomeOf(result), {})

function expectKind(kind, command, options) {
  const result = run(command, { cwd: project(), ...options })
  expect([1, 2, 3, 123], result.stderr).toContain(result.exitCode)
  for (const each of [result, merged(result)])
    expect(judge(each).kind, `${reasonText(judge(each))} ${JSON.stringify(each)}`).toBe(kind)
}

describe('in real bash', () => {
  test.each([
    'cd empty && grep -r zz .',
    'git log | grep zz',
    'grep zz a.txt 2>/dev/null',
    'grep zz a.txt >out 2>/dev/null',
    'grep -c zz a.txt',
    'grep zz < a.txt',
    'grep zz <<< hello',
    '# look\necho "== a =="\ngrep alpha a.txt\ngrep zz a.txt',
    '{ cat a.txt; } | (grep zz)',
    'for f in *.txt; do grep zz $f; done',
    'grep zz a.txt || grep zz b.txt',
    'set -euo pipefail; grep zz a.txt | head',
    'command env LC_ALL=C timeout 5 nice grep zz a.txt',
    'time /usr/bin/grep zz a.txt',
    'bash -c "cd empty && grep -r zz"',
    'ls *.txt | xargs grep zz',
    'find . -name "*.txt" -exec grep zz {} +',
    'diff <(sort a.txt) <(sort b.txt)',
    'cat <<EOF | grep zz\n$HOME\nEOF',
    'command -v nosuch >/dev/null 2>&1 || command -v nosuch2 >/dev/null 2>&1',
    'which nosuch && nosuch --version',
    'if test -f a.txt; then grep zz a.txt; fi',
    'f=a.txt; grep zz $f',
    'git --version && which nosuch',
    'set -x; grep zz a.txt',
    'flock lock grep zz a.txt',
    'cat a.txt | while read -r line; do echo "$line"; done | grep zz',
    'perl -i -pe s/alpha/x/ a.txt && grep alpha a.txt',
  ])('annotates %j', command => expectKind('annotation', command))

  test.each([
    'cd missing && grep -r zz .',
    'cd missing 2>/dev/null && grep -r zz .',
    'cd missing; grep zz a.txt',
    'cat missing 2>/dev/null; grep zz a.txt',
    'false; grep zz a.txt',
    'cat $LOG | grep ERROR',
    'cat $(echo) | grep ERROR',
    'cd . && V=$(grep zz a.txt)',
    'pgrep -F missing 2>/dev/null',
    'echo "{" | jq -e .a 2>/dev/null | grep zz',
    'git config --get "bad key" 2>/dev/null',
    'mktemp -q missing/XXXXXX && grep alpha a.txt',
    'curl -s "file://$PWD/missing" | grep zz',
    'find a.txt -exec timeout 0.01 sleep 5 {} +; grep zz a.txt',
    'awk "BEGIN { exit system(\\"false\\") }" && grep alpha a.txt',
    'perl -ne "exit 1" a.txt && grep alpha a.txt',
    'cat missing 2>&1 | grep zz',
    'grep -s zz missing | grep zz',
    'grep zz a.txt 2>/dev/null >missing/out',
    '{ grep zz <missing; } 2>/dev/null',
    'grep "$((1/0))" a.txt',
    '{ grep "$((1/0))" a.txt; } 2>/dev/null',
    'grep "$(cat missing; echo zz)" a.txt',
    'test -f "$(nosuchcmd)"',
    'grep zz $UNSET',
    'flock lock flock -n lock grep alpha a.txt',
    'flock lock flock -w 0.01 lock grep alpha a.txt',
    'grep zz',
    'which ""',
    '! grep alpha a.txt',
    'set -e; grep zz a.txt; touch done',
    'trap "exit 1" EXIT; grep alpha a.txt',
    'grep() { return 1; }; grep alpha a.txt',
    'exec 2>/dev/null; cd missing && grep zz a.txt',
    'cp /bin/false grep && ./grep alpha a.txt',
    'cp /bin/false grep && PATH=.:$PATH grep alpha a.txt',
    'shopt -s expand_aliases\nalias grep=false\ngrep alpha a.txt',
    'grep alpha a.txt; exit 1',
    'grep alpha a.txt && false',
    'grep -q alpha a.txt && sh -c "exit 1"',
    'sed q1 a.txt && grep alpha a.txt',
    'awk "{ exit 1 }" a.txt && grep alpha a.txt',
    'comm a.txt missing',
    'echo "a " >> a.txt; git diff --check --exit-code',
    'i=0; (( i++ ))',
    'for f in missing a.txt; do grep zz $f 2>/dev/null; done',
    'echo missing | xargs grep zz 2>/dev/null',
    'printf x; cat missing 2>&1; grep zz a.txt',
    'cat a.txt; git log nosuch 2>&1; grep zz a.txt',
    'grep zz a.txt\r',
    'file missing | grep ELF',
    'history -n missing; grep zz a.txt',
    'md5sum a.txt > sums; echo >> a.txt; md5sum -c --status sums && grep alpha a.txt',
    'timeout 0.1 tail -f a.txt | grep zz',
    'find a.txt -exec grep -q alpha {} \\; -exec false {} +',
    'set -e; for f in a.txt b.txt; do grep -q zz $f; done',
  ])('does not annotate %j', command => expectKind('silent', command))

  test.for([
    'rg -t tsx a .',
    'rg -g "[" a .',
    'rg "a\\nb" .',
    'rg -P "(" .',
    'rg -E nosuch a .',
    'egrep "(" a.txt',
    'zcat a.txt',
    'gunzip a.txt',
    'bzgrep a empty',
    'zstdgrep a empty',
    'colordiff a.txt',
    'plocate -d files.db "["',
    'ldd a.txt',
    'git stash show',
    'dpkg -c a.txt',
    'printf "a\\377" | iconv -f utf8 -t utf8',
  ])("a complaint that does not start with the program's name is a veto: %j", (failing, context) => {
    needs(context, failing.split(' ')[0])
    expectKind('silent', `cat a.txt; ${failing} 2>&1; grep zz a.txt`)
  })

  test.for([
    ['silent', 'bzgrep | grep zz'],
    ['silent', 'bzgrep -i | grep zz'],
    ['silent', 'ack | grep zzz'],
    ['silent', 'ag >/dev/null'],
    ['silent', 'ag | grep zzz'],
    ['annotation', 'rg --files . | grep zz'],
    ['annotation', 'grep --help | grep zzz'],
    ['annotation', 'grep -ezz a.txt'],
    ['annotation', 'grep --regexp=zz a.txt'],
  ])('a search without a pattern has failed, unless it needs none: %s for %j', ([kind, command], context) => {
    needs(context, command.split(' ')[0])
    expectKind(kind, command)
  })

  test.for(['zh_CN', 'de_DE', 'fr_FR'])("a diagnostic in %s is a veto, and type's answer is not", (locale, context) => {
    const env = { LC_ALL: `${locale}.UTF-8`, LANGUAGE: locale }
    if (/No such file/.test(run('cd /missing', { env }).stderr))
      unavailable(context, `the ${locale} locale is not installed`)
    for (const failing of ['cd missing', 'cat missing', 'sed s/a a.txt', 'git log nosuch --'])
      expectKind('silent', `cat a.txt; ${failing} 2>&1; grep zz a.txt`, { env })
    expectKind('annotation', 'type nosuch', { env })
  })
})

describe('in real pwsh', () => {
  test.for([
    ['annotation', 'Set-Location empty; git grep zz'],
    ['annotation', 'grep zz a.txt | Select-Object -First 5'],
    ['annotation', 'grep zz a.txt; exit $LASTEXITCODE'],
    ['silent', '$ErrorActionPreference = "SilentlyContinue"; cd missing; grep -r no-such-words'],
    ['annotation', 'grep zz a.txt 2>&1 | Out-String'],
    ['silent', 'grep zz missing'],
    ['silent', 'grep zz missing 2>$null'],
    ['silent', 'grep -s zz missing'],
    ['silent', 'cmp -s a.txt missing'],
    ['silent', 'type missing'],
    ['silent', 'grep zz missing 2>&1 | Out-Null'],
    ['silent', 'Get-Content missing -ErrorAction SilentlyContinue | grep zz'],
    ['silent', 'function grep { exit 1 }; grep alpha a.txt'],
  ])('%s: %j', ([kind, command], context) => {
    needs(context, 'pwsh')
    expectKind(kind, command, { tool: 'pwsh' })
  })
})

test.each([
  ['grep zz f', '(exit 1 = no matching lines — not an error)'],
  ['grep -cv zz f', '(exit 1 = no lines left after -v — not an error)'],
  ['grep -L zz f', '(exit 1 = every file matches, or none does — not an error)'],
  ['rg -L zz', '(exit 1 = no matching lines — not an error)'],
  ['git grep zz', '(exit 1 = no matching lines in tracked files — not an error)'],
  ['git grep zz -- src', '(exit 1 = no matching lines in tracked files, or no such path — not an error)'],
  ['git merge-base a b', "(exit 1 = no common ancestor in this clone's history — not an error)"],
  ['find . -exec grep -q zz {} +', '(exit 1 = no matching lines in at least one run — not an error)'],
  ['find . -exec grep zz {} +', '(exit 1 = no matching lines — not an error)'],
  [
    'cd d && grep -q zz f && touch x',
    "(exit 1 = no matching lines — grep's answer, not an error; steps after its && were skipped)",
  ],
  [
    'test -f a && cmp -s a b',
    "(exit 1 = condition is false or inputs differ — test's or cmp's answer, not an error; any steps after its && were skipped)",
  ],
  ['for f in a b; do grep zz $f; done', "(exit 1 = no matching lines — not an error; only the loop's last turn)"],
])('the wording for %j', (command, line) => expect(judge({ command, exitCode: 1 }).line).toBe(line))
