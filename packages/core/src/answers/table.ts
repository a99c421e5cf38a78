// The answer rules in effect: the built-ins that are not disabled, and the user's.
import type { Ignores } from '../plugin/ignore.ts'
import { appliesTo } from '../shell/programs/answer.ts'
import { commandPattern } from '../shell/programs/command-pattern.ts'
import type { Invocation } from '../shell/programs/invocation.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { toAnswerRule } from './extra-rules.ts'
import type { ExtraRule } from './extra-rules.ts'
import type { AnswerCatalogue, AnswerRule } from './rule.ts'
import { isRule } from './rule.ts'
import { answersOf } from '../shell/flow.ts'

export interface AnswerTable {
  catalogue: AnswerCatalogue
  /** The user's rules. */
  extras: AnswerRule[]
  /** About extra rules that were skipped. */
  warnings: string[]
  rulesFor: (step: Step, flow: Flow) => AnswerRule[]
  ignores: Ignores
}

export interface AnswerSettings {
  disable: string[]
  extraRules: ExtraRule[]
  ignores: Ignores
}

export function createAnswerTable(catalogue: AnswerCatalogue, settings: AnswerSettings): AnswerTable {
  const { disable, extraRules, ignores } = settings
  const isDisabled = (rule: AnswerRule): boolean => disable.includes(rule.id)

  /** An extra rule cannot make grep's 2 an answer, unless the user has disabled a built-in answer of grep's. */
  function builtinInTheWay({ command, origin }: Invocation): AnswerRule | undefined {
    const own = origin === 'project' ? [] : (catalogue.answers.get(command) ?? []).filter(isRule)
    return own.some(isDisabled) ? undefined : own[0]
  }

  const extras: AnswerRule[] = []
  const warnings: string[] = []
  for (const rule of extraRules) {
    const pattern = commandPattern(rule.command, catalogue, { flags: rule.flags })
    const builtin = builtinInTheWay(pattern.model)
    if (!builtin) extras.push(toAnswerRule(rule, pattern))
    else warnings.push(`extraRules "${rule.command}" is skipped: to replace the built-in answer, disable ${builtin.id}`)
  }

  function rulesFor(step: Step, flow: Flow): AnswerRule[] {
    // `npx grep` has grep's name, but nothing that we proved of grep holds for it.
    const own = step.invocation.origin === 'foreign' ? [] : answersOf(step, flow).filter(isRule)
    // A rule for `git` does not reach `git diff`.
    const users = builtinInTheWay(step.invocation) ? [] : extras.filter(rule => appliesTo(rule, step, flow))
    return [...own, ...users].filter(rule => !isDisabled(rule))
  }
  return { catalogue, extras, warnings, rulesFor, ignores }
}
