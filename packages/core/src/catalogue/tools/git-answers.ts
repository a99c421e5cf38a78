// The questions that git answers with an exit code.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Step } from '../../shell/step.ts'
import { hasAtMost, hasOperand, isGiven } from '../common.ts'
import type { Examples } from '../examples.ts'
import { nothingSelected, SEARCH_OUTPUT } from './search.ts'

/** git's own errors exit 128 or 129. */
const NONE = { codes: [1], errors: 'distinct', printsNothing: true } satisfies Partial<AnswerRule>
const LINE_ENDINGS =
  /^warning: (?:in the working copy of .*, )?(?:CR)?LF will be replaced by |^The file will have its original line endings/
// `--check` finds whitespace problems, which are not benign.
const DIFF = {
  flags: ['--exit-code', '--quiet'],
  unless: ['--check'],
  codes: [1],
  reason: 'differences exist',
  harmless: LINE_ENDINGS,
} satisfies Partial<AnswerRule>
/** With `--no-index`, or with two paths outside a repository, a missing file also exits 1. */
function mayCompareFiles({ invocation: { flags, operands, args, wrappers } }: Step): boolean {
  const mayExpand = args.some(word => !word.literal || /[*?[{]/.test(word.value)) || wrappers.length > 0
  return flags.has('--no-index') || operands.length > 1 || mayExpand
}
/** `git grep x -- wrong/path` exits 1 like any other search, and says nothing. */
function nothingFound(step: Step): string {
  const { invocation } = step
  const scope = hasFlag(invocation, ['--no-index', '--untracked']) ? '' : ' in tracked files'
  const hasPaths = invocation.flags.has('--') && invocation.files.length > 0
  return `${nothingSelected(step)}${scope}${hasPaths ? ', or no such path' : ''}`
}
/** `a..b`, `a^@`, `a^!` and `a^-` stand for several. */
const namesOneRevision = (step: Step): boolean =>
  hasOperand(step) && hasAtMost(1)(step) && !isGiven(/\.\.|\^[@!-]/)(step)
/** `git show-ref --verify main` is an error that `-q` hides: it takes only a whole name. */
const givesWholeRefs = ({ invocation: { flags, operands } }: Step): boolean =>
  !flags.has('--verify') || operands.every(operand => /^refs\/|HEAD$/.test(operand))
/** A second operand is a pattern for the value. */
function nothingSet({ invocation: { operands } }: Step): string | undefined {
  const given = operands[0] === 'get' ? operands.slice(1) : operands
  return given.length > 1 ? 'key not found, or no value matches' : undefined
}
const CONFIG_WRITES = [
  '--add',
  '--unset',
  '--unset-all',
  '--replace-all',
  '--rename-section',
  '--remove-section',
  '-e',
  '--edit',
]
const readsConfig = (step: Step): boolean =>
  hasFlag(step.invocation, ['--get', '--get-all', '--get-regexp', '--get-urlmatch']) ||
  step.invocation.operands[0] === 'get' ||
  (step.invocation.operands.length === 1 && step.invocation.operands[0]!.includes('.'))

export const answers: ListedAnswer[] = [
  {
    id: 'git-grep',
    commands: ['git grep'],
    codes: [1],
    ...SEARCH_OUTPUT,
    reason: 'no matching lines in tracked files',
    reasonFor: nothingFound,
    printsWith: ['-L', '--files-without-match'],
    source: 'runs of git 2.39; a missing object also exits 1',
  },
  {
    id: 'git-diff',
    commands: ['git diff'],
    ...DIFF,
    flags: [...DIFF.flags, '--no-index'],
    errors: 'distinct',
    sharesCode: mayCompareFiles,
    source: 'git-diff(1), --exit-code and --no-index',
  },
  {
    id: 'git-diff-index',
    commands: ['git diff-index'],
    ...DIFF,
    errors: 'distinct',
    source: 'git-diff-index(1), --exit-code',
  },
  {
    id: 'git-diff-files',
    commands: ['git diff-files'],
    ...DIFF,
    errors: 'distinct',
    source: 'git-diff-files(1), --exit-code',
  },
  {
    id: 'git-diff-tree',
    commands: ['git diff-tree'],
    ...DIFF,
    errors: 'distinct',
    source: 'git-diff-tree(1), --exit-code',
  },
  {
    id: 'git-check-ignore',
    commands: ['git check-ignore'],
    ...NONE,
    reason: 'no path is ignored',
    printsWith: ['-n', '--non-matching'],
    source: 'git-check-ignore(1), EXIT STATUS',
  },
  // A malformed key also exits 1, and so does a missing `--file`, silently.
  {
    id: 'git-config',
    commands: ['git config'],
    when: readsConfig,
    unless: CONFIG_WRITES,
    codes: [1],
    reason: 'key not found',
    reasonFor: nothingSet,
    printsNothing: true,
    source: 'git-config(1), --get',
  },
  {
    id: 'git-is-ancestor',
    commands: ['git merge-base'],
    flags: ['--is-ancestor'],
    ...NONE,
    reason: "not an ancestor in this clone's history",
    source: 'git-merge-base(1), --is-ancestor',
  },
  {
    id: 'git-merge-base',
    commands: ['git merge-base'],
    unless: ['--is-ancestor'],
    ...NONE,
    reason: "no common ancestor in this clone's history",
    source: 'runs of git 2.39',
  },
  {
    id: 'git-show-ref',
    commands: ['git show-ref'],
    when: givesWholeRefs,
    ...NONE,
    reason: 'no matching ref',
    source: 'git-show-ref(1)',
  },
  {
    id: 'git-rev-parse',
    commands: ['git rev-parse'],
    flags: ['--verify'],
    when: step => hasFlag(step.invocation, ['-q', '--quiet']) && namesOneRevision(step),
    ...NONE,
    reason: 'no such revision in this clone',
    source: 'git-rev-parse(1), --quiet',
  },
  {
    id: 'git-symbolic-ref',
    commands: ['git symbolic-ref'],
    flags: ['-q', '--quiet'],
    unless: ['-d', '--delete'],
    when: step => step.invocation.operands.length === 1,
    ...NONE,
    reason: 'not a symbolic ref',
    source: 'git-symbolic-ref(1), --quiet',
  },
  {
    id: 'git-cat-file',
    commands: ['git cat-file'],
    flags: ['-e'],
    ...NONE,
    reason: 'no such object in this clone',
    source: 'git-cat-file(1), -e',
  },
  {
    id: 'git-ls-remote',
    commands: ['git ls-remote'],
    flags: ['--exit-code'],
    ...NONE,
    codes: [2],
    reason: 'no matching ref',
    source: 'git-ls-remote(1), --exit-code',
  },
  {
    id: 'git-ls-files',
    commands: ['git ls-files'],
    flags: ['--error-unmatch'],
    codes: [1],
    reason: 'a path is not tracked',
    errors: 'distinct',
    harmless: /^error: pathspec .* did not match any file|^Did you forget to 'git add'/,
    source: 'git-ls-files(1), --error-unmatch',
  },
  {
    id: 'git-merge-tree',
    commands: ['git merge-tree'],
    flags: ['--write-tree'],
    codes: [1],
    reason: 'the merge would conflict',
    source: 'git-merge-tree(1), EXIT STATUS; an unknown revision also exits 1',
  },
  // `git diff --check` lists stray whitespace. Where the list is shown, the command is only looking.
  {
    commands: ['git diff'],
    flags: ['--check'],
    codes: [2],
    when: ({ streams }) => streams.stdout.to === 'stdout' || streams.stdout.to === 'pipe',
  },
]

export const examples: Examples = {
  answers: {
    'git-grep': { answer: 'git -C . -c core.quotePath=off grep -n zz', error: 'git grep zz nosuchrevision' },
    'git-diff': { answer: 'git diff --quiet HEAD~1', error: 'git diff --no-index a.txt missing' },
    'git-diff-index': { answer: 'git diff-index --exit-code HEAD~1', error: 'git diff-index --quiet nosuch' },
    'git-diff-files': {
      answer: 'echo more >> a.txt && git diff-files --quiet',
      error: 'git diff-files --quiet --nosuch',
    },
    'git-diff-tree': { answer: 'git diff-tree --quiet HEAD~1 HEAD', error: 'git diff-tree --quiet nosuch HEAD' },
    'git-check-ignore': { answer: 'git check-ignore -v a.txt', error: 'git check-ignore' },
    'git-config': { answer: 'git config --get remote.origin.url', error: 'git config --get nosection' },
    'git-is-ancestor': {
      answer: 'git merge-base --is-ancestor HEAD HEAD~1',
      error: 'git merge-base --is-ancestor HEAD nosuch',
    },
    'git-merge-base': { answer: 'git merge-base HEAD unrelated', error: 'git merge-base HEAD nosuch' },
    'git-show-ref': {
      answer: 'git show-ref --verify --quiet refs/heads/nosuch',
      error: 'git show-ref --verify refs/heads/nosuch',
    },
    'git-rev-parse': { answer: 'git rev-parse -q --verify nosuch', error: 'git -C missing rev-parse -q --verify HEAD' },
    'git-symbolic-ref': {
      answer: 'git symbolic-ref -q refs/heads/unrelated',
      error: 'git -C missing symbolic-ref -q HEAD',
    },
    'git-cat-file': {
      answer: 'git cat-file -e 1111111111111111111111111111111111111111',
      error: 'git cat-file -e nosuch',
    },
    'git-ls-remote': {
      answer: 'git ls-remote --exit-code . nosuch',
      error: 'git ls-remote --exit-code ./missing nosuch',
    },
    'git-ls-files': {
      answer: 'git ls-files --error-unmatch files.db',
      error: 'git ls-files --error-unmatch ../outside',
    },
    'git-merge-tree': {
      answer: 'git merge-tree --write-tree main rival',
      error: 'git merge-tree --write-tree main nosuch',
    },
  },
}
