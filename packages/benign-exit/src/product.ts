import type { AnswerRule } from 'dsh-exit-core'
import type { Product } from 'dsh-exit-core/cli'
import { configure } from './plugin.ts'

/** How a query is typed: `git diff --exit-code/--quiet`. */
export const spelling = ({ commands, flags }: AnswerRule): string =>
  `${commands.join(', ')}${flags ? ` ${flags.join('/')}` : ''}`

export const PRODUCT: Product = {
  bin: 'dsh-benign-exit',
  packageName: 'dsh-benign-exit',
  rowId: 'dsh-benign-exit',
  verdicts: ['annotation'],
  configure(config) {
    const plugin = configure(config)
    const rules = plugin.rules.map(rule => ({
      id: rule.id,
      origin: rule.source === 'extraRules' ? ('config' as const) : ('built-in' as const),
      effect: `exit ${rule.codes.join(', ')}`,
      description: `${spelling(rule)}: ${rule.reason}`,
    }))
    return {
      plugin,
      rules,
      warnings: [...plugin.warnings, ...(plugin.config.annotate ? [] : ['annotate is false, so no rule is applied'])],
    }
  },
}
