// Which of a command's git steps can stop on a conflict, and whether the rest of the command deals with it.
import { hasFlag } from '../../shell/programs/flags.ts'
import type { LaterUse } from '../../shell/programs/program.ts'
import { losesStatus } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'

/** The operations that stop on a conflict. */
export const MERGING: string[] = ['git merge', 'git pull', 'git rebase', 'git cherry-pick', 'git revert', 'git am']

/** `git checkout --theirs f` */
const takesSide = (use: LaterUse): boolean => use.command.startsWith('git') && hasFlag(use, ['--ours', '--theirs'])
const givesUp = (use: LaterUse): boolean => use.command.startsWith('git ') && hasFlag(use, ['--abort', '--skip'])
/** `git add -A` alone would commit the conflict's markers. */
const mayEdit = (use: LaterUse): boolean => takesSide(use) || use.command === 'git rm' || !use.command.startsWith('git')

/** Whether the later steps show that a conflict was expected, and deal with it. */
export function settlesConflict(later: readonly LaterUse[]): boolean {
  // `git merge x || git merge --abort`
  if (later.some(givesUp)) return true
  // `git cherry-pick x; echo both >f; git add f; git cherry-pick --continue`
  const resumes = later.findIndex(use => use.command.startsWith('git ') && use.flags.has('--continue'))
  if (resumes >= 0) return later.slice(0, resumes).some(mayEdit)
  // `git merge x; git checkout --theirs f; git commit -a`. Any other edit before a commit may be ordinary work.
  const commits = later.findLastIndex(use => use.command === 'git commit')
  return commits >= 0 && later.slice(0, commits).some(takesSide)
}

/** Any other program may be a script that runs git. */
export function mayStopOnConflict(step: Step): boolean {
  const { name, command, flags } = step.invocation
  if (name !== 'git') return true
  if (givesUp(step.invocation) && !flags.has('--skip')) return false
  // `…; git rebase --continue` that exits 0 met no new conflict.
  if (flags.has('--continue')) return losesStatus(step)
  // `git stash pop`, `git checkout -m`, `git apply -3`
  return [...MERGING, 'git stash', 'git'].includes(command) && !takesSide(step.invocation)
}
