// Turns what the engine found into a verdict.
import { inspect, meaningOf, namerFor, silent } from 'dsh-exit-core'
import type { Circumstances, Inspection, Inspector, Outcome, Step, Verdict } from 'dsh-exit-core'
import { blockHeader } from './block.ts'
import type { Settings } from './config.ts'
import { lineOf } from './facts.ts'
import { notice, overrunNotice } from './notice.ts'

function verdictOf(
  { findings, silence, flow, denied }: Inspection,
  outcome: Outcome,
  inspector: Inspector,
  settings: Settings,
  circumstances: Circumstances,
): Verdict {
  if (findings.length === 0) return silent(...silence)
  const report = {
    findings,
    outcome,
    flow,
    namer: namerFor(outcome),
    meaningOf: (step: Step, code: number) => meaningOf(step, code, flow!, inspector),
    denied,
    messages: settings.messages,
    excerptChars: settings.config.excerptChars,
    ...circumstances,
  }
  const rules = [...new Set(findings.map(({ rule }) => rule.id))]
  const reasons = findings.map(({ rule, reason }) => ({ ...reason, text: `${rule.id}: ${reason.text}` }))
  const lines = Object.fromEntries(findings.toReversed().map(finding => [finding.rule.id, lineOf(finding)?.excerpt]))
  const said = { rules, reasons, lines, notice: notice(report) }
  return findings[0]!.action === 'error'
    ? { kind: 'block', ...said, header: blockHeader(report) }
    : { kind: 'notice', ...said }
}

export async function judge(
  outcome: Outcome,
  inspector: Inspector,
  settings: Settings,
  circumstances: Circumstances,
): Promise<Verdict> {
  const inspection = await inspect(outcome, inspector, circumstances)
  const verdict = verdictOf(inspection, outcome, inspector, settings, circumstances)
  return inspection.overruns ? { ...verdict, warning: overrunNotice(inspection.overruns) } : verdict
}
