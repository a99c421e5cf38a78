// git and patch.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Facts, Output, Program, Syntax } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import {
  hasAtMost,
  hasOperand,
  isGiven,
  labelled,
  NOTHING_RAN,
  phrases,
  startsWith,
  unlabelled,
  words,
} from '../common.ts'
import type { Examples } from '../examples.ts'
import { mayStopOnConflict, MERGING, settlesConflict } from './git-conflicts.ts'
import { COMPLAINT_WORDS } from '../any-program/phrases.ts'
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
const QUOTES_SUBJECT = /^(?:\[[^\]]+ [0-9a-f]{7,}\] |HEAD is now at |Saved working directory )/
const HARMLESS_SETTING = /^(?:core\.(?:quotepath|autocrlf|filemode|ignorecase|pager)|color\.\w+|safe\.directory)=/i
const FACTS: Output = { kind: 'facts' }
/** git indents or prefixes stored text, except a whole file (`rev:path`) or a message's bare body. */
const DECORATED: Output = { kind: 'stored', decoratedUnless: /%[Bb]|^[^-][^:]*:/, emptyIsAnswer: true }
const LOG_SYNTAX: Syntax = {
  valueFlags: words('-n -S -G -L -U --grep --author --since --until --format --date --diff-filter'),
}
const DIFF_FLAGS = '-p -U -w --color --diff-filter --name-only --name-status --no-color --numstat --shortstat --stat'
const ASKS_IF_CHANGED: Program['variant'] = {
  flags: words('--exit-code --quiet --no-index'),
  output: DECORATED,
  errors: {
    provenFlags: words('--exit-code --quiet --no-index --cached --staged --name-only --name-status --stat -u -w'),
  },
}
/** Chinese may have a wide colon, and French has a space before it. */
const signatures = (word: string): string[] => [
  `${word}: `,
  /^\p{sc=Han}/u.test(word) ? `${word}：` : `${word}\u00A0: `,
]

/** A new commit's line, and the summary of its changes, which no language translates. */
const COMMITTED =
  /^\[[^\]\n]{1,200} [\da-f]{7,}\] |^ \d+ files? changed|^ (?:(?:create|delete) mode|mode change|rename|copy|rewrite|Date:|Author:) /
const REBASED = /^(?:Successfully rebased|Current branch \S+ is up to date|成功变基|当前分支 \S+ 是最新的)/
const MERGED =
  /^(?:Already up.to.date|Fast-forward|Merge made by|Automatic merge went well|Squash commit|Applied autostash|已经是最新|自动合并进展顺利|已应用自动[贮储]藏)/
const NO_REPORT = words('-q --quiet --dry-run --porcelain --abort --quit --skip')

/** With these a good rebase may stop at an `edit` or a `break`, as it was told to. */
const MAY_STOP = words('-i --interactive --continue')

const NOTHING_TO_ABORT =
  /^(?:fatal|error): (?:[Nn]o (?:rebase|cherry-pick or revert) in progress|There is no merge to abort|Resolve operation not in progress|(?:cherry-pick|revert) failed$)|^(?:致命)?错误：(?:没有正在进行的变基|没有要[终中]止的合并|拣选或还原操作并未进行|解决操作未进行|(?:拣选|还原)失败$)/
/** `git rebase --abort`, to clear away what an earlier call may have left. */
const ABORTING: Facts & { flags: string[] } = {
  flags: ['--abort', '--quit'],
  output: { kind: 'progress' },
  errors: { nothingToDo: NOTHING_TO_ABORT },
  mayHaveNothingToDo: true,
}

