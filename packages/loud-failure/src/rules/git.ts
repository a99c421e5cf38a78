import { COMPLAINT_WORDS } from 'dsh-exit-core'
import type { Rule, RuleExamples } from 'dsh-exit-core'
import { anyOf } from './common.ts'

const programs = ['git']
const REFUSED = 'git refused, so that step did nothing. Fix the cause and run it again.'

export const rules: Rule[] = [
  {
    id: 'git-conflict',
    action: 'error',
    kind: 'verdict',
    programs,
    source: 'runs of git 2.39; the Chinese forms from its message catalogue',
    message: 'git stopped on a conflict, and the operation is unfinished. Resolve it or abort.',
    cues: ['CONFLICT (', 'Automatic merge failed', 'ould not apply', '冲突（', '自动合并失败'],
    pattern:
      /^CONFLICT \([\w/ -]+\): |^Automatic merge failed|^(?:error: c|C)ould not apply [\da-f]{7}|^冲突（|^自动合并失败/,
  },
  {
    id: 'git-push-rejected',
    action: 'error',
    kind: 'verdict',
    stderr: true,
    programs,
    source: 'runs of git 2.39',
    message: 'The push was rejected, so the remote does not have these commits. Fix the cause and push again.',
    cues: ['rejected]', 'failed to push', 'Updates were rejected'],
    pattern:
      /^ ! \[(?:remote )?rejected\] .{1,600}\((?!would clobber)|^error: failed to push some refs|^hint: Updates were rejected/,
  },
  {
    id: 'git-nothing-committed',
    action: 'context',
    kind: 'complaint',
    programs,
    only: 'programs',
    source: 'runs of git 2.39',
    message: 'git made no commit, because nothing was staged.',
    cues: ['added to commit', 'nothing to commit'],
    pattern: /^(?:no changes|nothing) added to commit|^nothing to commit/,
    needsCommand: / commit\b/,
    unlessCommand: /\bstatus\b|\bstash\b/,
  },
  {
    // These refusals have no `fatal:` or `error:`.
    id: 'git-refused',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs,
    only: 'programs',
    source: 'runs of git 2.39',
    message: REFUSED,
    cues: [
      'something we can merge',
      'no tracking information',
      'git branch --set-upstream-to=<',
      'No stash entries',
      'paths are ignored by one',
      'or stash them',
      'Aborting\n',
    ],
    pattern:
      /^merge: .{1,200} - not something we can merge|^There is no tracking information|^ {4}git branch --set-upstream-to=<remote>|^No stash entries found|^Please commit (?:your changes )?or stash them|^The following paths are ignored by one|^Aborting$/,
  },
  {
    id: 'patch-failed',
    action: 'error',
    kind: 'verdict',
    programs: ['git', 'patch'],
    source: 'runs of git 2.39 and GNU patch 2.7',
    message: 'The patch did not apply, or applied only in part. Check the files before going on.',
    cues: [
      'patch failed',
      'does not apply',
      'FAILED',
      'corrupt patch',
      'Patch failed at',
      'No valid patches',
      'patch: ****',
      'find file to patch',
    ],
    pattern:
      /^error: (?:patch failed: |corrupt patch|No valid patches|\S{1,300} patch does not apply)|^Hunk #\d+ FAILED|^\d+ out of \d+ hunks? FAILED|^Patch failed at |^patch: \*{4} |^can't find file to patch/,
  },
  {
    id: 'git-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    programs,
    only: 'programs',
    source: 'runs of git 2.39 and its message catalogues',
    message: REFUSED,
    cues: COMPLAINT_WORDS.flatMap(word =>
      /^\p{sc=Han}/u.test(word) ? [`${word}: `, `${word}：`] : [`${word}: `, `${word}\u00A0:`],
    ),
    pattern: new RegExp(`^${anyOf(COMPLAINT_WORDS)}\\u00A0?(?:: |：)`),
  },
]

export const examples: RuleExamples = {
  'git-conflict': {
    hits: [
      {
        command: 'git merge topic | tail -2',
        stdout:
          'CONFLICT (content): Merge conflict in f\nAutomatic merge failed; fix conflicts and then commit the result.\n',
      },
    ],
    misses: [
      {
        why: 'it merged',
        command: 'git merge -X ours topic | tail -2',
        stdout: "Auto-merging f\nMerge made by the 'ort' strategy.\n",
      },
    ],
  },
  'git-push-rejected': {
    hits: [
      {
        command: 'git push origin.git main:topic 2>&1 | head -3',
        stdout:
          "To origin.git\n ! [rejected]        main -> topic (non-fast-forward)\nerror: failed to push some refs to 'origin.git'\n",
      },
    ],
    misses: [{ why: 'it was pushed', command: 'git push origin.git main 2>&1 | head -1', stdout: 'To origin.git\n' }],
  },
  'git-nothing-committed': {
    hits: [
      {
        command: 'git commit -m wip | tail -1',
        stdout: 'nothing added to commit but untracked files present (use "git add" to track)\n',
      },
    ],
    misses: [
      {
        why: 'git status says the same',
        command: 'git commit -qm wip --allow-empty; git status | tail -1',
        stdout: 'nothing added to commit but untracked files present (use "git add" to track)\n',
      },
    ],
  },
  'git-refused': {
    hits: [
      { command: 'git merge nosuch 2>&1 | tail', stdout: 'merge: nosuch - not something we can merge\n' },
      { command: 'git pull 2>&1 | head -1', stdout: 'There is no tracking information for the current branch.\n' },
      { command: 'git checkout topic 2>&1 | tail -1', stdout: 'Aborting\n' },
    ],
    misses: [
      { why: 'there may be nothing to restore', command: 'git stash pop || true', stderr: 'No stash entries found.\n' },
    ],
  },
  'patch-failed': {
    hits: [
      {
        command: 'git apply fix.patch; git status --short f',
        stderr: 'error: patch failed: f:1\nerror: f: patch does not apply\n',
      },
      {
        command: 'patch -p1 < fix.patch | tail -2',
        stdout: 'Hunk #1 FAILED at 1.\n1 out of 1 hunk FAILED -- saving rejects to file f.rej\n',
      },
    ],
    misses: [
      {
        why: 'it applied',
        command: 'git checkout -q HEAD~1; patch -p1 < fix.patch | tail',
        stdout: 'patching file f\n',
      },
    ],
  },
  'git-error': {
    hits: [
      { command: 'git show nosuch:f 2>&1 | head', stdout: "fatal: invalid object name 'nosuch'.\n" },
      {
        command: 'git checkout nosuch; ls f',
        stdout: 'f\n',
        stderr: "error: pathspec 'nosuch' did not match any file(s) known to git\n",
      },
      {
        command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 git log nosuch -- | head',
        stderr: "致命错误：bad revision 'nosuch'\n",
      },
    ],
    misses: [
      {
        why: 'it is a commit subject',
        command: 'git log --format=%s | head',
        stdout: 'c\nfatal: not a git repository is now handled\n',
      },
      {
        why: 'a probe with a fallback',
        command: 'git rev-parse --verify nosuch || echo absent',
        stdout: 'absent\n',
        stderr: 'fatal: Needed a single revision\n',
      },
    ],
  },
}
