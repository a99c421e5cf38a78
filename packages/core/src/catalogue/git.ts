// git and patch.
import type { AnswerRule } from '../answers/rule.ts'
import type { FailureRule } from '../failures/rule.ts'
import { hasFlag } from '../shell/flags.ts'
import type { Program } from '../shell/program.ts'
import type { Step } from '../shell/step.ts'
import { anyOf, hasOperand } from './common.ts'
import type { Examples } from './common.ts'
import { COMPLAINT_WORDS } from './phrases.ts'

const REFUSED = 'git refused, so that step did nothing. Fix the cause and run it again.'
/** git's own errors exit 128 or 129. */
const NONE = { codes: [1], errors: 'distinct', printsNothing: true } satisfies Partial<AnswerRule>
const LINE_ENDINGS =
  /^warning: (?:in the working copy of .*, )?(?:CR)?LF will be replaced by |^The file will have its original line endings/
// `--check` finds whitespace problems, which are not benign. Outside a repository, a missing file also exits 1.
const DIFF = {
  flags: ['--exit-code', '--quiet'],
  unless: ['--check'],
  codes: [1],
  reason: 'differences exist',
  harmless: LINE_ENDINGS,
} satisfies Partial<AnswerRule>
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

export const programs: Program[] = [
  {
    names: ['git'],
    syntax: { valueFlags: ['-C', '-c', '--git-dir', '--work-tree'], takesVerb: true },
    output: { quotesMessage: /^(?:\[[^\]]+ [0-9a-f]{7,}\] |HEAD is now at |Saved working directory )/ },
  },
  {
    names: [
      'git log',
      'git show',
      'git blame',
      'git reflog',
      'git shortlog',
      'git stash show',
      'git stash list',
      'git cat-file',
      'git diff-index',
      'git diff-files',
      'git diff-tree',
    ],
    syntax: { valueFlags: ['-n', '-S', '-G', '-L', '--grep', '--author', '--since', '--until'] },
    output: { kind: 'stored', decoratedUnless: /%[Bb]|^[^-][^:]*:/ },
    errors: {
      shown: 'labelled',
      unlabelled: /^No stash entries|^Too many revisions/,
      silentWith: /^--(?:check|quiet|exit-code)$/,
    },
  },
  {
    names: [
      'git status',
      'git ls-files',
      'git ls-tree',
      'git rev-list',
      'git for-each-ref',
      'git describe',
      'git remote',
      'git tag',
      'git worktree list',
    ],
    output: { kind: 'facts' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['git branch', 'git rev-parse'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-q|^--quiet/ },
  },
  { names: ['git config'], syntax: { valueFlags: ['-f', '--file', '--type', '--default'] }, output: { kind: 'facts' } },
  {
    names: ['git merge-base', 'git show-ref', 'git symbolic-ref', 'git check-ignore', 'git ls-remote'],
    output: { kind: 'facts' },
  },
  { names: ['git add', 'git mv'], output: { kind: 'progress', none: true }, errors: { shown: 'unlabelled' } },
  {
    names: ['git reset', 'git rm', 'git restore', 'git stash'],
    output: {
      kind: 'progress',
      quotesMessage: /^(?:\[[^\]]+ [0-9a-f]{7,}\] |HEAD is now at |Saved working directory )/,
    },
    mayHaveNothingToDo: true,
  },
  {
    names: ['git commit', 'git push'],
    output: { kind: 'tasks', quotesMessage: /^(?:\[[^\]]+ [0-9a-f]{7,}\] |HEAD is now at |Saved working directory )/ },
  },
  {
    names: ['git diff'],
    syntax: { valueFlags: ['-n', '-S', '-G', '-L', '--grep', '--author', '--since', '--until'] },
    output: { kind: 'stored', decoratedUnless: /%[Bb]|^[^-][^:]*:/ },
    errors: {
      shown: 'labelled',
      unlabelled: /^No stash entries|^Too many revisions/,
      silentWith: /^--(?:check|quiet|exit-code)$/,
    },
  },
  {
    names: ['git grep'],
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
    output: { kind: 'stored', decoratedUnless: /%[Bb]|^[^-][^:]*:/ },
    errors: { shown: 'labelled', unlabelled: /^grep: /, hiddenBy: [] },
    searches: true,
  },
  { names: ['git merge-tree'], output: { kind: 'stored' }, errors: { unlabelled: /^merge-tree: / } },
]

