// How a step that printed a failure line ended, where there is no record of it.
import type { JudgedStep } from '../../steps/judged.ts'
import type { Facts } from '../decide.ts'
import type { Match } from '../evidence/match.ts'
import type { StreamContext } from '../inspected.ts'
import { guessRetryEnding } from './retries.ts'

export function guessEnding(judged: JudgedStep, match: Match, context: StreamContext): Facts['ending'] {
  if (judged.intent === 'retried') return guessRetryEnding(judged.step, match, context)
  if (context.outcome.status.kind !== 'running') return 'unknown'
  // `pytest | tee log` has printed "1 failed": no later output and no exit code will say more.
  return match.rule.kind === 'summary' && judged.statusLost ? 'unknown' : 'running'
}
