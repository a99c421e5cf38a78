// Which steps may have run, and which of them could have produced the exit code?
import { hasFlag } from '../shell/flags.ts'
import type { Flow, Step } from '../shell/step.ts'
import type { AnswerRule } from './rule.ts'

/** A step that may have run, with the rules that apply to it. */
export interface Candidate {
  step: Step
  rules: AnswerRule[]
  /** The rule by which this step could have produced the exit code. */
  answer: AnswerRule | undefined
}

/** The code that a wrapper turns every failure of the step into. */
export function collapsedCode({ invocation }: Step): number | undefined {
  return invocation.wrappers.find(({ wraps }) => wraps.collapsesTo)?.wraps.collapsesTo
}

function answerOf(step: Step, rules: AnswerRule[], code: number): AnswerRule | undefined {
  if (step.position.discard) return undefined
  const collapsed = collapsedCode(step)
  if (collapsed === undefined) return rules.find(rule => rule.codes.includes(code))
  return collapsed === code ? rules.find(rule => rule.printsNothing) : undefined
}

function wouldHavePrinted(step: Step, rules: AnswerRule[]): boolean {
  if (step.streams.stdout.to !== 'stdout' || collapsedCode(step) !== undefined) return false
  return rules.some(rule => rule.printsOnSuccess && !hasFlag(step.invocation, rule.muteWith))
}

/** With no output at all, a step that prints on success did not succeed, and the steps after its `&&` did not run. */
export function findCandidates(
  flow: Flow,
  rulesFor: (step: Step) => AnswerRule[],
  code: number,
  outputIsEmpty: boolean,
): Candidate[] {
  const unsuccessful = new Set<Step | undefined>()
  const candidates: Candidate[] = []
  for (const step of flow.steps) {
    if (unsuccessful.has(step.position.after)) {
      unsuccessful.add(step)
      continue
    }
    const rules = rulesFor(step)
    if (outputIsEmpty && wouldHavePrinted(step, rules)) unsuccessful.add(step)
    candidates.push({ step, rules, answer: answerOf(step, rules, code) })
  }
  return candidates
}
