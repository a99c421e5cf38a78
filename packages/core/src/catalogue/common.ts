// What the families share: the shape of their examples, and the parts that rules of one sort have in common.
import type { FailureRule } from '../failures/rule.ts'
import type { Step } from '../shell/step.ts'
import type { LineShape } from '../text/scanner.ts'
import { escapeRegExp } from '../text/text.ts'

/** For tests only; the build drops them. */
export interface Examples {
  /** By rule id: real runs that it must catch, and near-misses with the reason. */
  failures?: Record<string, { hits: Run[]; misses: (Run & { why: string })[] }>
  /**
   * By rule id. `answer` and `error` are run in real bash, in a small project with a git history. `recorded` stands
   * in where the program cannot run in a test.
   */
  answers?: Record<string, { answer: string; error: string } | { recorded: Recorded }>
}

/** A run that exited 0. Its output is a line or a list of lines. */
interface Run {
  command: string
  stdout?: string | string[]
  stderr?: string | string[]
  tool?: 'pwsh'
}

interface Recorded {
  command: string
  stdout: string
  error: [code: number, stderr: string]
}

type Sort = Pick<FailureRule, 'action' | 'kind' | 'message' | 'stderr'>

export const TESTS_FAILED: Sort = {
  action: 'error',
  kind: 'summary',
  message: 'Tests failed. Fix them, or report that they fail.',
}
export const NO_TESTS: Sort = {
  action: 'context',
  kind: 'warning',
  message: 'No test ran, so nothing was verified. Check the filter and the path.',
}
export const BUILD_FAILED: Sort = {
  action: 'error',
  kind: 'summary',
  message: 'The build failed, so any artefact is stale. Fix the errors and rebuild.',
}
export const CHECK_FAILED: Sort = {
  action: 'error',
  kind: 'summary',
  message: 'The check found errors. Fix them and run it again.',
}
export const TASK_FAILED: Sort = {
  action: 'error',
  kind: 'summary',
  message: 'The task failed. Find the cause in the output and run it again.',
}
export const INSTALL_FAILED: Sort = {
  action: 'error',
  kind: 'summary',
  stderr: true,
  message: 'The packages were not installed. Fix the cause and install again.',
}
export const CRASHED: Sort = {
  action: 'error',
  kind: 'crash',
  stderr: true,
  message: 'An uncaught error stopped the program. Fix it before using any result.',
}

/** Regex source that matches any of the phrases. */
export const anyOf = (phrases: readonly string[]): string => `(?:${phrases.map(escapeRegExp).join('|')})`

/** A line that holds one of the phrases, anywhere. */
export const phrases = (cues: readonly string[]): LineShape => ({ cues, pattern: new RegExp(anyOf(cues)) })

export const hasOperand = ({ invocation: { operands } }: Step): boolean => operands.length > 0 && !operands.includes('')