export const programs: Program[] = [
  {
    names: ['git'],
    syntax: { valueFlags: words('-C -c --git-dir --work-tree'), takesVerb: true },
    output: { quotesMessage: QUOTES_SUBJECT },
    errors: {
      provenFlags: words('-C -c -P --no-pager'),
      provenIf: ({ values }) => (values['-c'] ?? []).every(setting => HARMLESS_SETTING.test(setting)),
    },
  },
  {
    names: ['git log', 'git show', 'git reflog'],
    syntax: LOG_SYNTAX,
    output: DECORATED,
    errors:
      labelled(`${DIFF_FLAGS} -# -i -n -S -G --abbrev-commit --all --author --date --decorate --first-parent --follow --format
  --graph --grep --merges --no-merges --no-patch --oneline --pretty --reverse --since --until -s`),
  },
  {
    names: ['git diff'],
    syntax: LOG_SYNTAX,
    output: DECORATED,
    errors: labelled(`${DIFF_FLAGS} --cached --staged`),
    variant: ASKS_IF_CHANGED,
  },
  {
    names: ['git diff-index', 'git diff-files', 'git diff-tree'],
    output: DECORATED,
    errors: labelled('-r --name-only --name-status'),
    variant: ASKS_IF_CHANGED,
  },
  { names: ['git blame'], syntax: { valueFlags: ['-L'] }, output: DECORATED, errors: labelled('-L -w') },
  {
    names: ['git stash list', 'git stash show'],
    output: DECORATED,
    errors: { ...labelled('-p'), unlabelled: /^No stash entries|^Too many revisions/ },
  },
  { names: ['git shortlog'], output: DECORATED },
  {
    names: ['git cat-file'],
    output: DECORATED,
    errors: labelled('-p -s -t'),
    variant: { flags: ['-e'], output: FACTS, errors: { provenFlags: ['-e'] } },
  },
  {
    names: ['git grep'],
    syntax: { valueFlags: words('-e -f -m -A -B -C'), scriptFlags: ['-e', '-f'], needsScriptUnless: ['-f'] },
    output: DECORATED,
    errors: labelled(
      '-# -A -B -c -C -e -E -F -h -i -I -l -L -n -o -P -q -v -w --cached --name-only --no-index --quiet --untracked',
    ),
    searches: true,
  },
  {
    names: ['git status'],
    output: { kind: 'facts', emptyIsAnswer: true },
    errors: labelled('-b -s -u --branch --ignored --porcelain --short'),
  },
  {
    names: ['git ls-files'],
    output: FACTS,
    errors: labelled('-c -d -m -o -s -z --cached --exclude-standard --others'),
    variant: {
      flags: ['--error-unmatch'],
      output: FACTS,
      errors: { provenFlags: ['--error-unmatch'] },
    },
  },
  { names: ['git ls-tree'], output: FACTS, errors: labelled('-r --name-only') },
  { names: ['git rev-list'], output: FACTS, errors: labelled('--all --count') },
  { names: ['git for-each-ref'], syntax: { valueFlags: ['--format'] }, output: FACTS, errors: labelled('--format') },
  { names: ['git describe'], output: FACTS, errors: labelled('--always --tags') },
  { names: ['git remote'], output: FACTS, errors: labelled('-v') },
  { names: ['git tag'], output: FACTS, errors: labelled('-l --list') },
  { names: ['git worktree list'], output: FACTS, errors: labelled('--porcelain') },
  {
    names: ['git branch'],
    output: FACTS,
    errors: labelled('-a -r -v --all --contains --list --merged --no-merged --show-current'),
  },
  {
    names: ['git rev-parse'],
    output: { kind: 'facts', neverEmpty: true },
    errors: labelled('--abbrev-ref --git-dir --is-inside-work-tree --short --show-toplevel --verify'),
    variant: {
      flags: ['-q', '--quiet'],
      output: FACTS,
      errors: { provenFlags: words('-q --quiet --short --verify') },
    },
  },
  {
    names: ['git config'],
    syntax: { valueFlags: words('-f --file --type --default') },
    output: FACTS,
    errors: { provenFlags: words('--get --get-all --get-regexp --global --local --bool') },
  },
  {
    names: ['git merge-base'],
    output: { kind: 'facts', neverEmpty: true },
    errors: { provenFlags: ['--is-ancestor'] },
  },
  {
    names: ['git show-ref'],
    output: FACTS,
    errors: { provenFlags: words('-q --heads --quiet --tags --verify') },
  },
  {
    names: ['git symbolic-ref'],
    output: FACTS,
    errors: { provenFlags: words('-q --quiet --short') },
  },
  {
    names: ['git check-ignore'],
    output: FACTS,
    errors: { provenFlags: words('-n -q -v --no-index') },
  },
  {
    names: ['git ls-remote'],
    output: FACTS,
    errors: { provenFlags: words('--exit-code --heads --tags') },
  },
  // It merges nothing, so the conflicts that it lists are only a report.
  {
    names: ['git merge-tree'],
    output: { kind: 'stored' },
    errors: { provenFlags: words('--write-tree --name-only --no-messages'), unlabelled: /^merge-tree: / },
  },
  { names: ['git add'], output: { kind: 'progress', none: true }, errors: unlabelled('-A -f -N -u --all') },
  { names: ['git mv'], output: { kind: 'progress', none: true }, errors: unlabelled() },
  {
    names: ['git reset', 'git rm', 'git restore', 'git stash'],
    output: { kind: 'progress', quotesMessage: QUOTES_SUBJECT },
    mayHaveNothingToDo: true,
  },
  // These run hooks.
  {
    names: ['git commit', 'git push'],
    syntax: { valueFlags: words('-m -F -C --message') },
    output: { kind: 'tasks', quotesMessage: QUOTES_SUBJECT },
  },
  {
    names: MERGING,
    syntax: { valueFlags: ['-m', '-X'] },
    output: { quotesMessage: QUOTES_SUBJECT },
    madeGoodBy: settlesConflict,
    variant: ABORTING,
  },
  // It shows how a test went on old commits, some of which are meant to fail it.
  { names: ['git bisect run'], output: { kind: 'stored', replaysStderr: true } },
  { names: ['git bisect'], syntax: { takesVerb: true }, output: { kind: 'progress' } },
]

