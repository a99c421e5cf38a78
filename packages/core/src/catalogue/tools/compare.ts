// diff, cmp and their front ends.
import type { AnswerRule } from '../../answers/rule.ts'
import type { Facts, Program } from '../../shell/programs/program.ts'
import { labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const DIFFER = { codes: [1], reason: 'inputs differ' } satisfies Partial<AnswerRule>
/** cmp reports a shorter file on stderr. Translations keep "EOF" or are vetoed. */
const CMP_EOF = /^cmp: (?:EOF on |.* 已结束|.*\bEOF\b)/
/** What the programs behind colordiff, zdiff and their like say. */
const BEHIND_DIFF = /^(?:diff|cmp|gzip|bzip2|xz|zstd|\S{0,40}zdiff): /
const DIFF_PROGRAM: Facts = {
  syntax: { valueFlags: words('-I -x -X -U -C -W --label --exclude') },
  output: { kind: 'stored' },
  searches: true,
}

export const programs: Program[] = [
  {
    names: ['diff'],
    ...DIFF_PROGRAM,
    errors: labelled(
      '-a -b -B -c -C -i -I -q -r -s -u -U -w -W -x -y --brief --color --exclude --label --strip-trailing-cr --suppress-common-lines --unified',
    ),
  },
  { names: words('sdiff colordiff wdiff'), ...DIFF_PROGRAM, errors: { ...labelled('-i'), unlabelled: BEHIND_DIFF } },
  { names: ['zdiff', 'xzdiff'], ...DIFF_PROGRAM, errors: { ...labelled('-q -u'), unlabelled: BEHIND_DIFF } },
  {
    names: ['cmp', 'zcmp'],
    ...DIFF_PROGRAM,
    syntax: { valueFlags: ['-i', '-n'] },
    output: { kind: 'facts' },
    errors: { ...labelled('-b -l'), hiddenBy: words('-s --silent --quiet'), unlabelled: BEHIND_DIFF },
  },
]

export const answers: AnswerRule[] = [
  { id: 'diff', commands: ['diff'], ...DIFFER, errors: 'distinct', source: 'diff(1)' },
  { id: 'cmp', commands: ['cmp'], ...DIFFER, errors: 'distinct', harmless: CMP_EOF, source: 'cmp(1)' },
  { id: 'sdiff', commands: ['sdiff'], ...DIFFER, errors: 'distinct', source: 'sdiff(1)' },
  { id: 'colordiff', commands: ['colordiff'], ...DIFFER, source: 'runs of colordiff 1.0' },
  { id: 'wdiff', commands: ['wdiff'], ...DIFFER, source: 'runs of wdiff 1.2' },
  { id: 'zdiff', commands: ['zdiff', 'zcmp'], ...DIFFER, source: 'zdiff(1)' },
  { id: 'xzdiff', commands: ['xzdiff'], ...DIFFER, source: 'xzdiff(1)' },
]

export const examples: Examples = {
  answers: {
    diff: { answer: 'diff -u a.txt b.txt', error: 'diff a.txt missing' },
    cmp: { answer: 'head -n 1 a.txt | cmp - a.txt', error: 'cmp -s a.txt missing' },
    sdiff: { answer: 'sdiff a.txt b.txt', error: 'sdiff a.txt missing' },
    colordiff: { answer: 'colordiff a.txt b.txt', error: 'colordiff a.txt missing' },
    wdiff: { answer: 'wdiff a.txt b.txt', error: 'wdiff a.txt missing' },
    zdiff: { answer: 'gzip -k a.txt b.txt && zdiff a.txt.gz b.txt.gz', error: 'zdiff a.txt missing.gz' },
    xzdiff: { answer: 'xz -k a.txt b.txt && xzdiff a.txt.xz b.txt.xz', error: 'xzdiff a.txt missing.xz' },
  },
  programs: {
    'diff,sdiff,colordiff,wdiff,zdiff,xzdiff,cmp,zcmp': { fails: ['@ a.txt missing'] },
  },
}
