import {
  anchorWarning,
  createMatcher,
  examplesOf,
  ignoreWarnings,
  naming,
  Overruns,
  patternWarning,
  quoteName,
} from 'dsh-exit-core'
import type { Inspector, Plugin, Product, RuleRow } from 'dsh-exit-core'
import { failureCatalogue } from 'dsh-exit-core/catalogue'
import manifest from '../package.json' with { type: 'json' }
import { parseConfig } from './config.ts'
import type { RuleConfig, Settings } from './config.ts'
import { judge } from './judge.ts'

/** Preparing the catalogue takes some milliseconds, so all configurations share the result. */
let prepared: Inspector['matcher'] | undefined

function examplesFor(rule: RuleConfig | undefined): RuleRow['examples'] {
  const usual = { command: rule?.command ?? 'example', exitCode: rule?.when === 'error' ? 1 : 0 }
  return examplesOf(rule?.examples, example => ({
    ...usual,
    ...(typeof example === 'string' ? { stdout: example } : example),
  }))
}

function listRules({ config, actions, messages, userRules, codeRules }: Settings, { matcher }: Inspector): RuleRow[] {
  const configOf = (id: string): RuleConfig | undefined => config.rules.find(rule => rule.id === id)
  // A Map keeps a replaced rule in its place.
  const rows = new Map<string, RuleRow>()
  for (const { id, action, message, programs, lines, source } of matcher.catalogue.rules) {
    const effect = actions.get(id) ?? action
    const origin = effect === action && !messages.has(id) ? 'built-in' : 'config'
    const details = { programs: programs?.join(', '), patterns: lines.map(({ pattern }) => String(pattern)), source }
    rows.set(id, {
      id,
      origin,
      effect,
      description: messages.get(id) ?? message,
      details,
      examples: examplesFor(configOf(id)),
    })
  }
  for (const { id, action, message, pattern, when, tools } of userRules) {
    const details = { command: configOf(id)!.command, patterns: [String(pattern)], when, tools: tools.join(', ') }
    rows.set(id, {
      id,
      origin: 'config',
      effect: action,
      description: message,
      details,
      examples: examplesFor(configOf(id)),
    })
  }
  for (const { id, action, codes } of codeRules) {
    const meanings = Object.entries(codes).map(([code, meaning]) => `${code} = ${meaning}`)
    const description = meanings.join('; ')
    const own = { id, origin: 'config', effect: action, description, examples: examplesFor(configOf(id)) } as const
    const row = rows.get(id) ?? { ...own, details: { command: configOf(id)!.command } }
    rows.set(id, { ...row, details: { ...row.details, codes: description } })
  }
  return [...rows.values()]
}

function warningsAbout({ id, pattern, flags = '', command }: RuleConfig): string[] {
  if (!pattern) return []
  const subject = `rule ${quoteName(id)}`
  const aboutAnchors = command ? undefined : anchorWarning(subject, pattern, flags)
  const warning = patternWarning(subject, pattern, flags) ?? aboutAnchors
  return warning ? [warning] : []
}

/** Throws on bad configuration. */
export function configure(input: unknown): Plugin {
  if (prepared?.catalogue.platform !== process.platform) prepared = createMatcher(failureCatalogue(process.platform))
  const matcher = prepared
  const settings = naming('loud-failure', [], () => parseConfig(input, matcher.catalogue))
  const inspector: Inspector = { ...settings.config, ...settings, matcher, overruns: new Overruns() }
  const rules = (): RuleRow[] => listRules(settings, inspector)
  const builtins = matcher.catalogue.rules.map(({ id, action }) => settings.actions.get(id) ?? action)
  const actions = [...builtins, ...settings.userRules.map(rule => rule.action)]
  return {
    config: settings.config,
    whyOff: actions.every(action => action === 'off') ? 'every rule is off' : undefined,
    catalogue: matcher.catalogue,
    rules,
    warnings: [...settings.config.rules.flatMap(warningsAbout), ...ignoreWarnings(settings.config, rules)],
    judge: (outcome, circumstances) => judge(outcome, inspector, settings, circumstances),
  }
}

export const PRODUCT: Product = {
  name: 'loud-failure',
  version: manifest.version,
  packageName: manifest.name,
  rowId: 'loud-failure',
  configure,
  rulesKey: { name: 'rules', idOf: (rule: RuleConfig) => rule.id },
  verdicts: ['block', 'notice'],
}
