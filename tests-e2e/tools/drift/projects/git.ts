import type { Project } from './project.ts'

/** `rival` conflicts with `main`, and `side` merges cleanly. */
const HISTORY = `git init -qb main; git add .; git commit -qm one
  git switch -qc rival; echo rival >a.txt; git commit -qam rival
  git switch -qc side main; echo side >b.txt; git add .; git commit -qm side
  git switch -q main; echo main >a.txt; git commit -qam main
  git clone -q --bare . .git/remote; git remote add origin .git/remote; git fetch -q`
const REFUSING_HOOK = `printf '#!/bin/sh\\necho "2 problems"; echo; exit 1' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`

export const projects: Project[] = [
  {
    tool: 'git',
    install: { conda: ['git'] },
    files: { 'a.txt': 'one\n' },
    setup: HISTORY,
    healthy: [
      'git status',
      'git merge --no-edit side',
      'git rebase side',
      'git push origin main:new',
      'git pull origin main',
      'git switch side',
      { setup: 'echo two >a.txt', run: 'git commit -am "Fix the fatal error"' },
      { setup: 'echo two >a.txt', run: 'git rebase --autostash side' },
      { setup: 'echo two >a.txt; git stash', run: 'git stash pop' },
    ],
    broken: [
      'git merge rival',
      'git rebase rival',
      'git cherry-pick rival',
      'git switch nosuch',
      'git commit -m nothing',
      'git push origin +side:side rival:main',
      { setup: 'echo two >a.txt', run: 'git switch rival' },
      { setup: `echo two >a.txt; ${REFUSING_HOOK}`, run: 'git commit -am two' },
      {
        setup: 'git reset --hard main~; echo two >a.txt',
        run: 'git rebase --autostash rival',
        needsLines: 3,
        exitsZero: true,
      },
      { setup: 'git reset --hard main~; echo two >a.txt', run: 'git pull --autostash origin rival', exitsZero: true },
    ],
    answers: ['git grep nothing', 'git diff --quiet rival', 'git merge-base --is-ancestor rival main'],
  },
]
