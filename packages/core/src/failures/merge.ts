// Step 5: one report for each thing that went wrong, across rules and across the reads of a job.
import type { Outcome } from '../outcome/outcome.ts'
import { guardsOf } from '../shell/step.ts'
import type { CatalogueFinding, Finding } from './finding.ts'
import { isCatchAll } from './rule.ts'
import type { Action, FailureRule } from './rule.ts'

const MAX_REPORTED = 200
const RANKS: Action[] = ['error', 'context', 'off']

/** Of two rules that match about one step, whether `other` says it better. */
function givesWay(rule: FailureRule, other: FailureRule): boolean {
  if (rule.general) return isCatchAll(rule) || !isCatchAll(other)
  // A failed test's traceback, or a missing file in it, is part of the summary.
  return other.kind === 'summary' && !other.general && (rule.kind === 'crash' || rule.kind === 'complaint')
}

const covers = (specific: FailureRule, other: FailureRule): boolean =>
  isCatchAll(other) && !specific.general && specific.action === 'error'

/** Whether `other` has a line about the failure that `finding` knows only from a status or from a missing line. */
function hasLineFor(finding: CatalogueFinding, other: Finding): boolean {
  if (other.from === 'user' || other.excerpt === '') return false
  if (other.rule.kind === 'warning')
    return finding.step === other.step && (!finding.codes || other.rule.task === 'tests')
  return (
    !finding.step ||
    !other.step ||
    finding.step === other.step ||
    (!finding.codes && guardsOf(finding.step).includes(other.step))
  )
}

/** Whether `finding` only retells what `other` says. */
function retells(finding: CatalogueFinding, other: Finding): boolean {
  const weightier = finding.action === 'error' && other.action !== 'error'
  if (finding.excerpt === '') return hasLineFor(finding, other) && (!weightier || other.action === 'off')
  if (other.excerpt === '') return false
  const sameStep = other.from === 'catalogue' && other.rule.kind !== 'warning' && finding.step === other.step
  // Whatever the user made of the specific rule, a catch-all must not bring its finding back.
  if (sameStep && covers(other.rule, finding.rule)) return true
  if (sameStep && covers(finding.rule, other.rule)) return false
  if (other.action === 'off' || weightier) return false
  return other.excerpt.includes(finding.excerpt) || (sameStep && givesWay(finding.rule, other.rule))
}

/** A rule has one finding, except that each step's status is a finding of its own. */
function isRepeat(finding: Finding, earlier: Finding): boolean {
  return (
    finding.rule === earlier.rule &&
    (finding.excerpt !== '' || finding.from === 'user' || finding.reason === earlier.reason)
  )
}

/** Blocks come first, and findings of a rule that is off are dropped. A user's finding is never dropped. */
function distinct(findings: readonly Finding[]): Finding[] {
  const ranked = findings.toSorted((a, b) => RANKS.indexOf(a.action) - RANKS.indexOf(b.action))
  const kept = ranked.filter(finding => ranked.find(other => isRepeat(finding, other)) === finding)
  for (const finding of kept.toReversed()) {
    const mayGo = finding.from === 'catalogue' && finding.action !== 'off'
    const retold = mayGo && kept.some(other => other !== finding && retells(finding, other))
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
