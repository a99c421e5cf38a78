// Is a program used only in ways that a test has shown against the real program? Anything else is a doubt.
import { hasFlag } from '../shell/flags.ts'
import type { Arguments, Facts, Use } from '../shell/program.ts'
import { nameOf } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import type { Assignment } from '../shell/tree.ts'
import { oneLine } from '../text/text.ts'

const MAX_WORD_CHARS = 40

export const hidesErrors = (use: Arguments, { errors }: Facts): boolean =>
  hasFlag(use, errors?.hiddenBy) && !hasFlag(use, errors?.shownBy)

/** A wrapper, or a program before its subcommand, has only flags. */
function whyUseIsUnproven(name: string, use: Arguments, { errors = {} }: Facts): string | undefined {
  const { provenFlags = [], hiddenBy, shownBy, provenIf } = errors
  const isProven = (flag: string): boolean =>
    flag === '--' || [provenFlags, hiddenBy, shownBy].some(list => list?.includes(flag))
  const flag = [...use.flags].find(each => !isProven(each))
  if (flag) return `we have not seen how ${name} fails with ${oneLine(flag, MAX_WORD_CHARS)}`
  const whole: Use = { args: [], scripts: [], files: [], ...use }
  return provenIf && !provenIf(whole) ? `we have not seen how ${name} fails with arguments like these` : undefined
}

export function whyWrappersAreUnproven(step: Step): string | undefined {
  for (const wrapper of step.invocation.wrappers) {
    const { name, program } = wrapper
    if (hidesErrors(wrapper, program)) return `${name} can fail without a word, so ${nameOf(step)} may not have run`
    const doubt = whyUseIsUnproven(name, wrapper, program)
    if (doubt) return doubt
  }
  return undefined
}

export function whyArgumentsAreUnproven(step: Step): string | undefined {
  const { invocation } = step
  const { parent } = invocation
  return (
    (parent && whyUseIsUnproven(parent.name, parent, parent.program)) ??
    whyUseIsUnproven(nameOf(step), invocation, invocation.program)
  )
}

export function whySettingsAreUnproven(
  settings: readonly Assignment[],
  step: Step,
  { catalogue }: Flow,
): string | undefined {
  const setting = settings.find(({ name, value }) => !catalogue.phrases.harmlessSetting.test(`${name}=${value.value}`))
  return setting && `${oneLine(setting.name, MAX_WORD_CHARS)} is set, which may change how ${nameOf(step)} fails`
}
