// grep and its kin.
import type { AnswerRule } from '../answers/rule.ts'
import { hasFlag } from '../shell/flags.ts'
import type { Program } from '../shell/program.ts'
import type { Step } from '../shell/step.ts'
import { hasOperand } from './common.ts'
import type { Examples } from './common.ts'

/** Without a file or a pipe, grep searches an empty standard input, and its "none" means nothing. */
const hasInput = (step: Step): boolean =>
  step.invocation.files.length > 0 ||
  step.streams.stdin.from !== 'nothing' ||
  step.invocation.wrappers.some(wrapper => wrapper.wraps.feeds) ||
  hasFlag(step.invocation, ['-r', '-R', '--recursive', '--dereference-recursive'])
const SEARCH = {
  codes: [1],
  reason: 'no matching lines',
  printsNothing: true,
  printsWith: ['-c', '--count', '-L', '--files-without-match', '--json', '--stats', '--passthru', '--passthrough'],
  printsOnSuccess: true,
  muteWith: ['-q', '--quiet', '--silent', '-o', '--only-matching', '-L', '--files-without-match'],
  printsInput: true,
} satisfies Partial<AnswerRule>
const GREP = {
  ...SEARCH,
  when: hasInput,
  errors: 'distinct',
  harmless: /^[ef]grep: .*grep -[EF]\b/,
} satisfies Partial<AnswerRule>
const COMPRESSED = { ...SEARCH, when: hasInput } satisfies Partial<AnswerRule>
const LOOKUP = { printsNothing: true, when: hasOperand } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  {
    names: ['grep', 'egrep', 'fgrep', 'rgrep', 'pcregrep', 'pcre2grep', 'ugrep', 'ack'],
    syntax: {
      valueFlags: [
        '-e',
        '-f',
        '-m',
        '-A',
        '-B',
        '-C',
        '-d',
        '-D',
        '--regexp',
        '--file',
        '--max-count',
        '--include',
        '--exclude',
        '--exclude-dir',
        '--after-context',
        '--before-context',
        '--context',
        '--label',
      ],
      scriptFlags: ['-e', '-f', '--regexp', '--file'],
      needsScriptUnless: ['-f', '--files', '--type-list', '--help', '--version'],
    },
    output: { kind: 'stored' },
    errors: { shown: 'labelled', unlabelled: /^grep: /, hiddenBy: ['-s', '--no-messages'] },
    searches: true,
  },
  {
    names: ['zgrep', 'zegrep', 'zfgrep', 'bzgrep', 'xzgrep', 'zstdgrep'],
    syntax: {
      valueFlags: [
        '-e',
        '-f',
        '-m',
        '-A',
        '-B',
        '-C',
        '-d',
        '-D',
        '--regexp',
        '--file',
        '--max-count',
        '--include',
        '--exclude',
        '--exclude-dir',
        '--after-context',
        '--before-context',
        '--context',
        '--label',
      ],
      scriptFlags: ['-e', '-f', '--regexp', '--file'],
      needsScriptUnless: ['-f', '--files', '--type-list', '--help', '--version'],
    },
    output: { kind: 'stored' },
    errors: { shown: 'unlabelled', unlabelled: /^grep: /, hiddenBy: ['-s', '--no-messages'] },
    searches: true,
  },
  {
    names: ['ag'],
    syntax: {
      valueFlags: ['-A', '-B', '-C', '-G', '-m', '--ignore'],
      scriptFlags: ['-e', '-f', '--regexp', '--file'],
      needsScriptUnless: ['-f', '--files', '--type-list', '--help', '--version'],
    },
    output: { kind: 'stored' },
    errors: { shown: 'unlabelled', unlabelled: /^grep: /, hiddenBy: ['--silent'] },
    searches: true,
  },
  {
    names: ['rg'],
    syntax: {
      valueFlags: [
        '-e',
        '-f',
        '-g',
        '-t',
        '-T',
        '-m',
        '-A',
        '-B',
        '-C',
        '-r',
        '-E',
        '-j',
        '-M',
        '-d',
        '--regexp',
        '--file',
        '--glob',
        '--iglob',
        '--type',
        '--type-not',
        '--max-count',
        '--context',
        '--replace',
        '--max-depth',
        '--color',
        '--sort',
      ],
      scriptFlags: ['-e', '-f', '--regexp', '--file'],
      needsScriptUnless: ['-f', '--files', '--type-list', '--help', '--version'],
    },
    output: { kind: 'stored' },
    errors: {
      shown: 'labelled',
      unlabelled:
        /^(?:regex parse error|error parsing |unrecognized file type|invalid |failed to |the literal |PCRE2|grep config error|Compiled regex|No files were searched)|\(os error \d+\)/,
      hiddenBy: ['--no-messages'],
    },
    searches: true,
  },
]

export const answers: AnswerRule[] = [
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
    printsNothing: true,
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
    printsInput: true,
    source: 'look(1)',
  },
]

export const examples: Examples = {
  answers: {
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
  },
}
