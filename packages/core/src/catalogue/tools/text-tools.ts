// Programs that display and filter text.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Errors, Kept, Output, Program, Syntax, Use } from '../../shell/programs/program.ts'
import { closesPipe, countOf, labelled, scriptsAvoid, words } from '../common.ts'
import type { Examples } from '../examples.ts'
import type { CodeMeanings } from '../../failures/rule.ts'

const EXIT_STATUS = {
  flags: ['-e', '--exit-status'],
  codes: [1],
  reason: 'the last result is false or null',
  printsInput: true,
} satisfies Partial<AnswerRule>
const STORED: Output = { kind: 'stored' }
const COUNTS: Syntax = { valueFlags: words('-n -c --lines --bytes') }
/** awk can exit with any code, run a command, or read a file without a complaint. */
const AWK_UNSAFE = /exit *[^\s;}]|system|getline|[^|]\|&? *["\w$]+ *(?:$|[;}])|\| *"|@(?:load|include)/
const JQ_MAY_YIELD_NOTHING = /select|empty|\[\]|\?|\.\.|\$|try|inputs|values|scan|match|capture|first|limit|range/
const JQ_ERRORS: Errors = {
  ...labelled('-c -C -j -M -r -R -s -S --arg --argjson --raw-output --slurp --compact-output'),
  provenIf: scriptsAvoid(/halt|\b(?:import|include)\b/),
}

const SED_PART = String.raw`(?:(?!\1)[^\\\n]|\\.)*\1`
/** A substitution or a transliteration, with none of the flags that run a command or write a file. */
const SED_EDIT = String.raw`[sy]([/|#,@!:_~%])${SED_PART}${SED_PART}[gIip\d]*`
const SED_ADDRESS = String.raw`/(?:[^\\/\n]|\\.)*/I?`
const SED_TEXT = new RegExp(`${SED_ADDRESS}|${SED_EDIT}`, 'g')

/** The script only selects, edits and prints lines. Other commands can exit with a code, or run a program. */
function isPlainSed(use: Use): boolean {
  return (
    scriptsAvoid(/q\s*\d|^[^]{1000}/)(use) &&
    use.scripts.every(script => /^[\d\s,$+~!;{}=pdnNPDgGhHxq]*$/.test(script.replace(SED_TEXT, '')))
  )
}

const unchanged = ({ flags }: Use): Kept | undefined => (flags.size === 0 ? 'all' : undefined)

function counted(use: Use, kept: (count: number) => Kept): Kept | undefined {
  const count = countOf(use, ['-#', '-n', '--lines'], 10)
  return Number.isNaN(count) || hasFlag(use, ['-c', '--bytes', '-f', '-F']) ? undefined : kept(count)
}

export const programs: Program[] = [
  {
    names: ['cat'],
    output: { kind: 'stored', verbatim: true, keeps: unchanged },
    errors: labelled('-A -b -e -E -n -s -t -T -v'),
  },
  {
    names: ['tee'],
    output: { kind: 'stored', verbatim: true, copiedTo: 'operands', keeps: () => 'all' },
    errors: labelled('-a'),
  },
  { names: words('tac rev expand'), output: STORED, errors: labelled() },
  { names: ['strings'], syntax: { valueFlags: ['-n'] }, output: STORED, errors: labelled('-a -n') },
  { names: ['base64'], syntax: { valueFlags: ['-w'] }, output: STORED, errors: labelled('-d --decode -w') },
  { names: ['fmt', 'fold'], syntax: { valueFlags: ['-w'] }, output: STORED, errors: labelled('-s -w') },
  { names: ['comm'], output: STORED, errors: labelled('-#') },
  { names: ['join'], syntax: { valueFlags: ['-t'] }, output: STORED, errors: labelled('-t') },
  { names: ['iconv'], syntax: { valueFlags: ['-f', '-t'] }, output: STORED, errors: labelled('-f -t') },
  { names: words('more less bat batcat yq dd'), output: STORED },
  {
    names: ['head'],
    syntax: COUNTS,
    output: { kind: 'stored', keeps: use => counted(use, first => ({ first })), stopsReading: () => true },
    errors: labelled('-# -c -n -q -v --bytes --lines'),
  },
  {
    names: ['tail'],
    syntax: COUNTS,
    output: { kind: 'stored', keeps: use => counted(use, last => ({ last })) },
    errors: labelled('-# -c -n -q -v --bytes --lines'),
  },
  { names: ['cut'], syntax: { valueFlags: words('-d -f -c -b') }, output: STORED, errors: labelled('-b -c -d -f -s') },
  { names: ['paste'], syntax: { valueFlags: ['-d'] }, output: STORED, errors: labelled('-d -s') },
  {
    names: ['sort'],
    syntax: { valueFlags: words('-k -t -o -S -T') },
    output: STORED,
    errors: labelled('-b -c -f -g -h -k -n -r -s -t -u -V -z'),
    variant: {
      flags: ['-c', '-C', '--check'],
      output: STORED,
      errors: { provenFlags: words('-c -C --check -n -r -u') },
    },
  },
  { names: ['uniq'], syntax: { valueFlags: words('-f -s -w') }, output: STORED, errors: labelled('-c -d -f -i -u -w') },
  { names: ['nl'], syntax: { valueFlags: words('-b -s -w') }, output: STORED, errors: labelled('-b -w') },
  { names: ['column'], syntax: { valueFlags: ['-s'] }, output: STORED, errors: labelled('-s -t') },
  { names: ['tr'], output: { kind: 'progress', passesInput: true }, errors: labelled('-c -d -s') },
  {
    names: ['sed'],
    syntax: { valueFlags: words('-e -f --expression'), scriptFlags: words('-e -f --expression') },
    output: {
      kind: 'stored',
      noneWith: ['-i'],
      stopsReading: ({ scripts }) => scripts.some(script => /[qQ]\s{0,4}(?:$|[;}])/.test(script)),
    },
    errors: { ...labelled('-e -E -i -n -r -u -z --expression'), provenIf: isPlainSed },
  },
  {
    names: words('awk gawk mawk'),
    syntax: { valueFlags: words('-F -v -f'), scriptFlags: ['-f'] },
    output: { kind: 'stored', stopsReading: ({ scripts }) => scripts.some(script => script.includes('exit')) },
    errors: { ...labelled('-F -v'), provenIf: scriptsAvoid(AWK_UNSAFE) },
  },
  {
    names: ['jq'],
    syntax: {
      valueFlags: words('-f --from-file -L --indent --arg:2 --argjson:2 --slurpfile:2 --rawfile:2'),
      scriptFlags: ['-f', '--from-file'],
    },
    output: { kind: 'stored', emptyIsAnswer: true },
    errors: JQ_ERRORS,
    variant: {
      flags: ['-e', '--exit-status'],
      syntax: { scriptFlags: ['-f', '--from-file'] },
      output: STORED,
      errors: { ...JQ_ERRORS, provenFlags: words('-e --exit-status -c -r -R -s --arg') },
    },
  },
  { names: ['wc'], output: { kind: 'facts', neverEmpty: true }, errors: labelled('-c -l -m -w -L') },
  { names: ['seq', 'yes'], output: { kind: 'facts' }, errors: labelled() },
  {
    names: ['xxd'],
    syntax: { valueFlags: words('-c -l -s') },
    output: { kind: 'facts' },
    errors: labelled('-c -l -p -s'),
  },
  { names: ['od'], output: { kind: 'facts' }, errors: labelled('-c -x') },
  { names: ['hexdump'], output: { kind: 'facts' }, errors: labelled('-C') },
  {
    names: ['expr'],
    syntax: { style: 'none' },
    output: { kind: 'facts' },
    errors: { provenFlags: [] },
  },
]

