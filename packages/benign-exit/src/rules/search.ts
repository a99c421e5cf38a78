import { hasFlag, hasOperand } from 'dsh-exit-core'
import type { Query, QueryExamples, Step } from 'dsh-exit-core'

/** Without a file or a pipe, grep searches an empty standard input, and its "none" means nothing. */
const hasInput = (step: Step): boolean =>
  step.files.length > 0 ||
  step.stdin.from !== 'nothing' ||
  step.wrappers.some(wrapper => wrapper.feeds) ||
  hasFlag(step, ['-r', '-R', '--recursive', '--dereference-recursive'])

const SEARCH = {
  codes: [1],
  reason: 'no matching lines',
  silent: true,
  printsWith: ['-c', '--count', '-L', '--files-without-match', '--json', '--stats', '--passthru', '--passthrough'],
  confirms: true,
  muteWith: ['-q', '--quiet', '--silent', '-o', '--only-matching', '-L', '--files-without-match'],
  echoes: true,
} satisfies Partial<Query>
const GREP = {
  ...SEARCH,
  when: hasInput,
  errors: 'distinct',
  harmless: /^[ef]grep: .*grep -[EF]\b/,
} satisfies Partial<Query>
const COMPRESSED = { ...SEARCH, when: hasInput } satisfies Partial<Query>
const LOOKUP = { silent: true, when: hasOperand } satisfies Partial<Query>

export const rules: Query[] = [
  { id: 'grep', commands: ['grep'], ...GREP, source: 'grep(1), EXIT STATUS' },
  { id: 'egrep', commands: ['egrep'], ...GREP, source: 'grep(1), EXIT STATUS' },
  { id: 'fgrep', commands: ['fgrep'], ...GREP, source: 'grep(1), EXIT STATUS' },
  {
    id: 'rg-files',
    commands: ['rg'],
    flags: ['--files'],
    codes: [1],
    reason: 'no files found',
    errors: 'distinct',
    silent: true,
    source: 'rg(1), EXIT STATUS',
  },
  { id: 'rg', commands: ['rg'], ...SEARCH, unless: ['--files'], errors: 'distinct', source: 'rg(1), EXIT STATUS' },
  { id: 'ack', commands: ['ack'], ...SEARCH, source: 'ack(1), "Shell and Return Code"; a missing path also exits 1' },
  { id: 'ag', commands: ['ag'], ...SEARCH, source: 'runs of ag 2.2; a missing path also exits 1' },
  { id: 'ugrep', commands: ['ugrep'], ...SEARCH, source: 'ugrep(1), EXIT STATUS; a missing path also exits 1' },
  { id: 'pcre2grep', commands: ['pcre2grep', 'pcregrep'], ...GREP, source: 'pcre2grep(1), DIAGNOSTICS' },
  { id: 'zgrep', commands: ['zgrep', 'zegrep', 'zfgrep'], ...COMPRESSED, source: 'zgrep(1), EXIT STATUS' },
  { id: 'bzgrep', commands: ['bzgrep'], ...COMPRESSED, source: 'runs of bzgrep 1.0.8' },
  { id: 'xzgrep', commands: ['xzgrep'], ...COMPRESSED, source: 'xzgrep(1), EXIT STATUS' },
  { id: 'zstdgrep', commands: ['zstdgrep'], ...COMPRESSED, source: 'zstdgrep(1), EXIT STATUS' },
  {
    id: 'look',
    commands: ['look'],
    ...LOOKUP,
    codes: [1],
    reason: 'no line starts with that',
    echoes: true,
    source: 'look(1)',
  },
  {
    id: 'fd',
    commands: ['fd', 'fdfind'],
    flags: ['-q', '--quiet', '--has-results'],
    codes: [1],
    reason: 'no files found',
    silent: true,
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
]

export const examples: QueryExamples = {
  'grep': { answer: 'grep zz a.txt', error: 'grep zz missing' },
  'egrep': { answer: 'egrep "y|z" a.txt', error: 'egrep "(" a.txt' },
  'fgrep': { answer: 'fgrep "a[0]" a.txt', error: 'fgrep zz missing' },
  'rg-files': { answer: 'rg --files empty', error: 'rg --files missing' },
  'rg': { answer: 'rg -n zz .', error: 'rg "(" .' },
  'ack': { answer: 'ack zz a.txt', error: 'ack zz missing' },
  'ag': { answer: 'ag zz a.txt', error: 'ag zz missing' },
  'ugrep': { answer: 'ugrep zz a.txt', error: 'ugrep zz missing' },
  'pcre2grep': { answer: 'pcre2grep zz a.txt', error: 'pcre2grep zz missing' },
  'zgrep': { answer: 'gzip -k a.txt && zgrep zz a.txt.gz', error: 'zgrep zz missing.gz' },
  'bzgrep': { answer: 'bzip2 -k a.txt && bzgrep zz a.txt.bz2', error: 'bzgrep zz missing.bz2' },
  'xzgrep': { answer: 'xz -k a.txt && xzgrep zz a.txt.xz', error: 'xzgrep zz missing.xz' },
  'zstdgrep': { answer: 'zstd -q a.txt && zstdgrep zz a.txt.zst', error: 'zstdgrep zz missing.zst' },
  'look': { answer: 'look zz a.txt', error: 'look zz missing' },
  'fd': { answer: 'fdfind -q zz', error: 'fdfind -q zz missing' },
  'locate': { answer: 'plocate -d files.db zzzz', error: 'plocate -d missing.db zzzz' },
}
