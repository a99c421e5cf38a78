// The effective rules: the built-ins that are not disabled, then the user's.
import { analyse, asks, oneLine } from 'dsh-exit-core'
import type { Queries, Query, Step } from 'dsh-exit-core'
import type { Config, ExtraRule } from './config.ts'
import { BUILTIN_RULES } from './rules/index.ts'

export interface Table extends Queries {
  rules: Query[]
  /** About extra rules that were skipped. */
  warnings: string[]
}

const MAX_REASON_CHARS = 300
const BUILTIN_COMMANDS = new Map(
  BUILTIN_RULES.flatMap(rule => rule.commands).map(command => [
    command,
    BUILTIN_RULES.filter(rule => rule.commands.includes(command)),
  ]),
)
/** xargs turns any answer into 123. */
const BUILTIN_CODES = new Set([...BUILTIN_RULES.flatMap(rule => rule.codes), 123])
/** The last word of any built-in command, but not the `test` of `go test` or `npm run test`. */
const BUILTIN_WORD = new RegExp(
  `\\[\\s|\\(\\(|(?<![\\w.-])(?!(?<=\\b(?:go|cargo|npm|bun|run) )test)(?:${[...BUILTIN_COMMANDS.keys()]
    .map(command => command.split(' ').at(-1)!)
    .filter(word => /^\w/.test(word))
    .join('|')})\\b`,
)

/** Reads an extra rule's command as a step, so that it is compared the way steps are read. */
function modelOf({ command }: ExtraRule): Step {
  const analysis = analyse(command, 'bash')
  if (!analysis.known || analysis.steps.length !== 1)
    throw new Error(`extraRules "${command}": command must be one program, with any subcommand`)
  return analysis.steps[0]!
}

function extraQuery(rule: ExtraRule, model: Step): Query {
  const samePath = (step: Step): boolean =>
    step.path.replace(/^\.\//, '') === model.path.replace(/^\.\//, '') &&
    step.path.includes('/') === model.path.includes('/')
  const has = (step: Step, flag: string): boolean =>
    step.flags.has(flag) || step.args.some(({ value }) => value === flag || value.startsWith(`${flag}=`))
  const flags = [...model.args.map(word => word.value).filter(value => value.startsWith('-')), ...(rule.flags ?? [])]
  const words = (step: Step): string[] => [...step.command.split(' '), ...step.operands]
  return {
    id: `extra:${rule.command.trim()}`,
    commands: [rule.command.trim()],
    codes: rule.exitCodes,
    reason: oneLine(rule.reason, MAX_REASON_CHARS),
    source: 'extraRules',
    when: step =>
      (samePath(step) || (model.origin === 'system' && step.origin === 'system')) &&
      words(model).every((word, index) => words(step)[index] === word) &&
      flags.every(flag => has(step, flag)),
  }
}

export function buildTable({ disable, extraRules }: Config): Table {
  const builtins = BUILTIN_RULES.filter(rule => !disable.includes(rule.id))
  const extras: Query[] = []
  const warnings: string[] = []
  for (const rule of extraRules) {
    const model = modelOf(rule)
    // A warning, not an error, so that a new built-in cannot stop someone's boot.
    if (BUILTIN_COMMANDS.has(model.command) && model.origin !== 'project')
      warnings.push(`extraRules "${rule.command}" is skipped: ${model.command} is a built-in command`)
    else extras.push(extraQuery(rule, model))
  }
  function queriesFor(step: Step): Query[] {
    if (!BUILTIN_COMMANDS.has(step.command) || step.origin === 'project')
      return extras.filter(query => asks(query, step))
    return step.origin === 'system'
      ? BUILTIN_COMMANDS.get(step.command)!.filter(query => !disable.includes(query.id) && asks(query, step))
      : []
  }
  const mayAnswer = (command: string, code: number): boolean =>
    extras.some(query => query.codes.includes(code)) || (BUILTIN_CODES.has(code) && BUILTIN_WORD.test(command))
  return { rules: [...builtins, ...extras], warnings, mayAnswer, queriesFor }
}
