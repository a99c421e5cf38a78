import { hasFlag } from '../shell/flags.ts'
import type { Step } from '../shell/step.ts'

/** A rule: a command that asks a question, and the exit codes that are its documented answer. */
export interface Query {
  id: string
  /** Programs, with any subcommand that core's program table knows. */
  commands: string[]
  codes: number[]
  /** Completes "exit 1 = …". */
  reason: string
  source: string
  /** It is a query only with one of these flags. */
  flags?: string[]
  /** With one of these flags it is not this query. */
  unless?: string[]
  /** Any further condition. */
  when?: (step: Step) => boolean
  /**
   * `distinct`: its errors have other codes, so the answer can be trusted with stderr hidden. `none`: it
   * has no errors once it has operands. Absent: only a visible complaint tells an error from the answer.
   */
  errors?: 'distinct' | 'none'
  /** It prints nothing when it gives this answer, except with one of `printsWith`. */
  silent?: true
  printsWith?: string[]
  /** Otherwise, where its errors share the code: the only lines that it prints as the answer. */
  prints?: RegExp
  /** It prints something whenever it exits 0, except with one of `muteWith`. */
  confirms?: true
  muteWith?: string[]
  /** It can print a stored line as it is, and so imitate an exit marker. */
  echoes?: true
  /** A line that it writes to stderr as part of the answer. */
  harmless?: RegExp
}

/**
 * For tests only; the build drops them. `answer` and `error` are run in real bash, in a small project
 * with a git history. `recorded` stands in where the program needs a network or a running service manager.
 */
export type QueryExamples = Record<
  string,
  | { answer: string; error: string }
  | { recorded: { command: string; stdout: string; error: [code: number, stderr: string] } }
>

export function asks(query: Query, step: Step): boolean {
  return (!query.flags || hasFlag(step, query.flags)) && !hasFlag(step, query.unless) && (query.when?.(step) ?? true)
}

export const hasOperand = (step: Step): boolean => step.operands.length > 0 && !step.operands.includes('')
