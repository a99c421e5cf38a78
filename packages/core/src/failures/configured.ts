// What the user's configuration makes of a finding.
import type { Ignores } from '../plugin/ignore.ts'
import type { Circumstances } from '../plugin/verdict.ts'
import type { Matcher } from './evidence/match.ts'
import type { Dismiss, Finding } from './finding.ts'
import type { Inspected } from './inspected.ts'
import type { Overruns } from './overruns.ts'
import { reason } from './reasons.ts'
import type { Action, CodeRule, UserRule } from './rule.ts'

/** The rules, as they are configured. */
export interface Inspector {
  matcher: Matcher
  builtinRules: boolean
  /** The built-ins' actions that the user has set. One that is disabled or replaced is off. */
  actions: ReadonlyMap<string, Action>
  /** The built-ins' messages that the user has changed. */
  messages: ReadonlyMap<string, string>
  userRules: readonly UserRule[]
  codeRules: readonly CodeRule[]
  overruns: Overruns
  ignores: Ignores
  shellTools: readonly string[]
  scanValue: boolean
  scanSpill: boolean
}

/** A finding that names no step is ignored if any step is. */
function isIgnored({ rule, subject }: Finding, inspected: Inspected, { ignores }: Inspector): boolean {
  const steps = subject ? [subject.step] : (inspected.call()?.flow.steps ?? [])
  return steps.some(each => ignores(rule.id, each))
}

/** A finding that is off is kept until the merge, so that a catch-all does not report the same failure. */
export function configured(
  finding: Finding,
  inspected: Inspected,
  inspector: Inspector,
  answered: boolean,
  dismiss: Dismiss,
): Finding {
  const { id } = finding.rule
  const chosen = finding.from === 'user' ? undefined : inspector.actions.get(id)
  const isOff = (chosen ?? finding.rule.action) === 'off'
  if (isOff || isIgnored(finding, inspected, inspector)) {
    dismiss(id, reason(isOff ? 'rule-off' : 'ignored-command'))
    return { ...finding, action: 'off' }
  }
  const { level, raisable } = finding.row
  const mayBlock = !answered && (level === 'block' || raisable === true)
  return { ...finding, action: mayBlock ? (chosen ?? finding.action) : 'context' }
}

/** For a rule whose notice is given once. Asking counts as giving it. */
export function wasSaidBefore(
  finding: Finding,
  { messages }: Inspector,
  { isFirstTime }: Circumstances,
  dismiss: Dismiss,
): boolean {
  if (finding.from === 'user' || !finding.rule.once || finding.action === 'error') return false
  const { id, message } = finding.rule
  if (isFirstTime?.(messages.get(id) ?? message) ?? true) return false
  dismiss(id, reason('said-before'))
  return true
}
