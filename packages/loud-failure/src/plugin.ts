import { createMatcher, inspect, naming, silent, UserRules } from 'dsh-exit-core'
import type { Inspection, Inspector, Outcome, Plugin, Verdict } from 'dsh-exit-core'
import { parseConfig } from './config.ts'
import type { Settings } from './config.ts'
import { FAILURE_CATALOGUE } from 'dsh-exit-core/catalogue'
import { block, notice, overrunNotice } from './wording.ts'

function verdictOf({ findings, silence }: Inspection, outcome: Outcome, excerptChars: number): Verdict {
  if (findings.length === 0) return silent(silence)
  const blocks = findings[0]!.action === 'error'
  return {
    kind: blocks ? 'block' : 'notice',
    rules: findings.map(finding => finding.rule.id),
    notice: (blocks ? block : notice)(findings, outcome, excerptChars),
    reason: findings.map(({ rule, reason }) => `${rule.id}: ${reason}`).join('; '),
  }
}

/** Throws on bad configuration. */
export function configure(input: unknown): Plugin & Settings {
  const settings = naming('loud-failure', () => parseConfig(input))
  const { config, actions } = settings
  const userRules = new UserRules(settings.userRules)
  const builtins = config.builtinRules ? { matcher: createMatcher(FAILURE_CATALOGUE), actions } : undefined
  const inspector: Inspector = { ...config, builtins, userRules }
  return {
    ...settings,
    name: 'loud-failure',
    catalogue: FAILURE_CATALOGUE,
    reads: 'rewritten',
    judge(outcome, circumstances) {
      const conclude = (inspection: Inspection): Verdict => {
        const verdict = verdictOf(inspection, outcome, config.excerptChars)
        const overruns = userRules.takeOverruns()
        return overruns ? { ...verdict, warning: overrunNotice(overruns) } : verdict
      }
      const inspection = inspect(outcome, inspector, circumstances)
      return inspection instanceof Promise ? inspection.then(conclude) : conclude(inspection)
    },
  }
}
