import z from '@deepseek-ai/schemastery'
import {
  checkDisabled,
  checkedByApply,
  commandPattern,
  compilePattern,
  naming,
  oneLine,
  parseExamples,
  parseIgnore,
  parseStrictly,
  quoteName,
  sharedKeys,
  SHELL_TOOLS,
  unsigned,
} from 'dsh-exit-core'
import type { Action, CodeRule, FailureCatalogue, Ignores, RuleExamples, SharedConfig, UserRule } from 'dsh-exit-core'

export interface RuleConfig {
  id: string
  /** JavaScript regex source. Leave it out to change a built-in's `action` or `message`. */
  pattern?: string
  /** Any of `imsu`. */
  flags?: string
  /** A program, with any subcommand. The rule then counts only what that program printed. */
  command?: string
  /** What the exit codes of `command` mean. A rule with these needs no pattern. */
  codes?: Record<string, string>
  /** Empty means `shellTools`, and `['*']` every tool. */
  tools?: string[]
  when?: 'success' | 'error' | 'any'
  action?: 'error' | 'context' | 'off'
  message?: string
  /** For `rules --test`. A string is a command's output. */
  examples?: RuleExamples
}

export interface Config extends SharedConfig {
  builtinRules: boolean
  rules: RuleConfig[]
  shellTools: string[]
  excerptChars: number
  scanValue: boolean
  scanSpill: boolean
}

export interface Settings {
  config: Config
  /** The built-ins' actions that the user has set. One that is disabled or replaced is off. */
  actions: Map<string, Action>
  /** The built-ins' messages that the user has changed. */
  messages: Map<string, string>
  userRules: UserRule[]
  codeRules: CodeRule[]
  ignores: Ignores
}

const MAX_MEANING_CHARS = 80

const RULE: z<RuleConfig> = z.object({
  id: z.string(),
  pattern: z.string(),
  flags: z.string(),
  command: z.string(),
  codes: z.any(),
  tools: z.array(z.string().required()),
  when: z.union(['success', 'error', 'any']),
  action: z.union(['error', 'context', 'off']),
  message: z.string(),
  examples: z.any(),
})

// `parseConfig` checks each rule, so that an error can name it.
export const Config: z<Partial<Config>, Config> = checkedByApply(
  z.object({
    builtinRules: z.boolean().default(true),
    rules: z.array(z.any()).default([]),
    shellTools: z.array(z.string().required()).default([...SHELL_TOOLS]),
    excerptChars: z.natural().default(240),
    scanValue: z.boolean().default(false),
    scanSpill: z.boolean().default(true),
    ...sharedKeys(10),
  }),
)

function changeBuiltin({ id, action, message }: RuleConfig, { config, actions, messages }: Settings): void {
  if (action && config.builtinRules) actions.set(id, action)
  if (message?.trim()) messages.set(id, message)
}

/** A rule with a command matches line by line: `^` and `$` are the ends of any line. */
const byLine = (flags = ''): string => (flags.includes('m') ? flags : `${flags}m`)

function addCodes({ id, command, codes, action }: RuleConfig, settings: Settings, catalogue: FailureCatalogue): void {
  if (!command?.trim()) throw new Error('codes needs a command')
  const entries = typeof codes === 'object' && !Array.isArray(codes) ? Object.entries(codes) : []
  const isValid = ([code, meaning]: [string, unknown]): boolean =>
    /^-?[1-9]\d{0,9}$/.test(code) && typeof meaning === 'string' && meaning.trim() !== ''
  if (entries.length === 0 || !entries.every(isValid))
    throw new Error('codes must give each exit code but 0 a meaning, as in { 3: schema is out of date }')
  const meanings = entries.map(([code, meaning]) => [unsigned(Number(code)), oneLine(meaning, MAX_MEANING_CHARS)])
  const pattern = commandPattern(command, catalogue, { anywhere: true })
  if (action !== 'off')
    settings.codeRules.push({ id, command: pattern, codes: Object.fromEntries(meanings), action: action ?? 'context' })
}

function addRule(rule: RuleConfig, settings: Settings, catalogue: FailureCatalogue): void {
  const { id, pattern, flags, command, tools = [], when, action, message } = rule
  if (rule.codes != null) addCodes(rule, settings, catalogue)
  if (rule.codes != null && !pattern) return
  const changesBuiltin = (action ?? message?.trim()) && !pattern && !flags && !command && !when && tools.length === 0
  const isBuiltin = catalogue.rules.some(builtin => builtin.id === id)
  if (changesBuiltin && !isBuiltin)
    throw new Error('there is no built-in rule with this id, and a new rule needs a pattern')
  if (changesBuiltin) return changeBuiltin(rule, settings)
  if (!pattern) throw new Error('pattern is empty')
  if (!message?.trim()) throw new Error('message is empty')
  if (command?.trim() === '') throw new Error('command is empty')
  if (isBuiltin) settings.actions.set(id, 'off')
  settings.userRules.push({
    id,
    pattern: compilePattern(pattern, command ? byLine(flags) : (flags ?? '')),
    command: command ? commandPattern(command, catalogue, { anywhere: true }) : undefined,
    tools: tools.length > 0 ? tools : settings.config.shellTools,
    when: when ?? 'success',
    action: action ?? 'context',
    message,
  })
}

export function parseConfig(input: unknown, catalogue: FailureCatalogue): Settings {
  const config = parseStrictly(Config, input)
  const builtinIds = catalogue.rules.map(rule => rule.id)
  checkDisabled(config.disable, builtinIds)
  const actions = new Map<string, Action>(config.builtinRules ? [] : builtinIds.map(id => [id, 'off']))
  const ignores = parseIgnore(config, [...builtinIds, ...config.rules.map(rule => rule?.id)], catalogue)
  const settings: Settings = { config, actions, messages: new Map(), userRules: [], codeRules: [], ignores }
  for (const [index, entry] of config.rules.entries()) {
    naming(entry?.id ? `rule ${quoteName(entry.id)}` : `rules[${index}]`, ['rules', index], () => {
      const rule = parseStrictly(RULE, entry)
      if (!rule.id?.trim()) throw new Error('id is empty')
      if (config.rules.findIndex(other => other.id === rule.id) < index)
        throw new Error('duplicate id: it is repeated in rules')
      parseExamples(rule.examples)
      addRule(rule, settings, catalogue)
    })
  }
  for (const id of config.disable) actions.set(id, 'off')
  return settings
}
