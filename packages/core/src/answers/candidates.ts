// Which steps may have run, and which of them could have produced the exit code?
import type { Outcome } from '../outcome/outcome.ts'
import { CLOSED_PIPE, statusOf } from '../outcome/statuses.ts'
import { hasFlag } from '../shell/flags.ts'
import { isDiscarded } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import { plain } from '../text/text.ts'
import type { AnswerRule } from './rule.ts'
import type { AnswerTable } from './table.ts'

/** A non-zero exit that is to be explained. */
export interface Exit {
  outcome: Outcome
  flow: Flow
  code: number
}

/** A step that may have run, with the rules that apply to it. */
export interface Candidate {
  step: Step
  rules: AnswerRule[]
  /** What it is recorded to have exited with, each time that it ran. */
  codes: number[] | undefined
  /** The rule by which this step could have produced the exit code. */
  answer: AnswerRule | undefined
}

/** The code that a wrapper turns every failure of the step into. */
export function wrapperCode({ invocation }: Step): number | undefined {
  return invocation.wrappers.find(({ wraps }) => wraps.collapsesTo)?.wraps.collapsesTo
}

/** Whether the step's own code is lost on the way out. PowerShell reports every failure as 1, unless told not to. */
export function isCollapsed(step: Step, { shell, tree }: Flow): boolean {
  return wrapperCode(step) !== undefined || (shell === 'pwsh' && !(tree.type === 'list' && tree.passesCode))
}

/** The rule by which `code`, as it came out of the step's wrappers, is an answer. */
export function ruleForCode(
  step: Step,
  rules: AnswerRule[],
  code: number,
  { flow, outcome }: Exit,
): AnswerRule | undefined {
  if (!isCollapsed(step, flow)) return rules.find(rule => rule.codes.includes(code))
  const fromWrapper = flow.shell === 'pwsh' ? undefined : wrapperCode(step)
  if (fromWrapper !== undefined) return fromWrapper === code ? rules.find(rule => rule.printsNothing) : undefined
  const proven = (rule: AnswerRule): boolean =>
    rule.proof?.test(plain(outcome.stdout.text)) ?? rule.codes.includes(code)
  return rules.find(rule => (code === 1 ? proven(rule) : rule.codes.includes(code)))
}

function wouldHavePrinted(step: Step, rules: AnswerRule[]): boolean {
  if (step.streams.stdout.to !== 'stdout' || wrapperCode(step) !== undefined) return false
  return rules.some(rule => rule.printsOnSuccess && !hasFlag(step.invocation, rule.muteWith))
}

/** With no output at all, a step that prints on success did not succeed, and the steps after its `&&` did not run. */
export function findCandidates(exit: Exit, table: AnswerTable): Candidate[] {
  const { outcome, flow, code } = exit
  const unsuccessful = new Set<Step | undefined>()
  const candidates: Candidate[] = []
  for (const step of flow.steps) {
    const status = statusOf(step, outcome)
    if (status.kind === 'skipped' || (status.kind === 'unknown' && unsuccessful.has(step.position.after))) {
      unsuccessful.add(step)
      continue
    }
    const rules = table.rulesFor(step, flow)
    if (outcome.stdout.text === '' && wouldHavePrinted(step, rules)) unsuccessful.add(step)
    const codes = status.kind === 'exited' && !status.codes.includes(CLOSED_PIPE) ? status.codes : undefined
    // A reader answers for the closed pipe of the step before it.
    const mayDecide = !isDiscarded(step) && (codes === undefined || codes.at(-1) === code || code === CLOSED_PIPE)
    candidates.push({ step, rules, codes, answer: mayDecide ? ruleForCode(step, rules, code, exit) : undefined })
  }
  return candidates
}
