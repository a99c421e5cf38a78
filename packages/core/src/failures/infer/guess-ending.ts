// How a step that printed a failure line ended, where there is no record of it.
import type { JudgedStep } from '../../steps/judged.ts'
import type { Facts } from '../decide.ts'
import type { Match } from '../evidence/match.ts'
import type { StreamContext } from '../inspected.ts'
import { triesOf } from '../../shell/status-use.ts'
import { isDiscarded, readersOf } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import { mayHavePrinted, passingLinesAfter } from '../evidence/passing-tests.ts'

/** A retry prints the errors of its failed tries, however it ends. */
function guessRetryEnding(step: Step, match: Match, context: StreamContext): 'made-good' | 'failed' | 'unknown' {
  const { discards } = step.position
  const tries = triesOf(step, context.flow)
  // `for i in 1 2 3; do x && break; done` exits 0.
  if (!isDiscarded(step) && context.outcome.status.kind === 'exited') return 'made-good'
  // `curl --retry 3 | head`
  if (tries === undefined) return 'unknown'
  // `for i in 1 2; do x | tail && break; done` gets tail's status, and so never tries again.
  const readers = readersOf(step)
  if (discards[0] === 'pipe' && readers.some(reader => triesOf(reader, context.flow) !== undefined)) return 'failed'
  // `while true; do pytest && break; done; ls` prints "1 failed", and then "3 passed".
  const later = passingLinesAfter(match).filter(line => line.at < Infinity)
  if (later.some(line => mayHavePrinted(step, line, context))) return 'made-good'
  // A loop that had tries left has ended on a success. A filter may have hidden some of the failed ones.
  const failedTries = match.passage.countOf(match.pattern)
  return failedTries < tries && readers.length === 0 ? 'made-good' : 'unknown'
}

export function guessEnding(judged: JudgedStep, match: Match, context: StreamContext): Facts['ending'] {
  if (judged.intent === 'retried') return guessRetryEnding(judged.step, match, context)
  if (context.outcome.status.kind !== 'running') return 'unknown'
  // `pytest | tee log` has printed "1 failed": no later output and no exit code will say more.
  return match.rule.kind === 'summary' && judged.statusLost ? 'unknown' : 'running'
}
