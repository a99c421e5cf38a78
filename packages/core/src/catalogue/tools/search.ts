// grep and its kin.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Errors, Facts, Program } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import { closesPipe, hasOperand, labelled, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

/** Without a file or a pipe, grep searches an empty standard input, and its "none" means nothing. */
const hasInput = (step: Step): boolean =>
  step.invocation.files.length > 0 ||
  step.streams.stdin.from !== 'nothing' ||
  step.invocation.wrappers.some(wrapper => wrapper.wraps.feeds) ||
  hasFlag(step.invocation, ['-r', '-R', '--recursive', '--dereference-recursive'])
/** What exit 1 means for a search. */
export function nothingSelected({ invocation }: Step): string {
  // With `-L`, GNU grep exits 1 if no file has a match. ripgrep, git and GNU grep 3.2 to 3.4 do if every file has one.
  const listsOthers =
    invocation.flags.has('--files-without-match') || (invocation.flags.has('-L') && invocation.name !== 'rg')
  if (listsOthers) return 'every file matches, or none does'
  return hasFlag(invocation, ['-v', '--invert-match']) ? 'no lines left after -v' : 'no matching lines'
}
/** How the flags that most searches share change what they print. */
export const SEARCH_OUTPUT: Partial<AnswerRule> = {
  printsNothing: true,
  printsOnSuccess: true,
  muteWith: words('-q --quiet --silent -o --only-matching -L --files-without-match'),
  quietWith: words('-q --quiet'),
  printsInput: true,
  rewrittenBy: words('-c -l -n --line-number'),
  widenedBy: words('-v --invert-match -f --file -A -B -C -# --after-context --before-context --context -z --passthru'),
}
const SEARCH = {
  ...SEARCH_OUTPUT,
  codes: [1],
  reason: 'no matching lines',
  reasonFor: nothingSelected,
  printsWith: ['-c', '--count', '-L', '--files-without-match', '--json', '--stats', '--passthru', '--passthrough'],
} satisfies Partial<AnswerRule>
const GREP = {
  ...SEARCH,
  when: hasInput,
  errors: 'distinct',
  harmless: /^[ef]grep: .*grep -[EF]\b/,
} satisfies Partial<AnswerRule>
const COMPRESSED = { ...SEARCH, when: hasInput } satisfies Partial<AnswerRule>
const LOOKUP = { printsNothing: true, when: hasOperand } satisfies Partial<AnswerRule>
const GREP_ERRORS: Errors = {
  ...labelled(`-# -a -A -b -B -c -C -e -E -f -F -h -H -i -I -l -L -m -n -o -P -q -r -R -v -w -x -z -Z --after-context
    --before-context --color --context --count --exclude --exclude-dir --extended-regexp --files-with-matches
    --fixed-strings --ignore-case --include --invert-match --line-buffered --line-number --max-count --only-matching
    --quiet --recursive --regexp --word-regexp`),
  hiddenBy: ['-s', '--no-messages'],
  unlabelled: /^grep: /,
}
const STOPS_AT_A_MATCH = words('-q --quiet -m --max-count -l')
const GREP_PROGRAM: Facts = {
  syntax: {
    valueFlags:
      words(`-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude --exclude-dir --after-context
    --before-context --context --label`),
    scriptFlags: words('-e -f --regexp --file'),
    needsScriptUnless: words('-f --files --type-list --help --version'),
  },
  output: { kind: 'stored', stopsReading: use => hasFlag(use, STOPS_AT_A_MATCH) },
  errors: GREP_ERRORS,
  searches: true,
}

