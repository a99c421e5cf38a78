// Programs that list, find and change files.
import type { AnswerRule } from '../answers/rule.ts'
import type { Program } from '../shell/program.ts'
import { hasOperand } from './common.ts'
import type { Examples } from './common.ts'

const LOOKUP = { printsNothing: true, when: hasOperand } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  {
    names: ['ls', 'stat', 'du', 'df', 'realpath', 'basename', 'dirname', 'mount'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['md5sum', 'sha1sum', 'sha256sum'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^--status/ },
  },
  { names: ['tree', 'file', 'readlink', 'findmnt', 'mountpoint'], output: { kind: 'facts' } },
  {
    names: ['find'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-(?:exec|ok)/ },
    wraps: { start: { after: ['-exec', '-execdir'] }, ownFailure: 'distinct-code', collapsesTo: 1, feeds: true },
  },
  {
    names: ['fd', 'fdfind'],
    syntax: { valueFlags: ['-e', '-t', '-d', '-E'] },
    output: { kind: 'facts' },
    errors: { shown: 'unlabelled', silentWith: /^-[xXq]|^--(?:exec|quiet|has-results)/ },
  },
  { names: ['locate', 'plocate'], output: { kind: 'facts' }, errors: { unlabelled: /^Pattern '/ } },
  {
    names: ['cp', 'mv'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled', silentWith: /^-[a-zA-Z]*[in]|^--(?:no-clobber|interactive|update)/ },
  },
  { names: ['ln', 'touch'], output: { kind: 'progress', none: true }, errors: { shown: 'labelled' } },
  {
    names: ['chmod', 'chown'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled', hiddenBy: ['-f', '--silent', '--quiet'] },
  },
  {
    names: ['mkdir', 'rm', 'rmdir'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled' },
    mayHaveNothingToDo: true,
  },
  { names: ['mktemp'], output: { kind: 'progress' }, errors: { shown: 'labelled' } },
]

export const answers: AnswerRule[] = [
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
    reason: 'no files found',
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
    source: 'runs of findmnt 2.38; errors also exit 1',
  },
]

export const examples: Examples = {
  answers: {
    fd: { answer: 'fdfind -q zz', error: 'fdfind -q zz missing' },
    locate: { answer: 'plocate -d files.db zzzz', error: 'plocate -d missing.db zzzz' },
    mountpoint: { answer: 'mountpoint empty', error: 'mountpoint missing' },
    findmnt: { answer: 'findmnt empty', error: 'findmnt --nosuch' },
  },
}
