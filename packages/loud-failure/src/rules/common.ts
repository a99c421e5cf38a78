// What rules of one sort have in common.
import { escapeRegExp } from 'dsh-exit-core'
import type { Rule } from 'dsh-exit-core'

type Shared = Pick<Rule, 'action' | 'kind' | 'message' | 'stderr'>

export const TESTS_FAILED: Shared = {
  action: 'error',
  kind: 'verdict',
  message: 'Tests failed. Fix them, or report that they fail.',
}
export const NO_TESTS: Shared = {
  action: 'context',
  kind: 'warning',
  message: 'No test ran, so nothing was verified. Check the filter and the path.',
}
export const BUILD_FAILED: Shared = {
  action: 'error',
  kind: 'verdict',
  message: 'The build failed, so any artefact is stale. Fix the errors and rebuild.',
}
export const CHECK_FAILED: Shared = {
  action: 'error',
  kind: 'verdict',
  message: 'The check found errors. Fix them and run it again.',
}
export const TASK_FAILED: Shared = {
  action: 'error',
  kind: 'verdict',
  message: 'The task failed. Find the cause in the output and run it again.',
}
export const INSTALL_FAILED: Shared = {
  action: 'error',
  kind: 'verdict',
  stderr: true,
  message: 'The packages were not installed. Fix the cause and install again.',
}
export const CRASHED: Shared = {
  action: 'error',
  kind: 'crash',
  stderr: true,
  message: 'An uncaught error stopped the program. Fix it before using any result.',
}

/** Regex source that matches any of the phrases. */
export const anyOf = (phrases: readonly string[]): string => `(?:${phrases.map(escapeRegExp).join('|')})`

/** For a rule that is only a list of phrases, anywhere in a line. */
export const phrases = (cues: readonly string[]): Pick<Rule, 'cues' | 'pattern'> => ({
  cues,
  pattern: new RegExp(anyOf(cues)),
})