export const answers: ListedAnswer[] = [
  {
    id: 'sort-check',
    commands: ['sort'],
    flags: ['-c', '-C', '--check'],
    codes: [1],
    reason: 'input is not sorted',
    errors: 'distinct',
    printsNothing: true,
    harmless: /^sort: .*:\d+: disorder: /,
    source: 'the coreutils manual, "sort invocation"',
  },
  {
    id: 'expr',
    commands: ['expr'],
    codes: [1],
    reason: 'the result is null or 0',
    errors: 'distinct',
    source: 'expr(1)',
  },
  {
    id: 'jq',
    commands: ['jq'],
    ...EXIT_STATUS,
    source: 'jq(1), --exit-status; an error in any record but the last also exits 1',
  },
  {
    id: 'head-closed-pipe',
    commands: ['head'],
    codes: [141],
    reason: 'head had enough lines and closed the pipe',
    when: closesPipe,
    printsInput: true,
    source: 'bash(1), Pipelines',
  },
  // There was no result. Debian's jq 1.6 also exits 4 on a parse error, and a plain path always has a result.
  {
    commands: ['jq'],
    flags: ['-e', '--exit-status'],
    codes: [4],
    when: ({ invocation }) => invocation.scripts.some(script => JQ_MAY_YIELD_NOTHING.test(script)),
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['jq'],
    codes: {
      2: 'bad usage or unreadable input',
      3: 'the filter did not compile',
      4: 'no result, or invalid JSON',
      5: 'an error in the filter or its input',
    },
    source: 'jq(1), --exit-status; which of 2, 4 and 5 a parse error gives depends on the build',
  },
]

export const examples: Examples = {
  meanings: {
    jq: { 2: 'jq . missing', 3: 'jq "(" config.json', 4: 'jq -e empty config.json', 5: 'jq ".debug / 2" config.json' },
  },
  answers: {
    'sort-check': { answer: 'sort -c b.txt', error: 'sort -c missing' },
    'expr': { answer: 'expr 1 = 2', error: 'expr 1 / 0' },
    'jq': { answer: 'jq -er .debug config.json', error: 'jq -e \'"" | halt_error(1)\' config.json' },
    'head-closed-pipe': {
      answer: 'set -o pipefail; seq 200000 | head -n 2',
      error: 'set -o pipefail; seq 200000 | head -n 2 && touch done',
    },
  },
  programs: {
    'tee': { fails: ['@ missing/out'] },
    'comm,join': { fails: ['@ a.txt missing'] },
    'iconv': { values: { '-f': 'utf8', '-t': 'utf8' } },
    'cut': { fails: ['@ -f1 missing', '@ missing'] },
    'nl': { values: { '-b': 'a' } },
    'tr': { fails: ['@ a b <empty', '@ a <empty'] },
    'sed': { fails: ['@ p missing', '@ missing'], values: { '-e': 'p', '--expression': 'p' } },
    'awk,gawk,mawk': { fails: ['@ 1 missing'], values: { '-v': 'a=1' } },
    'jq': { fails: ['@ . missing', '@ . a.txt'], values: { '--arg': 'a 1', '--argjson': 'a 1' } },
    'yes': { fails: ['@ >/dev/full'] },
    'expr': { fails: ['@ missing + 1'] },
  },
}
