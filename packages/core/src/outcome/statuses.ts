// What the recorder can tell of a step.
import type { Span } from '../shell/syntax/tree.ts'

export type StepStatus =
  /** One code for each time that it ran. */
  | { kind: 'exited'; codes: number[] }
  /** It is in a subshell or the like, which failed as a whole. All its steps get this same object. */
  | { kind: 'shared'; codes: number[]; span: Span }
  | { kind: 'skipped' }
  /** The engines fall back on the command and its text. */
  | { kind: 'unknown' }

export const UNKNOWN: StepStatus = { kind: 'unknown' }
