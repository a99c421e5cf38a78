// `pytest | head -5` may stop the tests, and hides how they ended. PowerShell's `Select-Object -First` always stops them.
import { keptOf } from '../../shell/output/filters.ts'
import { isProducer } from '../../shell/output/sources.ts'
import { nameOf, readersOf, stopsReading } from '../../shell/step.ts'
import { suggests } from '../../shell/flow.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { earlyReaderOf } from '../../steps/ending.ts'
import type { JudgedStep } from '../../steps/judged.ts'
import { runsTests } from '../../steps/purpose.ts'
import { plain } from '../../text/text.ts'
import { decide } from '../decide.ts'
import type { CatalogueFinding } from '../finding.ts'
import type { Call } from '../inspected.ts'
import { reason } from '../reasons.ts'
import type { FailureCatalogue } from '../rule.ts'
import { linesMatching } from './passing-tests.ts'
import { findingOf } from '../finding.ts'
import { claimAfter } from '../../steps/neighbours.ts'

/** `pytest`, `npm run build`, `./lint.sh`: work that is worth nothing unless it gets to its end. */
function mustFinish(step: Step, flow: Flow): boolean {
  // `./migrate | head -2 && echo migrated`
  if (claimAfter(step, flow) === 'success') return true
  const purposes = ['tests', 'builds', 'checks'] as const
  return (
    !suggests(step, 'reading', flow) && (runsTests(step, flow) || purposes.some(each => suggests(step, each, flow)))
  )
}

/** The reader that left before the step's end. */
function readerThatLeft({ step, ran }: JudgedStep, { flow, outcome }: Call): Step | undefined {
  const reader = earlyReaderOf(step, flow, outcome)
  if (!reader) return undefined
  if (ran.kind === 'ran') return ran.runs.some(run => run.ending === 'closed-pipe') ? reader : undefined
  if (ran.kind !== 'unknown' || step.position.optional) return undefined
  // With no record, only a reader that counts lines is known to have had its fill.
  const { output } = reader.invocation.program
  const kept = output?.keeps?.(reader.invocation)
  if (typeof kept !== 'object') return undefined
  if (output?.endsPipeline) return reader
  // A build behind `head` may well have ended unseen, and `pytest | grep x | head` is not after the last line.
  return runsTests(step, flow) && keptOf(step, step.streams.stdout, flow) !== undefined ? reader : undefined
}

/** `pytest | head -50` shows "3 passed" within its lines. */
function showsGoodEnd(step: Step, { outcome }: Call, { successOf, successes }: FailureCatalogue): boolean {
  const own = successOf.get(step.invocation.command)
  const patterns = own ? [own.pattern] : successes.flatMap(success => success.passed ?? [])
  const output = plain(`${outcome.stdout.text}\n${outcome.stderr.text}`)
  return patterns.some(pattern => linesMatching(pattern, output, 1).length > 0)
}

export function findCutShort(call: Call, catalogue: FailureCatalogue): CatalogueFinding[] {
  for (const step of call.flow.steps) {
    if (!isProducer(step, call.flow) || !readersOf(step).some(stopsReading) || !mustFinish(step, call.flow)) continue
    const judged = call.judge(step)
    const reader = readerThatLeft(judged, call)
    if (!reader || showsGoodEnd(step, call, catalogue)) continue
    const row = decide({ evidence: 'cut-short', origin: 'own', ending: 'closed-pipe', intent: judged.intent })
    if (row.level === 'nothing') continue
    const ruling = { row, reason: reason(row.id, undefined, nameOf(step)), subject: judged }
    return [
      findingOf({ from: 'catalogue', rule: catalogue.unconfirmed, evidence: { kind: 'cut-short', reader } }, ruling),
    ]
  }
  return []
}
