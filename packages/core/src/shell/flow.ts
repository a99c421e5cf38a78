// A flow is all the steps of a command line, with the catalogue that they were read by.
import { answerWith, appliesTo } from './programs/answer.ts'
import type { Answer } from './programs/answer.ts'
import type { Catalogue, Purpose } from './programs/catalogue.ts'
import type { Step } from './step.ts'
import type { Assignment, Command, Node, Shell } from './syntax/tree.ts'

/** What the steps do to the shell. */
export interface ShellState {
  /** Names that a function or an alias has taken. */
  shadowed: Set<string>
  /** Variables that are put into the environment of later steps. */
  exported: Assignment[]
  /** Why no program name or stream can be taken at face value. */
  altered: string | undefined
  /** It ends inside a here-document. */
  isUnfinished: boolean
  /** `set -x` prints the commands on stderr. */
  traces: boolean
}

export interface Flow extends ShellState {
  known: true
  shell: Shell
  /** The command's text. */
  source: string
  catalogue: Catalogue
  tree: Node
  /** What each `bash -c` or the like runs. Its steps stand in the place of that command. */
  scripts: Map<Command, Node>
  /** The calls of the command's own functions, each with the body as it was defined. `scripts` has them too. */
  calls: Map<Command, Node>
  /** Each function's body, with the means to read it where it stands. That is done if no call of it is read. */
  definitions: Map<Node, () => void>
  /** In the order they start, so a substitution comes before the step that uses it. */
  steps: Step[]
  /** The `> log` of each `{ …; } > log`, as a step with no program. It can fail, and then nothing inside it runs. */
  redirections: Step[]
}

/** A longer operand is code or prose. */
const MAX_OPERAND_CHARS = 120

/** Whether the step's name, or one of its first operands, suggests this purpose. It is a guess. */
export function suggests({ invocation: { command, operands } }: Step, purpose: Purpose, { catalogue }: Flow): boolean {
  const words = [command, ...operands.slice(0, 3)].filter(word => word.length <= MAX_OPERAND_CHARS)
  return words.some(word => catalogue.phrases.suggests[purpose].test(word))
}

/** The catalogue's answers that the step can give. A project's own script gives none, whatever its name. */
export function answersOf(step: Step, flow: Flow): Answer[] {
  const { command, origin } = step.invocation
  const listed = origin === 'project' ? undefined : flow.catalogue.answers.get(command)
  return listed?.filter(answer => appliesTo(answer, step, flow)) ?? []
}

export const asksQuestion = (step: Step, flow: Flow): boolean => answersOf(step, flow).length > 0

export const isAnswer = (step: Step, code: number, flow: Flow): boolean =>
  answerWith(code, step, answersOf(step, flow)) !== undefined
