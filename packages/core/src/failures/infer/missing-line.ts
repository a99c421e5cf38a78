// A filter can cut off all the evidence of a failure. With no record, what shows is that a good run's last line is absent.
import { asksQuestion } from '../../shell/flow.ts'
import { keptOf } from '../../shell/output/filters.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import { echoedText } from '../../shell/output/sources.ts'
import { asksAboutItself, guardsOf, isDiscarded, nameOf } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { countLines, linesOf, plain } from '../../text/text.ts'
import { decide } from '../decide.ts'
import { linesMatching } from '../evidence/passing-tests.ts'
import type { CatalogueFinding } from '../finding.ts'
import type { Call } from '../inspected.ts'
import { reason } from '../reasons.ts'
import type { FailureCatalogue, SuccessLine } from '../rule.ts'
import { findingOf } from '../finding.ts'
import type { Row } from '../decide.ts'

/** In `test -f a && pytest | tail`, the question may have skipped the step on purpose. */
function surelyRan(step: Step, flow: Flow): boolean {
  const { optional, discards } = step.position
  if (optional || discards.includes('background')) return false
  return !guardsOf(step).some(guard => asksQuestion(guard, flow))
}

/** Not so for `git commit -q`, `cargo -q build` or `pytest --help`. */
function goodRunPrints(step: Step, success: SuccessLine): boolean {
  const { invocation } = step
  const unless = ['--help', '-h', ...(success.unless ?? [])]
  if (asksAboutItself(step) || hasFlag(invocation, unless)) return false
  if (invocation.parent && hasFlag(invocation.parent, unless)) return false
  return success.when?.(step) ?? true
}

/** Whether the filters after the step would have let the line through. */
function wouldBeKept(step: Step, { stderr, linesAfter = 0 }: SuccessLine, flow: Flow, output: string): boolean {
  const kept = keptOf(step, stderr ? step.streams.stderr : step.streams.stdout, flow)
  if (kept === undefined || kept === 'all') return kept === 'all'
  if ('last' in kept && kept.last > linesAfter) return true
  // `x | head -5` with four lines: a filter that did not get its fill has kept them all.
  return countLines(output) + Number(!output.endsWith('\n')) < ('last' in kept ? kept.last : kept.first)
}

/**
 * Text that we do not recognise is no evidence: it may be a translated summary, or a hint after one. So the step's
 * output has to be blank, or to break off in the middle of a run.
 */
function isSurelyAbsent(step: Step, success: SuccessLine, call: Call): boolean {
  const { outcome, flow } = call
  const stderrIsApart = success.stderr && step.streams.stderr.to === 'stderr'
  const text = plain(stderrIsApart && !outcome.merged ? outcome.stderr.text : outcome.stdout.text)
  const echoed = echoedText(flow)
  const lastLine = linesOf(text).findLast(line => !echoed.includes(line))
  // `ruff check | tail -1` prints a blank line.
  if (lastLine === undefined) return true
  // `timeout 60 pytest -v | tail` ends in a test's name. Nothing follows the summary of `git commit`.
  return flow.catalogue.phrases.underway.test(lastLine) || success.alwaysLast === true
}

/** Whether a good run of the step must have left the line in the output. */
function owesLine(step: Step, success: SuccessLine, call: Call, output: string): boolean {
  const { flow } = call
  if (!surelyRan(step, flow) || !goodRunPrints(step, success)) return false
  return wouldBeKept(step, success, flow, output) && isSurelyAbsent(step, success, call)
}

/** The steps that have a success line, and whose status is neither kept nor recorded. */
function unknownSteps({ flow, judge }: Call, { successOf }: FailureCatalogue): Map<SuccessLine, Step[]> {
  const steps = new Map<SuccessLine, Step[]>()
  for (const step of flow.steps) {
    const success = successOf.get(step.invocation.command)
    if (!success || flow.shadowed.has(step.invocation.path)) continue
    if (isDiscarded(step) && judge(step).ran.kind === 'unknown')
      steps.set(success, [...(steps.get(success) ?? []), step])
  }
  return steps
}

export function findMissingLines(call: Call, catalogue: FailureCatalogue): CatalogueFinding[] {
  const { stdout, stderr } = call.outcome
  if (stdout.partial || stderr.partial) return []
  const rowFor = (step: Step): Row =>
    decide({ evidence: 'missing-line', origin: 'own', ending: 'unknown', intent: call.judge(step).intent })

  const findings: CatalogueFinding[] = []
  for (const [success, steps] of unknownSteps(call, catalogue)) {
    const output = plain(stderr.text ? `${stdout.text}\n${stderr.text}` : stdout.text)
    // Each good run leaves at least one line.
    const lines = linesMatching(success.pattern, output, steps.length).length
    if (lines === steps.length) continue
    const owing = steps.filter(step => owesLine(step, success, call, output) && rowFor(step).level !== 'nothing')
    if (lines >= owing.length) continue
    const row = rowFor(owing[0]!)
    // `pytest a | tail -1; pytest b | tail -1` with one line: we cannot tell which run left it.
    const subject = lines === 0 ? call.judge(owing[0]!) : undefined
    const ruling = { row, reason: reason(row.id, undefined, nameOf(owing[0]!)), subject }
    findings.push(
      findingOf({ from: 'catalogue', rule: catalogue.unconfirmed, evidence: { kind: 'missing-line' } }, ruling),
    )
  }
  return findings
}
