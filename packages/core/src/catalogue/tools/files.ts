// Programs that list, find and change files.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import type { Output, Program } from '../../shell/programs/program.ts'
import { hasAtMost, hasOperand, labelled, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const LOOKUP = { printsNothing: true, when: hasOperand } satisfies Partial<AnswerRule>
const FACTS: Output = { kind: 'facts' }
const MUTE: Output = { kind: 'progress', none: true }
const FIND_TESTS = words(
  '-name -iname -path -ipath -regex -type -maxdepth -mindepth -mtime -mmin -newer -size -perm -printf',
)

export const programs: Program[] = [
  { names: ['ls'], output: FACTS, errors: labelled('-# -a -A -d -F -h -i -l -L -n -p -r -R -s -S -t --color') },
  { names: ['stat'], syntax: { valueFlags: ['-c', '--format'] }, output: FACTS, errors: labelled('-c -f -L --format') },
  {
    names: ['du'],
    syntax: { valueFlags: ['-d', '--max-depth'] },
    output: FACTS,
    errors: labelled('-a -c -d -h -k -m -s --max-depth'),
  },
  { names: ['df'], output: FACTS, errors: labelled('-h -i -k -P -T') },
  { names: words('realpath basename dirname'), output: { kind: 'facts', neverEmpty: true }, errors: labelled() },
  { names: words('md5sum sha1sum sha256sum'), output: FACTS, errors: labelled('-c') },
  { names: ['mount'], output: FACTS, errors: labelled() },
  // tree and file report a missing file on stdout, which a pipe hides.
  { names: words('tree file'), output: FACTS },
  { names: ['readlink'], output: FACTS },
  {
    names: ['find'],
    syntax: { style: 'words', valueFlags: FIND_TESTS },
    output: FACTS,
    errors: labelled(
      `${FIND_TESTS.join(' ')} -a -and -o -or -not -print -print0 -prune -quit -empty -executable -ls -L -xdev`,
    ),
    wraps: {
      start: { after: ['-exec', '-execdir'] },
      ownFailure: 'visible',
      collapsesTo: 1,
      feeds: true,
      dropsStatus: true,
    },
  },
  {
    names: ['fd', 'fdfind'],
    syntax: { valueFlags: words('-e -t -d -E') },
    output: FACTS,
    errors: unlabelled('-d -e -E -g -H -I -t'),
    variant: {
      flags: words('-q --quiet --has-results'),
      output: FACTS,
      errors: unlabelled('-q --quiet --has-results -e -H -t'),
    },
  },
  {
    names: ['locate', 'plocate'],
    syntax: { valueFlags: ['-d'] },
    output: FACTS,
    errors: { provenFlags: words('-b -c -d -i'), unlabelled: /^Pattern '/ },
  },
  {
    names: ['findmnt'],
    syntax: { valueFlags: words('-t -T') },
    output: FACTS,
    errors: { provenFlags: words('-n -t') },
  },
  { names: ['mountpoint'], output: FACTS, errors: { provenFlags: [], hiddenBy: ['-q'] } },
  { names: ['cp'], output: MUTE, errors: labelled('-a -f -L -p -r -R -v') },
  { names: ['mv'], output: MUTE, errors: labelled('-f -v') },
  { names: ['ln'], output: MUTE, errors: labelled('-f -n -s') },
  { names: ['touch'], output: MUTE, errors: labelled() },
  { names: ['chmod', 'chown'], output: MUTE, errors: labelled('-R') },
  {
    names: ['mkdir'],
    output: MUTE,
    errors: labelled(),
    mayHaveNothingToDo: true,
    variant: { flags: ['-p'], output: MUTE, errors: labelled('-p') },
  },
  { names: ['rm'], output: MUTE, errors: labelled('-f -r -R'), mayHaveNothingToDo: true },
  { names: ['rmdir'], output: MUTE, errors: labelled(), mayHaveNothingToDo: true },
  { names: ['mktemp'], output: { kind: 'progress', neverEmpty: true }, errors: labelled('-d') },
]

export const answers: ListedAnswer[] = [
  {
    id: 'fd',
    commands: ['fd', 'fdfind'],
    flags: ['-q', '--quiet', '--has-results'],
    codes: [1],
    reason: 'no files found',
    printsNothing: true,
    source: 'fd --help, --quiet',
  },
  {
    id: 'locate',
    commands: ['locate', 'plocate'],
    ...LOOKUP,
    codes: [1],
    reason: 'no match in its database',
    printsWith: ['-c', '--count'],
    source: 'runs of plocate 1.1; a missing database also exits 1',
  },
  {
    id: 'mountpoint',
    commands: ['mountpoint'],
    codes: [32],
    reason: 'not a mount point',
    errors: 'distinct',
    source: 'mountpoint(1), EXIT STATUS',
  },
  {
    id: 'findmnt',
    commands: ['findmnt'],
    codes: [1],
    reason: 'no matching mount',
    printsNothing: true,
    unless: ['-x', '--verify'],
    when: hasAtMost(2),
    source: 'runs of findmnt 2.38; errors also exit 1',
  },
  // It is no link.
  { commands: ['readlink'], codes: [1] },
]

export const examples: Examples = {
  answers: {
    fd: { answer: 'fdfind -q zz', error: 'fdfind -q zz missing' },
    locate: { answer: 'plocate -d files.db zzzz', error: 'plocate -d missing.db zzzz' },
    mountpoint: { answer: 'mountpoint empty', error: 'mountpoint missing' },
    findmnt: { answer: 'findmnt empty', error: 'findmnt --nosuch' },
  },
  programs: {
    'realpath,touch': { fails: ['@ missing/file'] },
    'basename,dirname': { fails: ['@'] },
    'find': { fails: ['find missing @@', '@ missing'], values: { '-type': 'f', '-newer': 'a.txt', '-perm': '644' } },
    'fd,fdfind': { fails: ['@ zz missing'], values: { '-t': 'f' } },
    'locate,plocate': { fails: ['@ -d missing zzzz'], values: { '-d': 'missing' } },
    'findmnt': { fails: ['@ -o missing'] },
    'cp,mv': { fails: ['@ missing out'] },
    'ln': { fails: ['@ a.txt missing/link'] },
    'chmod,chown': { fails: ['@ 0 missing'] },
    'mkdir': { fails: ['@ a.txt/missing'] },
    'rm': { fails: ['@ missing', '@ empty/.'] },
    'mktemp': { fails: ['@ missing/XXXXXX'] },
  },
}
