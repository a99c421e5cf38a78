// Did the command expect a step to fail?
import { hasFlag } from '../shell/flags.ts'
import type { Flow } from '../shell/flow.ts'
import { asksAboutItself } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Rule } from './rule.ts'

export type Expectation = 'expected' | 'tolerated' | 'unexpected'

const IMPORT_ONLY = /^\s*(?:import |from \S+ import |require\b|use \w)/

/** It only finds out whether something is there, or removes what may not be. */
function isProbe(step: Step): boolean {
  const { role, searches, tidies } = step.traits
  const importsOnly =
    hasFlag(step, ['-c', '-e', '-r']) && step.operands.some(code => code.length < 200 && IMPORT_ONLY.test(code))
  return (
    asksAboutItself(step) || importsOnly || tidies === true || ((role === 'lists' || role === 'shows') && !searches)
  )
}

/** The next step prints its status, as in `x; echo $?`. */
function statusIsShown(step: Step, { steps }: Flow): boolean {
  return steps[steps.indexOf(step) + 1]?.args.some(word => word.value.includes('$?')) ?? false
}

export function expectationOf(step: Step, { kind }: Rule, flow: Flow): Expectation {
  const { handling } = step
  if (kind === 'warning') return 'unexpected'
  if (!handling) {
    const looksAround =
      kind === 'complaint' &&
      step.discard === 'sequence' &&
      (step.traits.role === 'lists' || step.traits.tidies || statusIsShown(step, flow))
    return looksAround || asksAboutItself(step) ? 'tolerated' : 'unexpected'
  }
  if (kind === 'verdict') return handling === 'replaced' || handling === 'tested' ? 'tolerated' : 'unexpected'
  if (handling === 'replaced' || asksAboutItself(step)) return 'expected'
  // `grep … || true` expects "no match", not an error.
  if (kind === 'mistake' || step.traits.searches) return 'unexpected'
  if (isProbe(step)) return 'expected'
  if (kind === 'crash') return handling === 'tested' ? 'tolerated' : 'unexpected'
  return handling === 'ignored' ? 'tolerated' : 'expected'
}
