// The one question that both engines ask of the recorder: what did this step exit with?
import type { Step } from '../shell/step.ts'
import type { Outcome } from './outcome.ts'

export type StepStatus =
  /** One code for each time that it ran. */
  | { kind: 'exited'; codes: number[] }
  /** It is in a subshell or the like, which failed as a whole. All its steps get this same object. */
  | { kind: 'shared'; codes: number[] }
  | { kind: 'skipped' }
  /** The engines fall back on the command and its text. */
  | { kind: 'unknown' }

export const UNKNOWN: StepStatus = { kind: 'unknown' }

/** What a program that a closed pipe stopped exits with. It says nothing of how the program would have ended. */
export const CLOSED_PIPE = 141

export const statusOf = (step: Step, { statuses }: Outcome): StepStatus => statuses?.(step) ?? UNKNOWN

/** It is recorded as 0, each time that it ran. */
export function succeeded(status: StepStatus): boolean {
  return status.kind === 'exited' && status.codes.every(code => code === 0)
}
