// Is a program used only in ways in which a test has seen the real one complain when it fails? Anything else is a doubt.
import type { Reason } from '../plugin/verdict.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import type { Arguments, Facts, Use } from '../shell/programs/program.ts'
import { nameOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { Assignment } from '../shell/syntax/tree.ts'
import type { Candidate } from './candidates.ts'
import { because } from './reasons.ts'

/** `curl -s`, but not `curl -sS` */
export const hidesErrors = (use: Arguments, { errors }: Facts): boolean =>
  hasFlag(use, errors?.hiddenBy) && !hasFlag(use, errors?.shownBy)

/** An extra rule is about it, so the user vouches for its arguments. */
export const isUsersProgram = ({ rules }: Candidate): boolean => rules.some(rule => rule.fromUser)

/** A wrapper, or a program before its subcommand, has only flags. */
function doubtAboutArguments(step: string, use: Arguments, { errors = {} }: Facts): Reason | undefined {
  const { provenFlags = [], hiddenBy = [], shownBy = [], provenIf } = errors
  const proven = ['--', ...provenFlags, ...hiddenBy, ...shownBy]
  // `mktemp -q`
  const flag = [...use.flags].find(each => !proven.includes(each))
  if (flag) return because('unproven-flag', { step, word: flag })
  // `sed q1 f`
  const whole: Use = { args: [], scripts: [], files: [], ...use }
  return provenIf && !provenIf(whole) ? because('unproven-arguments', { step }) : undefined
}

/** `flock -n lock grep x f` */
function doubtAboutWrappers(step: Step): Reason | undefined {
  for (const wrapper of step.invocation.wrappers) {
    const { name, program } = wrapper
    if (hidesErrors(wrapper, program)) return because('muted-wrapper', { step: nameOf(step), word: name })
    const doubt = doubtAboutArguments(name, wrapper, program)
    if (doubt) return doubt
  }
  return undefined
}

/** `GIT_DIR=x git grep y` */
function doubtAboutSettings(step: Step, exported: Assignment[], { catalogue }: Flow): Reason | undefined {
  const { program, environment } = step.invocation
  // `MODE=dev cd d`
  if (program.errors?.shown === 'by-shell') return undefined
  const isHarmless = ({ name, value }: Assignment): boolean =>
    catalogue.phrases.harmlessSetting.test(`${name}=${value.value}`)
  const setting = [...environment, ...exported].find(each => !isHarmless(each))
  return setting && because('unproven-setting', { step: nameOf(step), word: setting.name })
}

/** `while read line` ends at the end of its input, and a program that is there can answer `--version`. */
function isTrivial({ invocation, position }: Step): boolean {
  if (invocation.name === 'read') return position.discards[0] === 'condition'
  return invocation.args.length <= 2 && invocation.flags.has('--version')
}

function isKnownToComplain({ step, rules }: Candidate): boolean {
  const { errors } = step.invocation.program
  if (errors?.provenFlags === undefined) return false
  // `git config x.y` exits 1 in silence, which is safe only where a rule says what that means.
  return errors.shown !== undefined || rules.length > 0
}

/** `git -C d log -3`: the flags of git, then those of its subcommand. */
function doubtAboutOwnArguments(step: Step): Reason | undefined {
  const { invocation } = step
  const { parent, program } = invocation
  const asksForHelp = invocation.args.length === 1 && invocation.flags.has('--help')
  if (asksForHelp || isTrivial(step)) return undefined
  const doubt = parent && doubtAboutArguments(parent.name, parent, parent.program)
  return doubt ?? doubtAboutArguments(nameOf(step), invocation, program)
}

/** `exported` are the variables that the command has put into the step's environment. */
export function doubtAboutUse(candidate: Candidate, exported: Assignment[], flow: Flow): Reason | undefined {
  const { step } = candidate
  const { origin, wrappers } = step.invocation
  if (isUsersProgram(candidate)) {
    // `npx mytool` is only a way to start it.
    return wrappers.every(({ wraps }) => wraps.foreign) ? undefined : doubtAboutWrappers(step)
  }
  // `make | grep x`, `./grep x f`
  const isProven = origin === 'system' && (isKnownToComplain(candidate) || isTrivial(step))
  if (!isProven) return because('unproven-program', { step: nameOf(step) })
  return doubtAboutWrappers(step) ?? doubtAboutOwnArguments(step) ?? doubtAboutSettings(step, exported, flow)
}
