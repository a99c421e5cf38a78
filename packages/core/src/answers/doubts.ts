// Could any step have failed without our seeing it? This file looks only at the command.
import { hasFlag } from '../shell/flags.ts'
import type { Wrapper } from '../shell/invocation.ts'
import { isVisible, nameOf } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import type { Candidate } from './candidates.ts'

const keepsStatus = ({ position }: Step): boolean => !position.discard && !position.beforeLastStage && !position.repeats

/** The end of input is `while read`'s answer, and a program that is there can tell its version. */
function isTrivial({ invocation: { name, args, flags }, position }: Step): boolean {
  return (name === 'read' && position.discard === 'condition') || (args.length === 1 && flags.has('--version'))
}

/** Without a pattern, some searches print their usage on stdout, where a pipe hides it. */
function lacksPattern({ invocation }: Step): boolean {
  const exceptions = invocation.program.syntax?.needsScriptUnless
  return exceptions !== undefined && invocation.scripts.length === 0 && !hasFlag(invocation, exceptions)
}

function failsSilently(wrapper: Wrapper): boolean {
  return wrapper.wraps.ownFailure === 'silent' || hasFlag(wrapper, wrapper.program.errors?.hiddenBy)
}

/** Whether the exit code alone shows that the step had no error. */
export function clearedByCode({ step, rules }: Candidate, flow: Flow, code: number): boolean {
  // PowerShell reports every native failure as 1.
  if (flow.shell === 'pwsh') return false
  if (step.invocation.wrappers.some(({ wraps }) => wraps.collapsesTo || wraps.ownFailure !== 'distinct-code'))
    return false
  if (rules.some(rule => rule.errors === 'none')) return true
  return keepsStatus(step) && rules.some(rule => rule.errors === 'distinct' && rule.codes.includes(code))
}

function canFailSilently(step: Step): boolean {
  const { program, origin, args } = step.invocation
  if (origin !== 'system' || !(program.errors?.shown || isTrivial(step))) return true
  return args.some(({ value }) => program.errors?.silentWith?.test(value))
}

/** Why this step could have failed unseen, or undefined if it could not. */
export function whyFailureCouldHide(candidate: Candidate, flow: Flow, code: number): string | undefined {
  const { step, rules, answer } = candidate
  const { invocation, position, streams } = step
  const { errors } = invocation.program
  const name = nameOf(step)
  if (flow.shadowed.has(invocation.path)) return `${name} is a function or an alias here`
  if (position.negated) return `the ! may have turned ${name}'s success into the ${code}`
  if (position.discard === 'background') return `${name} runs in the background`
  if (!keepsStatus(step) && invocation.wrappers.some(({ wraps }) => wraps.interrupts))
    return `${name} may have timed out unseen`
  const quietWrapper = invocation.wrappers.find(failsSilently)
  if (quietWrapper) return `${quietWrapper.name} can fail without a word, so ${name} may not have run`
  if (streams.setupHidden) return `a redirection or expansion for ${name} could have failed with its error hidden`
  if (lacksPattern(step)) return `${name} was given no pattern`
  if (rules.length > 0) {
    if (invocation.argumentMayVanish) return `an argument of ${name} may have expanded to nothing`
    if (answer && position.aborts) return `under set -e, ${name} may have ended the script early`
    if (clearedByCode(candidate, flow, code)) return undefined
  } else if (canFailSilently(step)) {
    return position.discard
      ? `${name} can fail without a word, and its status was discarded`
      : `the ${code} may be ${name}'s, which is not a known answer`
  } else if (errors?.shown === 'never-fails' && invocation.wrappers.length === 0) return undefined

  const silenced = hasFlag(invocation, errors?.hiddenBy) && !hasFlag(invocation, errors?.shownBy)
  if (isVisible(streams.stderr) && !silenced) return undefined
  if (position.discard) return `${name}'s errors are hidden, so it may have failed`
  return `${name}'s errors are hidden, so the ${code} may be ${name}'s${answer ? ' error' : ''}`
}
