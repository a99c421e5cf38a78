import z from '@deepseek-ai/schemastery'
import { checkDisabled, checkedByApply, naming, parseStrictly, sharedKeys } from 'dsh-exit-core'
import type { ExtraRule, SharedConfig } from 'dsh-exit-core'
import { ANSWER_CATALOGUE } from 'dsh-exit-core/catalogue'

export interface Config extends SharedConfig {
  annotate: boolean
  promptSection: boolean
  extraRules: ExtraRule[]
}

const EXTRA_RULE: z<ExtraRule> = z.object({
  command: z.string(),
  exitCodes: z.array(z.number().required()),
  reason: z.string(),
  flags: z.array(z.string().required()),
})

// `parseConfig` checks each rule, so that an error can name it.
export const Config: z<Partial<Config>, Config> = checkedByApply(
  z.object({
    annotate: z.boolean().default(true),
    promptSection: z.boolean().default(true),
    extraRules: z.array(z.any()).default([]),
    ...sharedKeys(20),
  }),
)

function parseExtraRule(input: unknown): ExtraRule {
  const rule = parseStrictly(EXTRA_RULE, input)
  if (!rule.command?.trim()) throw new Error('command is empty')
  if (!rule.reason?.trim()) throw new Error('reason is empty')
  if (rule.exitCodes.length === 0) throw new Error('exitCodes is empty')
  const bad = rule.exitCodes.find(code => !Number.isInteger(code) || code < 1 || code > 255)
  if (bad !== undefined) throw new Error(`exitCodes: ${bad} is not a whole number from 1 to 255`)
  return rule
}

export function parseConfig(input: unknown): Config {
  const config = parseStrictly(Config, input)
  checkDisabled(config.disable, ANSWER_CATALOGUE.rules)
  const extraRules = config.extraRules.map((rule, index) =>
    naming(`extraRules[${index}]${rule?.command ? ` "${rule.command}"` : ''}`, () => parseExtraRule(rule)),
  )
  return { ...config, extraRules }
}
