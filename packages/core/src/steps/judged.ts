// What both engines know of each step: how it ended, and what the command meant by it.
import type { Outcome } from '../outcome/outcome.ts'
import type { StepStatus } from '../outcome/statuses.ts'
import { losesStatus } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { Span } from '../shell/syntax/tree.ts'
import { endingOf, statusOf } from './ending.ts'
import type { Ending } from './ending.ts'
import { intentOf } from './intent.ts'
import type { Intent } from './intent.ts'
import { hasFlag } from '../shell/programs/flags.ts'

/** One time that a step ran. */
export interface StepRun {
  code: number
  ending: Ending
}

export type Ran =
  | { kind: 'ran'; runs: StepRun[] }
  /** `(a && b); c`: the group failed, and one of `suspects` is why. A run's ending is as if this step were that one. */
  | { kind: 'in-failed-group'; runs: StepRun[]; suspects: Step[]; span: Span }
  | { kind: 'skipped' }
  /** There is no record of it. */
  | { kind: 'unknown' }

export class JudgedStep {
  readonly step: Step
  readonly ran: Ran
  /** Its place in the command lets it fail while the command exits 0. */
  readonly statusLost: boolean
  private readonly flow: Flow
  private knownIntent: Intent | undefined

  constructor(step: Step, ran: Ran, flow: Flow) {
    this.step = step
    this.ran = ran
    this.statusLost = losesStatus(step)
    this.flow = flow
  }

  /** It takes a look at the other steps, and most steps are never asked for it. */
  get intent(): Intent {
    return (this.knownIntent ??= intentOf(this.step, this.flow))
  }
}

const FAILURES: Ending[] = ['failed', 'absent', 'timed-out']

export type StepJudge = (step: Step) => JudgedStep

/** For each group that failed as a whole, the steps whose status can have become the group's. */
function suspectsByGroup({ steps }: Flow, outcome: Outcome): Map<StepStatus, Step[]> {
  const suspects = new Map<StepStatus, Step[]>()
  for (const step of steps) {
    const status = statusOf(step, outcome)
    // In `v=$(x)` the assignment only passes on x's status.
    if (status.kind !== 'shared' || step.invocation.name === '') continue
    const others = suspects.get(status) ?? []
    const depth = step.position.discards.length
    const least = others[0]?.position.discards.length ?? Infinity
    if (depth < least) suspects.set(status, [step])
    else if (depth === least) others.push(step)
  }
  return suspects
}

/** Each step is judged once, when it is first asked about. */
export function judgeSteps(flow: Flow, outcome: Outcome): StepJudge {
  const judged = new Map<Step, JudgedStep>()
  let groups: Map<StepStatus, Step[]> | undefined

  function ranOf(step: Step): Ran {
    const status = statusOf(step, outcome)
    if (status.kind === 'skipped' || status.kind === 'unknown') return status
    const runs = status.codes.map(code => ({ code, ending: endingOf(step, code, flow, outcome) }))
    if (status.kind === 'exited') return { kind: 'ran', runs }
    groups ??= suspectsByGroup(flow, outcome)
    const suspects = groups.get(status) ?? []
    return suspects.includes(step)
      ? { kind: 'in-failed-group', runs, suspects, span: status.span }
      : { kind: 'unknown' }
  }

  return step => {
    if (!judged.has(step)) judged.set(step, new JudgedStep(step, ranOf(step), flow))
    return judged.get(step)!
  }
}

export const isFailure = ({ ending }: StepRun): boolean => FAILURES.includes(ending)

/** It is recorded to have failed, at least once. */
export const recordedAsFailed = ({ ran }: JudgedStep): boolean => ran.kind === 'ran' && ran.runs.some(isFailure)

/** It is recorded as 0, each time that it ran. That says nothing of what happened inside a script. */
export const recordedAsOk = ({ ran }: JudgedStep): boolean =>
  ran.kind === 'ran' && ran.runs.every(run => run.ending === 'ok')

/** `for i in 1 2 3; do x && break; done` failed at first, or `curl --retry 3` may have, and the last try exited 0. */
export function wasMadeGood(judged: JudgedStep): boolean {
  const { step, ran } = judged
  const endedWell = 'runs' in ran && ran.runs.at(-1)?.ending === 'ok'
  if (!endedWell || judged.intent !== 'retried') return false
  return ran.runs.length > 1 || hasFlag(step.invocation, step.invocation.program.errors?.retriesWith)
}
