// A retry prints the errors of its failed tries, however it ends.
import { statusOf } from '../outcome/statuses.ts'
import { isDiscarded, readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { StreamContext } from './context.ts'
import type { Match } from './match.ts'
import { mayOwn } from './passes.ts'

/** Whether the last try succeeded. Undefined if we cannot tell. */
export function endedWell(step: Step, match: Match, context: StreamContext): boolean | undefined {
  const { tries, discards } = step.position
  const status = statusOf(step, context.outcome)
  if (status.kind === 'exited') return status.codes.at(-1) === 0
  if (!isDiscarded(step) && context.outcome.status.kind === 'exited') return true
  // The program retries by itself, and its status is lost.
  if (tries === undefined) return undefined
  // A pipe inside the loop gave it a later stage's status, and so it never tried again.
  const readers = readersOf(step)
  if (discards[0] === 'pipe' && readers.some(reader => reader.position.tries !== undefined)) return false
  if (match.passes().some(pass => pass.at < Infinity && mayOwn(step, pass, context))) return true
  // A loop that had tries left has ended on a success. A filter may have hidden some of the failed ones.
  return match.times() < tries && readers.length === 0 ? true : undefined
}
