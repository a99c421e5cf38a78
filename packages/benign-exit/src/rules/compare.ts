import type { Query, QueryExamples } from 'dsh-exit-core'

const DIFFER = { codes: [1], reason: 'inputs differ' } satisfies Partial<Query>
/** cmp reports a shorter file on stderr. Translations keep "EOF" or are vetoed. */
const CMP_EOF = /^cmp: (?:EOF on |.* 已结束|.*\bEOF\b)/

// `comm` is not here: it exits 0 when its inputs differ, and 1 on an error.
export const rules: Query[] = [
  { id: 'diff', commands: ['diff'], ...DIFFER, errors: 'distinct', source: 'diff(1)' },
  { id: 'cmp', commands: ['cmp'], ...DIFFER, errors: 'distinct', harmless: CMP_EOF, source: 'cmp(1)' },
  { id: 'sdiff', commands: ['sdiff'], ...DIFFER, errors: 'distinct', source: 'sdiff(1)' },
  { id: 'colordiff', commands: ['colordiff'], ...DIFFER, source: 'runs of colordiff 1.0' },
  { id: 'wdiff', commands: ['wdiff'], ...DIFFER, source: 'runs of wdiff 1.2' },
  { id: 'zdiff', commands: ['zdiff', 'zcmp'], ...DIFFER, source: 'zdiff(1)' },
  { id: 'xzdiff', commands: ['xzdiff'], ...DIFFER, source: 'xzdiff(1)' },
  {
    id: 'sort-check',
    commands: ['sort'],
    flags: ['-c', '-C', '--check'],
    codes: [1],
    reason: 'input is not sorted',
    errors: 'distinct',
    silent: true,
    harmless: /^sort: .*:\d+: disorder: /,
    source: 'the coreutils manual, "sort invocation"',
  },
]

export const examples: QueryExamples = {
  'diff': { answer: 'diff -u a.txt b.txt', error: 'diff a.txt missing' },
  'cmp': { answer: 'head -n 1 a.txt | cmp - a.txt', error: 'cmp -s a.txt missing' },
  'sdiff': { answer: 'sdiff a.txt b.txt', error: 'sdiff a.txt missing' },
  'colordiff': { answer: 'colordiff a.txt b.txt', error: 'colordiff a.txt missing' },
  'wdiff': { answer: 'wdiff a.txt b.txt', error: 'wdiff a.txt missing' },
  'zdiff': { answer: 'gzip -k a.txt b.txt && zdiff a.txt.gz b.txt.gz', error: 'zdiff a.txt missing.gz' },
  'xzdiff': { answer: 'xz -k a.txt b.txt && xzdiff a.txt.xz b.txt.xz', error: 'xzdiff a.txt missing.xz' },
  'sort-check': { answer: 'sort -c b.txt', error: 'sort -c missing' },
}
