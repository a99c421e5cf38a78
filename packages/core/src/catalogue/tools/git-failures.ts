// How git and patch say that they failed.
import type { FailureRule } from '../../failures/rule.ts'
import { COMPLAINT_WORDS } from '../any-program/phrases.ts'
import { NOTHING_RAN, phrases, startsWith } from '../common.ts'
import type { Examples } from '../examples.ts'
import { mayStopOnConflict } from './git-conflicts.ts'

/** Chinese may have a wide colon, and French has a space before it. */
const signatures = (word: string): string[] => [
  `${word}: `,
  /^\p{sc=Han}/u.test(word) ? `${word}：` : `${word}\u00A0: `,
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
}
