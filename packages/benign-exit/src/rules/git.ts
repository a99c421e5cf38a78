import { hasFlag, hasOperand } from 'dsh-exit-core'
import type { Query, QueryExamples, Step } from 'dsh-exit-core'

const LINE_ENDINGS =
  /^warning: (?:in the working copy of .*, )?(?:CR)?LF will be replaced by |^The file will have its original line endings/
// `--check` finds whitespace problems, which are not benign. Outside a repository, a missing file also exits 1.
const DIFF = {
  flags: ['--exit-code', '--quiet'],
  unless: ['--check'],
  codes: [1],
  reason: 'differences exist',
  harmless: LINE_ENDINGS,
} satisfies Partial<Query>
/** git's own errors exit 128 or 129. */
const NONE = { codes: [1], errors: 'distinct', silent: true } satisfies Partial<Query>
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
  hasFlag(step, ['--get', '--get-all', '--get-regexp', '--get-urlmatch']) ||
  step.operands[0] === 'get' ||
  (step.operands.length === 1 && step.operands[0]!.includes('.'))

export const rules: Query[] = [
  {
    id: 'git-grep',
    commands: ['git grep'],
    ...NONE,
    reason: 'no matching lines',
    printsWith: ['-L', '--files-without-match'],
    confirms: true,
    muteWith: ['-q', '--quiet', '-o', '--only-matching'],
    echoes: true,
    source: 'runs of git 2.39',
  },
  {
    id: 'git-diff',
    commands: ['git diff'],
    ...DIFF,
    flags: [...DIFF.flags, '--no-index'],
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
    unless: [...CONFIG_WRITES, '-f', '--file'],
    codes: [1],
    reason: 'the key is not set',
    silent: true,
    source: 'git-config(1), --get',
  },
  {
    id: 'git-is-ancestor',
    commands: ['git merge-base'],
    flags: ['--is-ancestor'],
    ...NONE,
    reason: 'not an ancestor',
    source: 'git-merge-base(1), --is-ancestor',
  },
  {
    id: 'git-merge-base',
    commands: ['git merge-base'],
    unless: ['--is-ancestor', '--fork-point'],
    ...NONE,
    reason: 'no common ancestor',
    source: 'runs of git 2.39',
  },
  { id: 'git-show-ref', commands: ['git show-ref'], ...NONE, reason: 'no matching ref', source: 'git-show-ref(1)' },
  {
    id: 'git-rev-parse',
    commands: ['git rev-parse'],
    flags: ['--verify'],
    when: step => hasFlag(step, ['-q', '--quiet']) && hasOperand(step),
    ...NONE,
    reason: 'no such revision',
    source: 'git-rev-parse(1), --quiet',
  },
  {
    id: 'git-symbolic-ref',
    commands: ['git symbolic-ref'],
    flags: ['-q', '--quiet'],
    unless: ['-d', '--delete'],
    when: step => step.operands.length === 1,
    ...NONE,
    reason: 'not a symbolic ref (detached)',
    source: 'git-symbolic-ref(1), --quiet',
  },
  {
    id: 'git-cat-file',
    commands: ['git cat-file'],
    flags: ['-e'],
    ...NONE,
    reason: 'no such object',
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
    id: 'gh-pr-checks',
    commands: ['gh pr checks'],
    codes: [8],
    reason: 'checks are still pending',
    errors: 'distinct',
    source: 'the gh manual, gh pr checks, "Additional exit codes"; not run, as it needs a network',
  },
]

export const examples: QueryExamples = {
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
  'git-ls-files': { answer: 'git ls-files --error-unmatch files.db', error: 'git ls-files --error-unmatch ../outside' },
  'gh-pr-checks': {
    recorded: {
      command: 'gh pr checks 12',
      stdout: 'build\tpending\t0\thttps://ci.example/1\t\n',
      error: [1, 'no pull requests found for branch "main"\n'],
    },
  },
}
