import type { Product, RuleRow } from 'dsh-exit-core/cli'
import { configure } from './plugin.ts'
import { FAILURE_CATALOGUE } from 'dsh-exit-core/catalogue'

export const PRODUCT: Product = {
  bin: 'dsh-loud-failure',
  packageName: 'dsh-plugin-loud-failure',
  rowId: 'loud-failure',
  verdicts: ['block', 'notice'],
  configure(config) {
    const plugin = configure(config)
    // A Map keeps a replaced rule in its place.
    const rules = new Map<string, RuleRow>(
      FAILURE_CATALOGUE.rules.map(({ id, message, action }) => {
        const effect = plugin.actions.get(id)!
        return [id, { id, origin: effect === action ? 'built-in' : 'config', effect, description: message }]
      }),
    )
    for (const { id, action, message } of plugin.userRules)
      rules.set(id, { id, origin: 'config', effect: action, description: message })
    return { plugin, rules: [...rules.values()].filter(rule => rule.effect !== 'off'), warnings: [] }
  },
}
