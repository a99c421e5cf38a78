import z from '@deepseek-ai/schemastery'
import {
  checkDisabled,
  checkedByApply,
  compilePattern,
  naming,
  parseStrictly,
  sharedKeys,
  SHELL_TOOLS,
} from 'dsh-exit-core'
import type { Action, SharedConfig, UserRule } from 'dsh-exit-core'
import { FAILURE_CATALOGUE } from 'dsh-exit-core/catalogue'

export interface RuleConfig {
  id: string
  /** JavaScript regex source. Leave it out, with all but `action`, to change a built-in's action. */
  pattern?: string
  /** Any of `imsu`. */
  flags?: string
  /** Empty means `shellTools`, and `['*']` every tool. */
  tools?: string[]
  when?: 'success' | 'error' | 'any'
  action?: 'error' | 'context' | 'off'
  message?: string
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
  /** Each built-in's action. One that is disabled or replaced is off. */
  actions: Map<string, Action>
  userRules: UserRule[]
}

const RuleConfig: z<RuleConfig> = z.object({
  id: z.string(),
  pattern: z.string(),
  flags: z.string(),
  tools: z.array(z.string().required()),
  when: z.union(['success', 'error', 'any']),
  action: z.union(['error', 'context', 'off']),
  message: z.string(),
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

function addRule(rule: RuleConfig, { config, actions, userRules }: Settings): void {
  const { id, pattern, flags, tools = [], when, action, message } = rule
  const actionOnly = action && !pattern && !flags && !when && !message && tools.length === 0
  if (actionOnly && actions.has(id)) {
    if (config.builtinRules) actions.set(id, action)
    return
  }
  if (!pattern)
    throw new Error(
      actionOnly ? 'there is no built-in rule with this id, and a new rule needs a pattern' : 'pattern is empty',
    )
  if (!message?.trim()) throw new Error('message is empty')
  if (actions.has(id)) actions.set(id, 'off')
  userRules.push({
    id,
    pattern: compilePattern(pattern, flags ?? ''),
    tools: tools.length > 0 ? tools : config.shellTools,
    when: when ?? 'success',
    action: action ?? 'context',
    message,
  })
}

export function parseConfig(input: unknown): Settings {
  const config = parseStrictly(Config, input)
  checkDisabled(config.disable, FAILURE_CATALOGUE.rules)
  const settings: Settings = {
    config,
    actions: new Map(FAILURE_CATALOGUE.rules.map(rule => [rule.id, config.builtinRules ? rule.action : 'off'])),
    userRules: [],
  }
  for (const [index, entry] of config.rules.entries()) {
    naming(entry?.id ? `rule "${entry.id}"` : `rules[${index}]`, () => {
      const rule = parseStrictly(RuleConfig, entry)
      if (!rule.id?.trim()) throw new Error('id is empty')
      if (config.rules.findIndex(other => other.id === rule.id) < index)
        throw new Error('duplicate id: it is repeated in rules')
      addRule(rule, settings)
    })
  }
  for (const id of config.disable) settings.actions.set(id, 'off')
  return settings
}
