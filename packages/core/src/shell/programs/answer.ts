// An answer is an exit code with which a program replies to a question, such as grep's 1 for "no match".
import { hasFlag } from './flags.ts'
import type { Step } from '../step.ts'

/** The command that a step is in. */
export interface Neighbours {
  steps: readonly Step[]
}

/** Both plugins go by this: for loud-failure the code is no failure, and benign-exit may explain it. */
export interface Answer {
  /** Programs, each with any subcommand that the catalogue knows. */
  commands: string[]
  codes: number[]
  /** It is a question only with one of these flags, as `rpm -q` is and `rpm -i` is not. */
  flags?: string[]
  /** It is no question with one of these flags. */
  unless?: string[]
  /** Any further condition. */
  when?: (step: Step, flow: Neighbours) => boolean
}

export function appliesTo(answer: Answer, step: Step, flow: Neighbours): boolean {
  if (answer.flags && !hasFlag(step.invocation, answer.flags)) return false
  if (hasFlag(step.invocation, answer.unless)) return false
  return answer.when?.(step, flow) ?? true
}

/** `xargs grep x` exits 123 for any failure of grep's. */
export function wrapperCode({ invocation }: Step): number | undefined {
  return invocation.wrappers.find(({ wraps }) => wraps.collapsesTo)?.wraps.collapsesTo
}

/** Windows has one code as both -1073741819 and 3221225477. */
export const unsigned = (code: number): number => code >>> 0

/** Is this code an answer? This is the one place that says so. `code` is as it came out of the step's wrappers. */
export function answerWith<Listed extends Answer>(code: number, step: Step, answers: Listed[]): Listed | undefined {
  const collapsed = wrapperCode(step)
  if (collapsed !== undefined) return collapsed === code ? answers[0] : undefined
  return answers.find(answer => answer.codes.includes(unsigned(code)))
}
