// The answer rules in effect: the built-ins that are not disabled, then the user's.
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/catalogue.ts'
import type { Invocation } from '../shell/invocation.ts'
import type { Step } from '../shell/step.ts'
import { toAnswerRule } from './extra-rules.ts'
import type { ExtraRule } from './extra-rules.ts'
import { appliesTo } from './rule.ts'
import type { AnswerCatalogue, AnswerRule } from './rule.ts'

export interface AnswerTable {
  catalogue: Catalogue
  rules: AnswerRule[]
  /** About extra rules that were skipped. */
  warnings: string[]
  /** A quick test that saves parsing the command. It may say yes wrongly, but not no. */
  mayAnswer: (command: string, code: number) => boolean
  rulesFor: (step: Step) => AnswerRule[]
}

function modelOf({ command }: ExtraRule, catalogue: Catalogue): Invocation {
  const analysis = analyse(command, 'bash', catalogue)
  if (analysis.known && analysis.steps.length === 1) return analysis.steps[0]!.invocation
  throw new Error(`extraRules "${command}": command must be one program, with any subcommand`)
}

/** Matches the last word of any of the commands, but not the `test` that is another program's verb. */
function anyCommandWord(commands: string[], { programs }: Catalogue): RegExp {
  const words = commands.map(command => command.split(' ').at(-1)!).filter(word => /^\w/.test(word))
  const withVerb = [...programs].filter(([, { syntax, output }]) => syntax?.takesVerb || output?.kind === 'tasks')
  const beforeVerb = ['run', ...withVerb.map(([name]) => name)].join('|')
  return new RegExp(`\\[\\s|\\(\\(|(?<![\\w.-])(?:${words.join('|')})\\b(?<!\\b(?:${beforeVerb}) test)`)
}

export function createAnswerTable(catalogue: AnswerCatalogue, disable: string[], extraRules: ExtraRule[]): AnswerTable {
  const builtins = catalogue.rules.filter(rule => !disable.includes(rule.id))
  const commands = catalogue.rules.flatMap(rule => rule.commands)
  const byCommand = new Map(
    commands.map(command => [command, builtins.filter(rule => rule.commands.includes(command))]),
  )
  const collapsedCodes = [...catalogue.programs.values()].flatMap(({ wraps }) => wraps?.collapsesTo ?? [])
  const codes = new Set([...catalogue.rules.flatMap(rule => rule.codes), ...collapsedCodes])
  const commandWord = anyCommandWord([...byCommand.keys()], catalogue)

  const extras: AnswerRule[] = []
  const warnings: string[] = []
  for (const rule of extraRules) {
    const model = modelOf(rule, catalogue)
    if (!byCommand.has(model.command) || model.origin === 'project') extras.push(toAnswerRule(rule, model))
    // A warning, not an error, so that a new built-in cannot stop someone's boot.
    else warnings.push(`extraRules "${rule.command}" is skipped: ${model.command} is a built-in command`)
  }

  function rulesFor(step: Step): AnswerRule[] {
    const { command, origin } = step.invocation
    const own = origin === 'project' ? undefined : byCommand.get(command)
    if (own && origin !== 'system') return []
    return (own ?? extras).filter(rule => appliesTo(rule, step))
  }
  function mayAnswer(command: string, code: number): boolean {
    return extras.some(rule => rule.codes.includes(code)) || (codes.has(code) && commandWord.test(command))
  }
  return { catalogue, rules: [...builtins, ...extras], warnings, mayAnswer, rulesFor }
}
