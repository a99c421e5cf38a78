// What a command does about the failure of one of its steps.
import { hasFlag } from '../shell/flags.ts'
import { asksAboutItself, inlineCode, suggests } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'

const LAST_STATUS = /\$\{?\?|\$LASTEXITCODE/i
const ALL_STATUSES = /PIPESTATUS/
const MAX_PROBE_CHARS = 200

/** Whether an `if`, a `!` or an `||` gets the step's own status, and not that of a later stage of its pipeline. */
export function isTested({ position: { discards } }: Step): boolean {
  const first = discards.find(discard => discard !== 'substitution')
  return first === 'condition' || first === 'negation' || first === 'fallback'
}

/** The command acts on the failure, reports it or asserts it. `|| true` does none of these. */
export function isHandled(step: Step): boolean {
  const { handling } = step.position
  return handling === 'asserted' || (isTested(step) && handling !== 'ignored')
}

/** The step after its pipeline looks at its status, as in `x; echo $?`. */
export function statusIsShown(step: Step, { steps }: Flow): boolean {
  const next = steps
    .slice(steps.indexOf(step) + 1)
    .find(each => each.streams.stdin.from !== 'pipe' && each.span.start >= step.span.end)
  const text = next?.text ?? ''
  return ALL_STATUSES.test(text) || (LAST_STATUS.test(text) && !step.position.discards.includes('pipe'))
}

/** Inline code that only loads modules, and perhaps prints a version. */
function onlyImports(step: Step, { catalogue }: Flow): boolean {
  const code = inlineCode(step)
  if (code === undefined || code.length > MAX_PROBE_CHARS) return false
  const statements = code
    .split(/[;\n]/)
    .map(statement => statement.trim())
    .filter(Boolean)
  return statements.every(statement => catalogue.phrases.code.onlyImports.test(statement))
}

/** It only finds out whether something is there, or removes what may not be. */
export function isProbe(step: Step, flow: Flow): boolean {
  const { output, searches, mayHaveNothingToDo } = step.invocation.program
  if (mayHaveNothingToDo || asksAboutItself(step)) return true
  if (hasFlag(step.invocation, output?.noneWith)) return false
  if (output?.kind === 'facts' || output?.kind === 'stored') return !searches
  return onlyImports(step, flow) || suggests(step, 'tidying', flow)
}

/** A wrapper stops it after a while, and the command means that to happen. */
export function isStoppedOnPurpose(step: Step, flow: Flow): boolean {
  const { wrappers, program } = step.invocation
  if (
    !wrappers.some(({ wraps }) => wraps.interrupts) ||
    program.output?.kind === 'tests' ||
    suggests(step, 'tests', flow)
  )
    return false
  return step.position.handling !== undefined || program.output?.kind === 'stored' || suggests(step, 'server', flow)
}

/** It is a checker that is asked to exit 0 whatever it finds. */
export function asksForZero({ invocation }: Step, { catalogue }: Flow): boolean {
  return invocation.args.some(({ value }) => catalogue.phrases.asksForZero.test(value))
}
