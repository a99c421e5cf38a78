// A recorded status as evidence: a step did not exit 0, and the call's exit code does not show that.
import { echoedText, isProducer } from '../../shell/output/sources.ts'
import { isVisible, nameOf } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import { earlyReaderOf } from '../../steps/ending.ts'
import { wasMadeGood } from '../../steps/judged.ts'
import type { JudgedStep, StepRun } from '../../steps/judged.ts'
import { linesOf } from '../../text/text.ts'
import { decide } from '../decide.ts'
import type { Row } from '../decide.ts'
import type { CatalogueFinding, Dismiss } from '../finding.ts'
import type { Call } from '../inspected.ts'
import { reason } from '../reasons.ts'
import { findingOf } from '../finding.ts'
import { lastSinkOf } from '../../steps/neighbours.ts'
import { hasFailed } from '../../outcome/outcome.ts'
import { blocksByCode } from '../codes.ts'
import type { Inspector } from '../configured.ts'
import type { Span } from '../../shell/syntax/tree.ts'

const runsOf = ({ ran }: JudgedStep): StepRun[] => ('runs' in ran ? ran.runs : [])

/** `echo count:; grep x missing | wc -l` prints a heading and a 0, which are no results. */
function printedResults({ outcome, flow }: Call): boolean {
  const echoed = echoedText(flow)
  return linesOf(outcome.stdout.text).some(line => line.trim() !== '0' && !echoed.includes(line))
}

/** Whether the step's last code became the call's. PowerShell reports any code as 1. */
function decidedExit(judged: JudgedStep, { outcome: { status }, flow }: Call): boolean {
  const code = runsOf(judged).at(-1)?.code
  if (judged.statusLost || !code || status.kind !== 'exited') return false
  return status.code === code || (flow.shell === 'pwsh' && status.code === 1)
}

/** `./build | tail; grep x f`: an exit code that is an answer hides an earlier failure as well as 0 does. */
export function endsInAnswer(call: Call): boolean {
  const steps = call.flow.steps.map(call.judge)
  return steps.some(judged => decidedExit(judged, call) && runsOf(judged).at(-1)!.ending === 'answer')
}

/** `./rows 2>&1 | head -3`: we do not know how this program takes a closed pipe, and its complaint would be lost. */
function readerThatMayHaveLeft(step: Step, { flow, outcome }: Call): Step | undefined {
  if (isVisible(step.streams.stderr) || !isProducer(step, flow)) return undefined
  const reader = earlyReaderOf(step, flow, outcome)
  return reader?.invocation.program.output?.endsPipeline ? undefined : reader
}

function rowFor(judged: JudgedStep, code: number, call: Call, inspector: Inspector): Row {
  const { step, ran } = judged
  const { ending } = runsOf(judged).find(run => run.code === code)!
  // After an answer the result shows a code already, and a block would take its place.
  const looksFine = !hasFailed(call.outcome) && ran.kind === 'ran' && ending === 'failed'
  return decide({
    evidence: 'status',
    origin: readerThatMayHaveLeft(step, call) ? 'unsure' : 'own',
    ending: wasMadeGood(judged) ? 'made-good' : ending,
    intent: judged.intent,
    blocksByCode: looksFine && blocksByCode(step, code, call.flow, inspector),
    // `$hits = rg x 2>$null; "$($hits.Count) callers"`: what the call printed is not this step's output.
    hasResults: judged.intent === 'query' && isVisible(lastSinkOf(step)) && printedResults(call),
  })
}

/** `(./a && grep x f); ls`: one step for which the code is no failure is enough. An intent excuses only its own step. */
function rowForGroup(rows: Row[]): Row {
  const noFailure = rows.find(row => row.id === 'answer' || row.id === 'closed-pipe')
  return noFailure ?? rows.findLast(row => row.level !== 'nothing') ?? rows.at(-1)!
}

/** For each recorded status, the steps that it may be of. That is one step, unless a group failed as a whole. */
function ownersOfStatuses({ flow, judge }: Call): JudgedStep[][] {
  return flow.steps.flatMap(step => {
    const judged = judge(step)
    const { ran } = judged
    // In `v=$(x)` the assignment only passes on x's status.
    if (ran.kind === 'ran' && step.invocation.name !== '') return [[judged]]
    return ran.kind === 'in-failed-group' && ran.suspects[0] === step ? [ran.suspects.map(judge)] : []
  })
}

/** In `(cd web && make); (cd api && make)`, only what comes before a step tells which it is. */
function tellingSpan(step: Step, { flow }: Call): Span {
  const guard = step.position.after
  const hasTwin =
    guard && guard.span.start < step.span.start && flow.steps.some(each => each !== step && each.text === step.text)
  return hasTwin && step.streams.stdout.to !== 'pipe' ? { start: guard.span.start, end: step.span.end } : step.span
}

export function findByStatus(call: Call, inspector: Inspector, dismiss: Dismiss): CatalogueFinding[] {
  const rule = inspector.matcher.catalogue.hiddenStatus
  const findings: CatalogueFinding[] = []
  for (const owners of ownersOfStatuses(call)) {
    const judged = owners.at(-1)!
    if (decidedExit(judged, call)) continue
    const distinctRuns = new Map(runsOf(judged).map(run => [run.code, run]))
    distinctRuns.delete(0)
    for (const run of distinctRuns.values()) {
      const rows = owners.map(owner => rowFor(owner, run.code, call, inspector))
      const row = rowForGroup(rows)
      const closedBy = row.id === 'unsure-origin' ? readerThatMayHaveLeft(judged.step, call) : undefined
      const why = reason(row.id, closedBy && 'reader-left', `${nameOf(judged.step)} exited ${run.code}`)
      if (row.level === 'nothing') {
        dismiss(rule.id, why)
        continue
      }
      const { step, ran } = judged
      const part = { span: 'span' in ran ? ran.span : tellingSpan(step, call), step }
      const ruling = { row, reason: why, subject: owners.length > 1 ? undefined : judged }
      findings.push(findingOf({ from: 'catalogue', rule, evidence: { kind: 'status', run, part, closedBy } }, ruling))
      break
    }
  }
  return findings
}