export const failures: FailureRule[] = [
  {
    id: 'git-conflict',
    action: 'error',
    kind: 'summary',
    programs: ['git'],
    source: 'runs of git 2.39 and 2.56, in English and Chinese',
    message: 'git stopped on a conflict.',
    lines: [
      { cues: ['CONFLICT ('], pattern: /^CONFLICT \([\w/ -]+\): / },
      { cues: ['Automatic merge failed'], pattern: /^Automatic merge failed/ },
      {
        cues: ['ould not apply', '不能应用'],
        pattern: /^(?:(?:error: c|C)ould not apply|(?:错误：)?不能应用) [\da-f]{7}/,
      },
      { cues: ['冲突（'], pattern: /^冲突（/ },
      { cues: ['自动合并失败'], pattern: /^自动合并失败/ },
      // The hints after it are all that `| tail -3` keeps.
      {
        cues: [' --abort"'],
        pattern: /^(?:hint: |提示：).{0,120}"git (?:cherry-pick|revert|rebase) --abort"/,
        tellsNoCause: true,
      },
      { cues: ['advice.mergeConflict'], pattern: /^(?:hint: |提示：).{0,80}advice\.mergeConflict/, tellsNoCause: true },
    ],
    when: { step: mayStopOnConflict },
  },
  {
    id: 'git-push-rejected',
    action: 'error',
    kind: 'summary',
    stderr: true,
    programs: ['git push'],
    source: 'runs of git 2.39',
    message: 'The push of a ref was rejected.',
    lines: [
      { cues: ['rejected]'], pattern: /^ ! \[(?:remote )?rejected\] .{1,600}\((?!would clobber)/ },
      {
        cues: ['failed to push', '无法推送一些引用'],
        pattern: /^(?:error: failed to push some refs|错误：无法推送一些引用)/,
      },
      {
        cues: ['Updates were rejected', '更新被拒绝'],
        pattern: /^(?:hint: |提示：)(?:Updates were rejected|更新被拒绝)/,
      },
      {
        cues: ['Note about fast-forwards'],
        pattern: /^(?:hint: |提示：).{0,80}'Note about fast-forwards'/,
        tellsNoCause: true,
      },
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
      startsWith(['nothing to commit', '无文件要提交', '修改尚未加入提交', '提交为空']),
    ],
    // `git status` says the same.
    when: {
      step: ({ invocation }, { steps }) =>
        invocation.command === 'git commit' &&
        !steps.some(each => /^git (?:status|stash)/.test(each.invocation.command)),
    },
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
    message: 'git refused.',
    lines: [
      { cues: ['something we can merge'], pattern: /^merge: .{1,200} - not something we can merge/ },
      { cues: ['no tracking information'], pattern: /^There is no tracking information/ },
      { cues: ['git branch --set-upstream-to=<'], pattern: /^ {4}git branch --set-upstream-to=<(?:remote|远程)>/ },
      { cues: ['No stash entries'], pattern: /^No stash entries found/ },
      { cues: ['or stash them'], pattern: /^Please commit (?:your changes )?or stash them/ },
      { cues: ['paths are ignored by one'], pattern: /^The following paths are ignored by one/ },
      { cues: ['Aborting\n', '正在终止', '正在中止'], pattern: /^(?:Aborting|正在终止|正在中止)$/, tellsNoCause: true },
      { cues: ['不是可以合并的东西'], pattern: /^merge：.{1,200} - 不是可以合并的东西/ },
      startsWith([
        '当前分支没有跟踪信息',
        '未发现贮藏条目',
        '未发现储藏条目',
        '请在切换分支前提交或储藏',
        '请在切换分支前提交或贮藏',
        '下列路径根据您的一个 .gitignore',
      ]),
    ],
  },
  {
    id: 'patch-failed',
    action: 'error',
    kind: 'summary',
    programs: ['git', 'patch'],
    source: 'runs of git 2.39 and GNU patch 2.7',
    message: 'The patch did not apply, or applied only in part.',
    lines: [
      {
        cues: ['patch failed', 'does not apply', 'corrupt patch', 'No valid patches'],
        pattern: /^error: (?:patch failed: |corrupt patch|No valid patches|\S{1,300} patch does not apply)/,
      },
      { cues: ['FAILED'], pattern: /^Hunk #\d+ FAILED/ },
      { cues: ['FAILED'], pattern: /^\d+ out of \d+ hunks? FAILED/ },
      startsWith(['Patch failed at ', '打补丁失败于', '错误：打补丁失败']),
      { cues: ['patch: ****'], pattern: /^patch: \*{4} / },
      { cues: ['find file to patch'], pattern: /^can't find file to patch/ },
    ],
  },
  {
    id: 'git-autostash-conflict',
    action: 'error',
    kind: 'summary',
    stderr: true,
    failsWithZero: true,
    programs: ['git'],
    source: 'runs of git 2.39 and 2.56, in English and Chinese',
    message: 'The uncommitted changes did not apply cleanly again. They are in the stash.',
    lines: [
      startsWith(['Applying autostash resulted in conflicts', '应用自动贮藏导致冲突', '应用自动储藏导致冲突']),
      startsWith(['Your local changes are stashed, however', '您的本地修改已储藏，但在应用时出现了冲突']),
      {
        ...startsWith([
          'You can run "git stash pop" or',
          '您可以在任何时候运行 "git stash pop"',
          'apply the local changes later by running "git stash pop"',
          '运行 "git reset --hard"，以后再运行 "git stash pop"',
        ]),
        tellsNoCause: true,
      },
    ],
  },
  {
    id: 'git-bisect-failed',
    action: 'error',
    kind: 'summary',
    stderr: true,
    programs: ['git bisect run'],
    only: 'programs, also viewers',
    source: 'runs of git 2.39 and 2.56, in English and Chinese',
    message: 'git bisect gave up.',
    lines: [
      phrases(['error: bisect run failed', '错误：二分查找运行失败']),
      {
        cues: ['bogus exit code', '版本返回错误的退出码'],
        pattern: /^error: bogus exit code|^错误：.{1,40}版本返回错误的退出码/,
      },
    ],
  },
  {
    id: 'git-conflict-markers',
    action: 'context',
    kind: 'summary',
    programs: ['git diff'],
    only: 'programs, also viewers',
    source: 'runs of git 2.56',
    message: 'A file still has conflict markers.',
    lines: [{ cues: ['leftover conflict marker'], pattern: /^[^\s+-].{0,300}:\d{1,9}: leftover conflict marker$/ }],
    when: { step: ({ invocation }) => invocation.flags.has('--check') },
  },
  {
    id: 'patch-skipped',
    ...NOTHING_RAN,
    stderr: true,
    programs: ['git', 'patch'],
    only: 'programs',
    source: 'runs of git 2.39 and GNU patch 2.7',
    message: 'A patch was skipped, so its file is unchanged.',
    lines: [
      startsWith(["Skipped patch '", "略过补丁 '"]),
      { cues: ['Skipping patch.'], pattern: /^Reversed \(or previously applied\) patch detected! +Skipping patch\./ },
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
    // `git branch -d a b` deletes a, and complains of b.
    message: 'git reported an error.',
    lines: [startsWith(COMPLAINT_WORDS.flatMap(signatures))],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['git commit', 'git cherry-pick', 'git revert'],
    pattern: COMMITTED,
    alwaysLast: true,
    unless: [...NO_REPORT, '--no-commit', '--short'],
    // For commit, -n only skips the hooks.
    when: ({ invocation }) => invocation.command === 'git commit' || !invocation.flags.has('-n'),
    source: 'runs of git 2.39',
  },
  {
    commands: ['git push'],
    pattern: /^ [ *+=] \S.{0,300} -> \S|^ - \[|^Everything up-to-date|set up to track|设置为跟踪/,
    stderr: true,
    unless: NO_REPORT,
    source: 'runs of git 2.39',
  },
  {
    commands: ['git merge', 'git pull'],
    pattern: new RegExp(`${MERGED.source}|${COMMITTED.source}|${REBASED.source}`),
    unless: NO_REPORT,
    // A pull that rebases reports on stderr.
    when: ({ streams }) => streams.stderr.to !== 'nowhere',
    source: 'runs of git 2.39',
  },
  {
    commands: ['git rebase'],
    pattern: REBASED,
    stderr: true,
    unless: [...NO_REPORT, ...MAY_STOP, '--apply', '--edit-todo', '--show-current-patch'],
    when: ({ streams }) => streams.stdout.to !== 'nowhere',
    source: 'runs of git 2.39',
  },
]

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
  failures: {
    'git-bisect-failed': {
      hits: [
        {
          command: 'git bisect run sh -c "exit 200"; git bisect reset',
          stdout: "running 'sh' '-c' 'exit 200'",
          stderr: "error: bisect run failed: exit code 200 from 'sh' '-c' 'exit 200' is < 0 or >= 128",
        },
        {
          command: 'git bisect run nosuch 2>&1 | tail -2',
          stdout: ["error: bogus exit code 127 for 'good' revision", '[81f289f9962601e5f6b51a1cc590d8d27ef0de7c] two'],
        },
      ],
      misses: [
        {
          why: 'the test fails on the bad commits, as it should',
          command: 'git bisect start HEAD good && git bisect run pytest -q 2>&1 | tail -40; git bisect reset',
          stdout: ['FAILED test_a.py::test_a - AssertionError', '1 failed in 0.02s', 'bisect found first bad commit'],
        },
      ],
    },
    'git-conflict-markers': {
      hits: [{ command: 'git diff --check; git diff --stat', stdout: 'f:1: leftover conflict marker' }],
      misses: [
        {
          why: 'it is only whitespace',
          command: 'git diff --check | head',
          stdout: ['f:2: trailing whitespace.', '+a '],
        },
      ],
    },
    'git-conflict': {
      hits: [
        {
          command: 'git cherry-pick topic 2>&1 | tail -2',
          stdout: [
            'hint: run "git cherry-pick --abort".',
            'hint: Disable this message with "git config set advice.mergeConflict false"',
          ],
        },
        {
          command: 'git merge topic; git add -A; git commit -qm merged',
          stdout: 'CONFLICT (content): Merge conflict in f',
        },
        {
          command: 'git pull; sed -i s/a/b/ f; git add f; git commit -qm edit',
          stdout: 'CONFLICT (content): Merge conflict in f',
        },
        { command: 'git rebase topic 2>&1 | tail -1', stdout: 'Could not apply b3939b4... c' },
        {
          command: 'git merge topic | tail -2',
          stdout: [
            'CONFLICT (content): Merge conflict in f',
            'Automatic merge failed; fix conflicts and then commit the result.',
          ],
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git rebase topic 2>&1 | tail -1',
          stdout: '不能应用 4253013... c',
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git merge topic | tail -2',
          stdout: ['冲突（内容）：合并冲突于 f', '自动合并失败，修正冲突然后提交修正的结果。'],
        },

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
          why: 'the command aborts it',
          command: 'git merge topic || git merge --abort',
          stdout: 'CONFLICT (content): Merge conflict in f',
        },
        {
          why: 'it is a trial, which the command ends',
          command: 'git merge --no-commit topic; git merge --abort',
          stdout: 'Automatic merge failed; fix conflicts and then commit the result.',
        },
        {
          why: 'the command takes a side and commits',
          command: 'git merge topic; git checkout --theirs f && git add f && git commit -qm merged',
          stdout: 'CONFLICT (content): Merge conflict in f',
        },
        {
          why: 'the command resolves it and goes on',
          command: 'git cherry-pick topic; echo both >f; git add f; GIT_EDITOR=true git cherry-pick --continue',
          stdout: ['CONFLICT (content): Merge conflict in f', '[main 1085e18] t'],
          stderr: ['error: could not apply f82bc20... t', 'hint: run "git cherry-pick --abort".'],
        },
        {
          why: 'it stopped where it was told to',
          command: 'GIT_SEQUENCE_EDITOR="sed -i 1s/pick/edit/" git rebase -i main 2>&1 | tail -3',
          stdout: ['Once you are satisfied with your changes, run', '', '  git rebase --continue'],
        },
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
          command: 'git push origin.git main:topic 2>&1 | tail -1',
          stdout: "hint: See the 'Note about fast-forwards' in 'git push --help' for details.",
        },
        {
          command: 'git push origin.git main:topic 2>&1 | sed -n 3,4p',
          stdout: [
            "error: failed to push some refs to 'origin.git'",
            'hint: Updates were rejected because a pushed branch tip is behind its remote',
          ],
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git push origin.git main:topic 2>&1 | sed -n 3,4p',
          stdout: [
            "错误：无法推送一些引用到 'origin.git'",
            '提示：更新被拒绝，因为推送的一个分支的最新提交落后于其对应的远程分支。',
          ],
        },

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
        { command: 'git commit -m wip | tail -1', stdout: 'nothing to commit, working tree clean' },
        {
          command: 'echo z >f; git commit -m wip | tail -1',
          stdout: 'no changes added to commit (use "git add" and/or "git commit -a")',
        },
        {
          command: 'echo z >g; git commit -m wip | tail -1',
          stdout: 'nothing added to commit but untracked files present (use "git add" to track)',
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git commit -m wip | tail -1',
          stdout: '无文件要提交，干净的工作区',
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; echo z >f; git commit -m wip | tail -1',
          stdout: '修改尚未加入提交（使用 "git add" 和/或 "git commit -a"）',
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; echo z >g; git commit -m wip | tail -1',
          stdout: '提交为空，但是存在尚未跟踪的文件（使用 "git add" 建立跟踪）',
        },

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
        {
          command: "git pull 2>&1 | sed -n '1p;$p'",
          stdout: [
            'There is no tracking information for the current branch.',
            '    git branch --set-upstream-to=<remote>/<branch> main',
          ],
        },
        { command: 'git stash pop 2>&1 | tail', stdout: 'No stash entries found.' },
        {
          command: 'echo z >f; git checkout topic 2>&1 | tail -2',
          stdout: ['Please commit your changes or stash them before you switch branches.', 'Aborting'],
        },
        {
          command: 'touch a.log; git add a.log 2>&1 | head -1',
          stdout: 'The following paths are ignored by one of your .gitignore files:',
        },
        { command: 'git merge nosuch 2>&1 | tail', stdout: 'merge: nosuch - not something we can merge' },
        {
          command: "export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git pull 2>&1 | sed -n '1p;$p'",
          stdout: ['当前分支没有跟踪信息。', '    git branch --set-upstream-to=<远程>/<分支> main'],
        },
        { command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git stash pop 2>&1 | tail', stdout: '未发现贮藏条目。' },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; echo z >f; git checkout topic 2>&1 | tail -2',
          stdout: ['请在切换分支前提交或贮藏您的修改。', '正在终止'],
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; touch a.log; git add a.log 2>&1 | head -1',
          stdout: '下列路径根据您的一个 .gitignore 文件而被忽略：',
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git merge nosuch 2>&1 | tail',
          stdout: 'merge：nosuch - 不是可以合并的东西',
        },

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
          command: 'git am am.patch 2>&1 | grep -v hint | head -5',
          stdout: [
            'error: patch failed: f:1',
            'error: f: patch does not apply',
            'Applying: b',
            'Patch failed at 0001 b',
            'When you have resolved this problem, run "git am --continue".',
          ],
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git am am.patch 2>&1 | grep -v hint | head -5',
          stdout: [
            '错误：打补丁失败：f:1',
            '错误：f：补丁未应用',
            "提示：用 'git am --show-current-patch=diff' 命令查看失败的补丁",
            '应用：b',
            '打补丁失败于 0001 b',
          ],
        },
        {
          command: 'echo junk | patch -p1 2>&1 | tail -1',
          stdout: 'patch: **** Only garbage was found in the patch input.',
        },
        { command: 'patch -t -p0 < fix.patch | head -1', stdout: "can't find file to patch at input line 5" },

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
          why: 'there may be nothing to abort',
          command: 'git rebase --abort; git merge --abort; git cherry-pick --abort; git status -sb',
          stdout: '## main',
          stderr: [
            'fatal: No rebase in progress?',
            'fatal: There is no merge to abort (MERGE_HEAD missing).',
            'error: no cherry-pick or revert in progress',
            'fatal: cherry-pick failed',
          ],
        },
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
    'git-autostash-conflict': {
      hits: [
        {
          command: 'git rebase --autostash main',
          stdout: 'Created autostash: 905bad0',
          stderr: [
            'Rebasing (1/1)\rYour local changes are stashed, however applying them',
            'resulted in conflicts.  You can either resolve the conflicts',
            'and then discard the stash with "git stash drop", or, if you',
            'do not want to resolve them now, run "git reset --hard" and',
            'apply the local changes later by running "git stash pop".',
            'Successfully rebased and updated refs/heads/side.',
          ],
        },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git rebase --autostash main 2>&1 | tail -3',
          stdout: [
            '运行 "git reset --hard"，以后再运行 "git stash pop" 来重新应用',
            '这些本地修改。',
            '成功变基并更新 refs/heads/side。',
          ],
        },
        {
          command:
            'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git checkout -q side; echo z >f; git rebase --autostash topic 2>&1 | grep -v Rebasing',
          stdout: [
            '创建了自动贮藏：fa7aa80',
            '正在变基（1/1）\r应用自动贮藏导致冲突。',
            '您的修改在贮藏区中很安全。',
            '您可以在任何时候运行 "git stash pop" 或 "git stash drop"。',
            '\r\u001b[K成功变基并更新 refs/heads/side。',
          ],
        },
        {
          command: 'git -C r rebase --autostash topic 2>&1 | tail -4',
          stdout: [
            'Applying autostash resulted in conflicts.',
            'Your changes are safe in the stash.',
            'You can run "git stash pop" or "git stash drop" at any time.',
            '\r\u001b[KSuccessfully rebased and updated refs/heads/main.',
          ],
        },
      ],
      misses: [
        {
          why: 'the changes applied again',
          command: 'git rebase --autostash main 2>&1 | tail -2',
          stdout: ['Applied autostash.', 'Successfully rebased and updated refs/heads/topic.'],
        },
      ],
    },
    'patch-skipped': {
      hits: [
        { command: 'mkdir lib; cd lib && git apply -v ../fix.patch', stderr: "Skipped patch 'f'." },
        {
          command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; mkdir lib; cd lib && git apply -v ../fix.patch',
          stderr: "略过补丁 'f'。",
        },
        {
          command: 'echo b > f; patch -N -p1 < fix.patch | head -2',
          stdout: ['patching file f', 'Reversed (or previously applied) patch detected!  Skipping patch.'],
        },
      ],
      misses: [
        {
          why: 'it applied',
          command: 'git apply -v fix.patch',
          stderr: ['Checking patch f...', 'Applied patch f cleanly.'],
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
  programs: {
    'git': { fails: ['@ log missing'], values: { '-C': '.', '-c': 'color.ui=never' } },
    'git log,git show,git reflog,git diff,git diff-index,git diff-files,git diff-tree,git grep,git status,git ls-files,git ls-tree,git rev-list,git for-each-ref,git describe,git remote,git tag,git worktree list,git branch,git rev-parse,git merge-base,git show-ref,git symbolic-ref,git check-ignore,git stash list,git stash show,git cat-file,git blame,git merge-tree':
      {
        fails: ['GIT_DIR=missing @ zz', '@ missing', '@ missing missing'],
        values: { '--format': '%H', '--date': 'iso', '--diff-filter': 'A' },
      },
    'git config': { fails: ['@ "missing key"', '@ "("'] },
    'git mv': { fails: ['@ missing out'] },
  },
  successes: [
    { command: 'git commit --allow-empty -m done 2>&1 | tail -3', stdout: '[main b900b37] done' },
    {
      command: 'git mv f g; git commit -m done 2>&1 | tail -3',
      stdout: ['[main 077a810] done', ' 1 file changed, 0 insertions(+), 0 deletions(-)', ' rename f => g (100%)'],
    },
    {
      command: 'git push -u origin.git main:new 2>&1 | tail -4',
      stdout: ['To origin.git', ' * [new branch]      main -> new', "branch 'main' set up to track 'origin.git/new'."],
    },
    { command: 'git push origin.git main 2>&1 | tail -4', stdout: 'Everything up-to-date' },
    {
      command: 'git merge side 2>&1 | tail -4',
      stdout: [
        "Merge made by the 'ort' strategy.",
        ' s | 1 +',
        ' 1 file changed, 1 insertion(+)',
        ' create mode 100644 s',
      ],
    },
    { command: 'git merge main 2>&1 | tail', stdout: 'Already up to date.' },
    {
      command: 'git rebase side 2>&1 | tail -1',
      stdout: 'Rebasing (1/1)\r\r\u001b[KSuccessfully rebased and updated refs/heads/main.',
    },
    { command: 'git rebase main 2>&1 | tail -1', stdout: 'Current branch main is up to date.' },
    {
      command: 'git reset -q --hard HEAD~; git pull origin.git main 2>&1 | tail -4',
      stdout: [
        'Updating 567a18e..4253013',
        'Fast-forward',
        ' f | 2 +-',
        ' 1 file changed, 1 insertion(+), 1 deletion(-)',
      ],
    },
    {
      command: 'git cherry-pick side 2>&1 | tail -4',
      stdout: [
        '[main 27ffef5] s',
        ' Date: Sat Dec 26 09:45:30 2026 +0000',
        ' 1 file changed, 1 insertion(+)',
        ' create mode 100644 s',
      ],
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git commit --allow-empty -m done 2>&1 | tail -3',
      stdout: '[main a59db02] done',
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git mv f g; git commit -m done 2>&1 | tail -3',
      stdout: ['[main 45c8744] done', ' 1 file changed, 0 insertions(+), 0 deletions(-)', ' rename f => g (100%)'],
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git push -u origin.git main:new 2>&1 | tail -4',
      stdout: ['To origin.git', ' * [new branch]      main -> new', "分支 'main' 设置为跟踪 'origin.git/new'。"],
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git push origin.git main 2>&1 | tail -4',
      stdout: 'Everything up-to-date',
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git merge side 2>&1 | tail -4',
      stdout: [
        "Merge made by the 'ort' strategy.",
        ' s | 1 +',
        ' 1 file changed, 1 insertion(+)',
        ' create mode 100644 s',
      ],
    },
    { command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git merge main 2>&1 | tail', stdout: '已经是最新的。' },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git rebase side 2>&1 | tail -1',
      stdout: '正在变基（1/1）\r\r\u001b[K成功变基并更新 refs/heads/main。',
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git rebase main 2>&1 | tail -1',
      stdout: '当前分支 main 是最新的。',
    },
    {
      command:
        'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git reset -q --hard HEAD~; git pull origin.git main 2>&1 | tail -4',
      stdout: ['更新 05fadb9..73043c4', 'Fast-forward', ' f | 2 +-', ' 1 file changed, 1 insertion(+), 1 deletion(-)'],
    },
    {
      command: 'export LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8; git cherry-pick side 2>&1 | tail -4',
      stdout: [
        '[main fbba341] s',
        ' Date: Sat Dec 26 09:45:32 2026 +0000',
        ' 1 file changed, 1 insertion(+)',
        ' create mode 100644 s',
      ],
    },
  ],
}
