// One report for each thing that went wrong: across rules, and across the reads of a job.
import type { Outcome } from '../outcome/outcome.ts'
import type { Finding, Rule } from './rule.ts'

const MAX_REPORTED = 200

/** A rule for any program's error line, as opposed to a tool's verdict or one toolchain's wording. */
export const isCatchAll = (rule: Rule): boolean => rule.general === true && rule.kind !== 'verdict'

/** Whether `finding` only retells what `other` says. A user's rule is never dropped. */
function retells(finding: Finding, other: Finding): boolean {
  const { rule } = finding
  if (!rule) return false
  const sameStep = other.rule !== undefined && other.rule.kind !== 'warning' && finding.culprit === other.culprit
  // Whatever the user made of the specific rule, a catch-all must not bring its finding back.
  if (sameStep && isCatchAll(rule) && !other.rule!.general && other.rule!.action === 'error') return true
  if (other.action === 'off' || (finding.action === 'error' && other.action !== 'error')) return false
  if (other.excerpt.includes(finding.excerpt)) return true
  if (!sameStep) return false
  if (rule.general) return isCatchAll(rule) || !isCatchAll(other.rule!)
  // A failed test's traceback, or a missing file in it, is part of the verdict.
  return other.rule!.kind === 'verdict' && !other.rule!.general && (rule.kind === 'crash' || rule.kind === 'complaint')
}

/** Blocks come first, and findings of a rule that is off are dropped. */
function distinct(findings: readonly Finding[]): Finding[] {
  const ranked = findings.toSorted((a, b) => Number(b.action === 'error') - Number(a.action === 'error'))
  const kept = ranked.filter(
    (finding, index) => ranked.findIndex(other => other.id === finding.id && other.rule === finding.rule) === index,
  )
  for (let index = kept.length - 1; index >= 0; index--) {
    if (kept.some((other, at) => at !== index && retells(kept[index]!, other))) kept.splice(index, 1)
  }
  return kept.filter(finding => finding.action !== 'off')
}

/** The distinct findings. It also drops what earlier reads of the same job or terminal reported, and records the rest. */
export function unreported(findings: Finding[], { reported, channel, command }: Outcome): Finding[] {
  if (!reported) return distinct(findings)
  const keyOf = (finding: Finding): string =>
    channel === 'job' ? finding.id : structuredClone(`${finding.id} ${finding.excerpt.slice(0, 200)}`)
  // What a terminal prints for a newly typed command is new, even if it reads the same.
  const fresh = distinct(findings).filter(
    finding => !reported.has(keyOf(finding)) || (channel === 'terminal' && command !== undefined),
  )
  if (reported.size > MAX_REPORTED && channel === 'terminal') reported.clear()
  for (const finding of findings) reported.add(keyOf(finding))
  return fresh
}
