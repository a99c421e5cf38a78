// Step 5: one report for each thing that went wrong, across rules and across the reads of a job.
import type { Outcome } from '../outcome/outcome.ts'
import type { CatalogueFinding, Finding } from './finding.ts'
import { isCatchAll } from './rule.ts'
import type { FailureRule } from './rule.ts'

const MAX_REPORTED = 200

/** Of two rules that match about one step, whether `other` says it better. */
function givesWay(rule: FailureRule, other: FailureRule): boolean {
  if (rule.general) return isCatchAll(rule) || !isCatchAll(other)
  // A failed test's traceback, or a missing file in it, is part of the summary.
  return other.kind === 'summary' && !other.general && (rule.kind === 'crash' || rule.kind === 'complaint')
}

/** Whether `finding` only retells what `other` says. */
function retells(finding: CatalogueFinding, other: Finding): boolean {
  const sameStep = other.from === 'catalogue' && other.rule.kind !== 'warning' && finding.step === other.step
  // Whatever the user made of the specific rule, a catch-all must not bring its finding back.
  if (sameStep && isCatchAll(finding.rule) && !other.rule.general && other.rule.action === 'error') return true
  if (other.action === 'off' || (finding.action === 'error' && other.action !== 'error')) return false
  return other.excerpt.includes(finding.excerpt) || (sameStep && givesWay(finding.rule, other.rule))
}

/** Blocks come first, and findings of a rule that is off are dropped. A user's finding is never dropped. */
function distinct(findings: readonly Finding[]): Finding[] {
  const ranked = findings.toSorted((a, b) => Number(b.action === 'error') - Number(a.action === 'error'))
  const kept = ranked.filter(finding => ranked.find(other => other.rule === finding.rule) === finding)
  for (const finding of kept.toReversed()) {
    const retold = finding.from === 'catalogue' && kept.some(other => other !== finding && retells(finding, other))
    if (retold) kept.splice(kept.indexOf(finding), 1)
  }
  return kept.filter(finding => finding.action !== 'off')
}

/** The distinct findings that no earlier read of the same job or terminal reported. It records them as reported. */
export function merge(findings: Finding[], { reported, channel, command }: Outcome): Finding[] {
  if (!reported) return distinct(findings)
  // A clone, because a slice would keep the whole output alive.
  const keyOf = ({ rule, excerpt }: Finding): string =>
    channel === 'job' ? rule.id : structuredClone(`${rule.id} ${excerpt.slice(0, 200)}`)
  // What a terminal prints for a newly typed command is new, even if it reads the same.
  const newlyTyped = channel === 'terminal' && command !== undefined
  const fresh = distinct(findings).filter(finding => newlyTyped || !reported.has(keyOf(finding)))
  if (reported.size > MAX_REPORTED && channel === 'terminal') reported.clear()
  for (const finding of findings) reported.add(keyOf(finding))
  return fresh
}
