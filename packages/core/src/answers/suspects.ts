// Could any step have failed without our seeing it? This file looks only at the command.
import { hasFlag } from '../shell/flags.ts'
import type { Flow } from '../shell/flow.ts'
import { isVisible, nameOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Query } from './query.ts'

/** A step that may have run, with the rules that apply to it. */
export interface Suspect {
  step: Step
  queries: Query[]
  /** The rule by which this step could have produced the exit code. */
  answer: Query | undefined
}

const keepsStatus = (step: Step): boolean => !step.discard && !step.outranked && !step.repeats

/** The end of input is `while read`'s answer, and a program that is there can tell its version. */
const isTrivial = (step: Step): boolean =>
  (step.program === 'read' && step.discard === 'condition') || (step.args.length === 1 && step.flags.has('--version'))

/** Without a pattern, ack, ag and bzgrep print their usage on stdout, where a pipe hides it. */
const lacksPattern = (step: Step): boolean =>
  step.traits.needsPatternUnless !== undefined &&
  step.scripts.length === 0 &&
  !hasFlag(step, step.traits.needsPatternUnless)

function answerOf(step: Step, queries: Query[], code: number): Query | undefined {
  if (step.discard) return undefined
  const collapsed = step.wrappers.find(wrapper => wrapper.collapses)?.collapses
  if (collapsed === undefined) return queries.find(query => query.codes.includes(code))
  return collapsed === code ? queries.find(query => query.silent) : undefined
}

/** The steps that may have run. With no output at all, a step that confirms success did not succeed. */
export function findSuspects(
  flow: Flow,
  queriesFor: (step: Step) => Query[],
  code: number,
  outputIsEmpty: boolean,
): Suspect[] {
  const unsuccessful = new Set<Step>()
  const suspects: Suspect[] = []
  for (const step of flow.steps) {
    if (step.after && unsuccessful.has(step.after)) {
      unsuccessful.add(step)
      continue
    }
    const queries = queriesFor(step)
    const wouldHavePrinted =
      step.stdout.to === 'stdout' &&
      step.wrappers.every(wrapper => !wrapper.collapses) &&
      queries.some(query => query.confirms && !hasFlag(step, query.muteWith))
    if (outputIsEmpty && wouldHavePrinted) unsuccessful.add(step)
    suspects.push({ step, queries, answer: answerOf(step, queries, code) })
  }
  return suspects
}

/** Whether the exit code alone shows that the step had no error. */
export function clearedByCode({ step, queries }: Suspect, flow: Flow, code: number): boolean {
  // PowerShell reports every native failure as 1.
  if (flow.shell === 'pwsh' || step.wrappers.some(wrapper => wrapper.collapses || wrapper.failsWithOne)) return false
  if (queries.some(query => query.errors === 'none')) return true
  return keepsStatus(step) && queries.some(query => query.errors === 'distinct' && query.codes.includes(code))
}

/** Why this step could have failed unseen, or undefined if it could not. */
export function doubtAbout(suspect: Suspect, flow: Flow, code: number): string | undefined {
  const { step, queries, answer } = suspect
  const { traits } = step
  const name = nameOf(step)
  if (flow.shadowed.has(step.path)) return `${name} is a function or an alias here`
  if (step.negated) return `the ! may have turned ${name}'s success into the ${code}`
  if (step.discard === 'background') return `${name} runs in the background`
  if (!keepsStatus(step) && step.wrappers.some(wrapper => wrapper.interrupts))
    return `${name} may have timed out unseen`
  if (step.setupHidden) return `a redirection or expansion for ${name} could have failed with its error hidden`
  if (lacksPattern(step)) return `${name} was given no pattern`
  if (queries.length > 0) {
    if (step.argumentMayVanish) return `an argument of ${name} may have expanded to nothing`
    if (answer && step.aborts) return `under set -e, ${name} may have ended the script early`
    if (clearedByCode(suspect, flow, code)) return undefined
  } else {
    if (traits.fails === 'never' && step.origin === 'system' && step.wrappers.length === 0) return undefined
    const silentFailure =
      !(traits.fails || isTrivial(step)) ||
      step.origin !== 'system' ||
      step.args.some(({ value }) => traits.silentWith?.test(value))
    if (silentFailure)
      return step.discard
        ? `${name} can fail without a word, and its status was discarded`
        : `the ${code} may be ${name}'s, which is not a known answer`
  }
  const silenced = hasFlag(step, traits.quiet) && !hasFlag(step, traits.unquiet)
  if (isVisible(step.stderr) && !silenced) return undefined
  return `${name}'s errors are hidden, so ${step.discard ? 'it may have failed' : `the ${code} may be ${name}'s${answer ? ' error' : ''}`}`
}
