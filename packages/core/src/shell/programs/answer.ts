// An answer is an exit code with which a program replies to a question, such as grep's 1 for "no match".
import { hasFlag } from './flags.ts'
import type { Flow, Step } from '../step.ts'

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
  when?: (step: Step, flow: Flow) => boolean
}

export function appliesTo(answer: Answer, step: Step, flow: Flow): boolean {
  if (answer.flags && !hasFlag(step.invocation, answer.flags)) return false
  if (hasFlag(step.invocation, answer.unless)) return false
  return answer.when?.(step, flow) ?? true
}

/** The catalogue's answers that the step can give. A project's own script gives none, whatever its name. */
export function answersOf(step: Step, flow: Flow): Answer[] {
  const { command, origin } = step.invocation
  const listed = origin === 'project' ? undefined : flow.catalogue.answers.get(command)
  return listed?.filter(answer => appliesTo(answer, step, flow)) ?? []
}

export const asksQuestion = (step: Step, flow: Flow): boolean => answersOf(step, flow).length > 0