export const failures: FailureRule[] = [
  {
    id: 'git-conflict',
    action: 'error',
    kind: 'summary',
    programs: ['git'],
    source: 'runs of git 2.39; the Chinese forms from its message catalogue',
    message: 'git stopped on a conflict, and the operation is unfinished. Resolve it or abort.',
    lines: [
      { cues: ['CONFLICT ('], pattern: /^CONFLICT \([\w/ -]+\): / },
      { cues: ['Automatic merge failed'], pattern: /^Automatic merge failed/ },
      { cues: ['ould not apply'], pattern: /^(?:error: c|C)ould not apply [\da-f]{7}/ },
      { cues: ['冲突（'], pattern: /^冲突（/ },
      { cues: ['自动合并失败'], pattern: /^自动合并失败/ },
    ],
  },
  {
    id: 'git-push-rejected',
    action: 'error',
    kind: 'summary',
    stderr: true,
    programs: ['git'],
    source: 'runs of git 2.39',
    message: 'The push was rejected, so the remote does not have these commits. Fix the cause and push again.',
    lines: [
      { cues: ['rejected]'], pattern: /^ ! \[(?:remote )?rejected\] .{1,600}\((?!would clobber)/ },
      { cues: ['failed to push'], pattern: /^error: failed to push some refs/ },
      { cues: ['Updates were rejected'], pattern: /^hint: Updates were rejected/ },
    ],
  },
  {
    id: 'git-nothing-committed',
    action: 'context',
    kind: 'complaint',
    programs: ['git'],
    only: 'programs',
    source: 'runs of git 2.39',
    message: 'git made no commit, because nothing was staged.',
    lines: [
      { cues: ['added to commit'], pattern: /^(?:no changes|nothing) added to commit/ },
      { cues: ['nothing to commit'], pattern: /^nothing to commit/ },
    ],
    when: { command: / commit\b/, notCommand: /\bstatus\b|\bstash\b/ },
  },
  {
    // These refusals have no `fatal:` or `error:`.
    id: 'git-refused',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['git'],
    only: 'programs',
    source: 'runs of git 2.39',
    message: REFUSED,
    lines: [
      { cues: ['something we can merge'], pattern: /^merge: .{1,200} - not something we can merge/ },
      { cues: ['no tracking information'], pattern: /^There is no tracking information/ },
      { cues: ['git branch --set-upstream-to=<'], pattern: /^ {4}git branch --set-upstream-to=<remote>/ },
      { cues: ['No stash entries'], pattern: /^No stash entries found/ },
      { cues: ['or stash them'], pattern: /^Please commit (?:your changes )?or stash them/ },
      { cues: ['paths are ignored by one'], pattern: /^The following paths are ignored by one/ },
      { cues: ['Aborting\n'], pattern: /^Aborting$/ },
    ],
  },
  {
    id: 'patch-failed',
    action: 'error',
    kind: 'summary',
    programs: ['git', 'patch'],
    source: 'runs of git 2.39 and GNU patch 2.7',
    message: 'The patch did not apply, or applied only in part. Check the files before going on.',
    lines: [
      {
        cues: ['patch failed', 'does not apply', 'corrupt patch', 'No valid patches'],
        pattern: /^error: (?:patch failed: |corrupt patch|No valid patches|\S{1,300} patch does not apply)/,
      },
      { cues: ['FAILED'], pattern: /^Hunk #\d+ FAILED/ },
      { cues: ['FAILED'], pattern: /^\d+ out of \d+ hunks? FAILED/ },
      { cues: ['Patch failed at'], pattern: /^Patch failed at / },
      { cues: ['patch: ****'], pattern: /^patch: \*{4} / },
      { cues: ['find file to patch'], pattern: /^can't find file to patch/ },
    ],
  },
  {
    id: 'git-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    programs: ['git'],
    only: 'programs',
    source: 'runs of git 2.39 and its message catalogues',
    message: REFUSED,
    lines: [
      {
        cues: COMPLAINT_WORDS.flatMap(word =>
          /^\p{sc=Han}/u.test(word) ? [`${word}: `, `${word}：`] : [`${word}: `, `${word}\u00A0:`],
        ),
        pattern: new RegExp(`^${anyOf(COMPLAINT_WORDS)}\\u00A0?(?:: |：)`),
      },
    ],
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'git-grep',
    commands: ['git grep'],
    ...NONE,
    reason: 'no matching lines',
    printsWith: ['-L', '--files-without-match'],
    printsOnSuccess: true,
    muteWith: ['-q', '--quiet', '-o', '--only-matching'],
    printsInput: true,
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
    printsNothing: true,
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
    when: step => hasFlag(step.invocation, ['-q', '--quiet']) && hasOperand(step),
    ...NONE,
    reason: 'no such revision',
    source: 'git-rev-parse(1), --quiet',
  },
  {
    id: 'git-symbolic-ref',
    commands: ['git symbolic-ref'],
    flags: ['-q', '--quiet'],
    unless: ['-d', '--delete'],
    when: step => step.invocation.operands.length === 1,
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
    id: 'git-merge-tree',
    commands: ['git merge-tree'],
    flags: ['--write-tree'],
    codes: [1],
    reason: 'the merge would conflict',
    source: 'git-merge-tree(1), EXIT STATUS; an unknown revision also exits 1',
  },
]

export const examples: Examples = {
  failures: {
    'git-conflict': {
      hits: [
        {
          command: 'git merge topic | tail -2',
          stdout: [
            'CONFLICT (content): Merge conflict in f',
            'Automatic merge failed; fix conflicts and then commit the result.',
          ],
        },
      ],
      misses: [
        {
          why: 'it merged',
          command: 'git merge -X ours topic | tail -2',
          stdout: ['Auto-merging f', "Merge made by the 'ort' strategy."],
        },
      ],
    },
    'git-push-rejected': {
      hits: [
        {
          command: 'git push origin.git main:topic 2>&1 | head -3',
          stdout: [
            'To origin.git',
            ' ! [rejected]        main -> topic (non-fast-forward)',
            "error: failed to push some refs to 'origin.git'",
          ],
        },
      ],
      misses: [{ why: 'it was pushed', command: 'git push origin.git main 2>&1 | head -1', stdout: 'To origin.git' }],
    },
    'git-nothing-committed': {
      hits: [
        {
          command: 'git commit -m wip | tail -1',
          stdout: 'nothing added to commit but untracked files present (use "git add" to track)',
        },
      ],
      misses: [
        {
          why: 'git status says the same',
          command: 'git commit -qm wip --allow-empty; git status | tail -1',
          stdout: 'nothing added to commit but untracked files present (use "git add" to track)',
        },
      ],
    },
    'git-refused': {
      hits: [
        { command: 'git merge nosuch 2>&1 | tail', stdout: 'merge: nosuch - not something we can merge' },
        { command: 'git pull 2>&1 | head -1', stdout: 'There is no tracking information for the current branch.' },
        { command: 'git checkout topic 2>&1 | tail -1', stdout: 'Aborting' },
      ],
      misses: [
        { why: 'there may be nothing to restore', command: 'git stash pop || true', stderr: 'No stash entries found.' },
      ],
    },
    'patch-failed': {
      hits: [
        {
          command: 'git apply fix.patch; git status --short f',
          stderr: ['error: patch failed: f:1', 'error: f: patch does not apply'],
        },
        {
          command: 'patch -p1 < fix.patch | tail -2',
          stdout: ['Hunk #1 FAILED at 1.', '1 out of 1 hunk FAILED -- saving rejects to file f.rej'],
        },
      ],
      misses: [
        {
          why: 'it applied',
          command: 'git checkout -q HEAD~1; patch -p1 < fix.patch | tail',
          stdout: 'patching file f',
        },
      ],
    },
    'git-error': {
      hits: [
        { command: 'git show nosuch:f 2>&1 | head', stdout: "fatal: invalid object name 'nosuch'." },
        {
          command: 'git checkout nosuch; ls f',
          stdout: 'f',
          stderr: "error: pathspec 'nosuch' did not match any file(s) known to git",
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 git log nosuch -- | head',
          stderr: "致命错误：bad revision 'nosuch'",
        },
      ],
      misses: [
        {
          why: 'it is a commit subject',
          command: 'git log --format=%s | head',
          stdout: ['c', 'fatal: not a git repository is now handled'],
        },
        {
          why: 'a probe with a fallback',
          command: 'git rev-parse --verify nosuch || echo absent',
          stdout: 'absent',
          stderr: 'fatal: Needed a single revision',
        },
      ],
    },
  },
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
