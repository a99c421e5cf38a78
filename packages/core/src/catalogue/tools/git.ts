// git's subcommands, and how their good runs end.
import type { CodeMeanings, SuccessLine } from '../../failures/rule.ts'
import type { Facts, Output, Program, Syntax } from '../../shell/programs/program.ts'
import { labelled, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'
import { MERGING, settlesConflict } from './git-conflicts.ts'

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

export const meanings: CodeMeanings[] = [
  {
    commands: ['git'],
    codes: { 128: 'fatal error', 129: 'bad usage' },
    source: 'api-error-handling in the documentation of git',
  },
  {
    commands: ['git commit'],
    codes: { 1: 'no commit was made', 128: 'fatal error', 129: 'bad usage' },
    mild: [1],
    source: 'runs of git 2.39',
  },
]

export const examples: Examples = {
  meanings: {
    'git': { 128: 'git show missing', 129: 'git status --nosuch' },
    'git commit': { 1: 'git commit -m none', 128: 'git commit -F missing', 129: 'git commit --nosuch' },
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