export const programs: Program[] = [
  {
    names: words('grep egrep fgrep'),
    ...GREP_PROGRAM,
    // Apple's grep skips an operand that does not exist, without a word, if a file filter rules its name out.
    on: {
      darwin: {
        errors: {
          ...GREP_ERRORS,
          provenIf: use => !hasFlag(use, ['--include', '--exclude']) || use.files.every(file => /^\.\/?$/.test(file)),
        },
      },
    },
  },
  {
    names: words('pcregrep pcre2grep'),
    ...GREP_PROGRAM,
    errors: { ...labelled('-c -e -F -i -l -n -o -q -r -v -w -A -B -C -H -M'), hiddenBy: ['-s'] },
  },
  { names: ['ugrep'], ...GREP_PROGRAM, errors: labelled('-c -e -E -F -i -l -n -o -r -v -w -A -B -C') },
  { names: ['ack'], ...GREP_PROGRAM, errors: labelled('-c -i -l -v -w -A -B -C') },
  {
    names: words('zgrep zegrep zfgrep xzgrep zstdgrep'),
    ...GREP_PROGRAM,
    errors: unlabelled('-c -e -h -H -i -l -n -v -w'),
  },
  { names: ['bzgrep', 'rgrep'], ...GREP_PROGRAM, errors: { shown: 'unlabelled' } },
  {
    names: ['ag'],
    ...GREP_PROGRAM,
    syntax: { ...GREP_PROGRAM.syntax, valueFlags: words('-A -B -C -G -m --ignore') },
    errors: unlabelled('-c -i -l -Q -s -v -w -A -B -C -G'),
  },
  {
    names: ['rg'],
    ...GREP_PROGRAM,
    syntax: {
      ...GREP_PROGRAM.syntax,
      valueFlags:
        words(`-e -f -g -t -T -m -A -B -C -r -E -j -M -d --regexp --file --glob --iglob --type --type-not --max-count
    --context --replace --max-depth --color --sort --max-columns`),
    },
    errors: {
      ...labelled(`-a -A -B -c -C -e -F -g -H -i -I -l -L -m -M -n -N -o -P -q -r -s -S -t -T -u -U -v -w -x --color --context
    --count --files --files-with-matches --files-without-match --fixed-strings --follow --glob --heading --hidden --iglob
    --ignore-case --json --line-number --max-columns --max-count --max-depth --multiline --no-filename --no-heading
    --no-ignore --only-matching --pcre2 --quiet --regexp --smart-case --sort --type --type-not --vimgrep
    --with-filename --word-regexp`),
      hiddenBy: ['--no-messages'],
      // ripgrep 13 labels no error.
      unlabelled:
        /^(?:regex parse error|error parsing |unrecognized file type|invalid |failed to |the literal |PCRE2|grep config error|Compiled regex|No files were searched)|\(os error \d+\)/,
    },
  },
  { names: ['look'], output: { kind: 'stored' }, errors: labelled('-f') },
]

export const answers: ListedAnswer[] = [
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
  {
    id: 'grep-closed-pipe',
    commands: ['grep'],
    flags: ['-q', '--quiet'],
    codes: [141],
    reason: 'grep found a match and closed the pipe',
    when: closesPipe,
    source: 'bash(1), Pipelines',
  },
  // bzgrep also exits 1 in silence on a damaged archive.
  { commands: ['bzgrep', 'rgrep'], codes: [1] },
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
    'xzgrep': { answer: 'xz -k a.txt && xzgrep zz a.txt.xz', error: 'xzgrep zz missing.xz' },
    'zstdgrep': { answer: 'zstd -q a.txt && zstdgrep zz a.txt.zst', error: 'zstdgrep zz missing.zst' },
    'look': { answer: 'look zz a.txt', error: 'look zz missing' },
    'grep-closed-pipe': {
      answer: 'set -o pipefail; seq 200000 | grep -q 1',
      error: 'set -eo pipefail; seq 200000 | grep -q 1; touch done',
    },
  },
  programs: {
    'grep,egrep,fgrep,pcregrep,pcre2grep,ugrep,ack,ag,look,zgrep,zegrep,zfgrep,xzgrep,zstdgrep': {
      fails: ['@ zz missing'],
      values: { '-f': 'a.txt', '--color': '', '--binary-files': 'text', '-d': 'skip' },
    },
    'rg': {
      fails: ['@ zz missing'],
      values: {
        '-g': '"*"',
        '--glob': '"*"',
        '--iglob': '"*"',
        '-t': 'js',
        '-T': 'js',
        '--type': 'js',
        '--type-not': 'js',
        '--color': 'never',
        '--sort': 'path',
      },
    },
  },
}
