// Statuses that a person typed, in place of a record: `--statuses 1,0`, or an example's `statuses`.
import type { Outcome } from '../outcome/outcome.ts'
import { UNKNOWN } from '../outcome/statuses.ts'
import type { StepStatus } from '../outcome/statuses.ts'
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { quote } from '../text/text.ts'

const MAX_LISTED_STEPS = 10
const MAX_STEP_CHARS = 36

/** Undefined if the text is no exit code. Windows' codes have 32 bits, and PowerShell shows them with a sign. */
export function parseExitCode(text: string): number | undefined {
  const code = Number(text)
  const fits = code >= -(2 ** 31) && code < 2 ** 32
  return /^-?\d+$/.test(text) && fits ? code : undefined
}

function parseStatus(word: string): StepStatus {
  if (word === 'skipped' || word === 'unknown') return { kind: word }
  // `for f in a b; do ./check $f; done` has `1/0` if the first run failed.
  const codes = word.split('/').map(parseExitCode)
  if (codes.every(code => code !== undefined)) return { kind: 'exited', codes }
  throw new Error(`a status is an exit code, "skipped" or "unknown", not ${quote(word, MAX_STEP_CHARS)}`)
}

/** In `echo "$(date)"`, date starts first but is typed second. */
export const inTypedOrder = ({ steps }: Flow): Step[] => steps.toSorted((a, b) => a.span.start - b.span.start)

function listOf(steps: Step[]): string {
  const listed = steps.slice(0, MAX_LISTED_STEPS).map(step => quote(step.text, MAX_STEP_CHARS))
  return listed.join(', ') + (steps.length > MAX_LISTED_STEPS ? ', …' : '')
}

/** The outcome as if it had been recorded. There is one word for each step, in the order that the steps were typed. */
export function withTypedStatuses(outcome: Outcome, words: (number | string)[], catalogue: Catalogue): Outcome {
  const statuses = words.map(word => parseStatus(String(word).toLowerCase()))
  const flow = analyse(outcome.command ?? '', outcome.shell, catalogue)
  if (!flow.known) throw new Error(`statuses cannot be tied to steps: ${flow.reason}`)
  const steps = inTypedOrder(flow)
  if (statuses.length !== steps.length)
    throw new Error(`give one status for each step: got ${statuses.length} for ${steps.length} (${listOf(steps)})`)
  const byStep = new Map(steps.map((step, index) => [step, statuses[index]!]))
  return { ...outcome, flow, statuses: step => byStep.get(step) ?? UNKNOWN }
}
