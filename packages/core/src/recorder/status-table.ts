// From the codes of a part of the command to the statuses of its steps. Both shells' decoders fill this in, so this is
// the one place that says what a 0 vouches for, and whether a failure stands.
import { UNKNOWN } from '../outcome/statuses.ts'
import type { StepStatus } from '../outcome/statuses.ts'
import { isAnswer } from '../shell/flow.ts'
import type { Flow } from '../shell/flow.ts'
import { triesOf } from '../shell/status-use.ts'
import type { Step } from '../shell/step.ts'
import { partsOf } from '../shell/syntax/tree.ts'
import type { Command, Node } from '../shell/syntax/tree.ts'
import type { Statuses } from './backend.ts'

const SKIPPED: StepStatus = { kind: 'skipped' }
const LEAVES_EARLY = /^(?:exit|return|exec|break|continue)$/

/** For `v=$(x)`, the substitution whose status the command has. */
export function decidingSubstitution({ words, assignments, redirects }: Command): Node | undefined {
  const isPlain = words.length + redirects.length === 0 && assignments.every(({ value }) => !value.variables)
  const substitutions = assignments.flatMap(({ value }) => (value.namesPipe ? [] : (value.substitutions ?? [])))
  return isPlain && substitutions.length === 1 ? substitutions[0] : undefined
}

export class StatusTable {
  private readonly flow: Flow
  private readonly stepOf: Map<Command, Step>
  private readonly groups = new Map<StepStatus, Step[]>()
  private readonly byStep = new Map<Step, StepStatus>()

  constructor(flow: Flow) {
    this.flow = flow
    this.stepOf = new Map(flow.steps.map(step => [step.syntax, step]))
  }

  readonly statuses: Statuses = step => this.byStep.get(step) ?? UNKNOWN

  /** The steps that a part's status may be of. */
  stepsIn(part: Node | undefined): Step[] {
    if (!part || part.type === 'function' || part.type === 'background') return []
    if (part.type !== 'command') return partsOf(part).flatMap(each => this.stepsIn(each))
    const step = this.stepOf.get(part)
    return step ? [step, ...this.stepsIn(decidingSubstitution(part))] : this.stepsIn(this.flow.scripts.get(part))
  }

  setSkipped(part: Node): void {
    this.set(this.stepsIn(part), SKIPPED)
  }

  /** `hasEveryRun` is false if the part may also have run unseen. */
  setCodes(part: Node, codes: number[], hasEveryRun: boolean): void {
    const steps = this.stepsIn(part)
    if (!hasEveryRun && !this.failureStands(steps, codes)) return
    const mayLeave = steps.length > 1 && steps.some(({ invocation }) => LEAVES_EARLY.test(invocation.name))
    const vouched = mayLeave ? [] : this.vouchedFor(part)
    const speaking = vouched.filter(step => this.speaksForItself(step))
    if (codes.every(code => code === 0)) return this.set(speaking, { kind: 'exited', codes })
    // An assignment only passes on its substitution's status.
    const working = steps.filter(step => !decidingSubstitution(step.syntax))
    const isOwn = working.length === 1 && vouched.includes(working[0]!)
    if (isOwn) return this.set(steps, { kind: 'exited', codes })
    const shared: StepStatus = { kind: 'shared', codes, span: part.span! }
    this.groups.set(shared, working)
    this.set(steps, shared)
  }

  /** A group's failure is no news once one of its steps is known to have caused it. */
  dropExplainedGroups(): void {
    for (const [shared, steps] of this.groups) {
      const least = Math.min(...steps.map(step => step.position.discards.length))
      const isCause = (step: Step): boolean => {
        const status = this.statuses(step)
        const hasFailed = status !== shared && 'codes' in status && status.codes.some(code => code !== 0)
        return hasFailed && step.position.discards.length <= least
      }
      if (steps.some(isCause))
        this.set(
          steps.filter(step => this.statuses(step) === shared),
          UNKNOWN,
        )
    }
  }

  private set(steps: Step[], status: StepStatus): void {
    for (const step of steps) this.byStep.set(step, status)
  }

  /** With some runs unknown only a failure is news, and only if no later try can have made it good. */
  private failureStands(steps: Step[], codes: number[]): boolean {
    const isFailure = (code: number): boolean => code !== 0 && !steps.some(step => isAnswer(step, code, this.flow))
    return codes.some(isFailure) && steps.every(step => triesOf(step, this.flow) === undefined)
  }

  /** The steps that must have exited 0 if the node did. An outer 0 says nothing of the others. */
  private vouchedFor(node: Node | undefined): Step[] {
    switch (node?.type) {
      case 'command': {
        const step = this.stepOf.get(node)
        if (!step) return this.vouchedFor(this.flow.scripts.get(node))
        return [step, ...this.vouchedFor(decidingSubstitution(node))]
      }
      case 'list':
        return this.vouchedFor(node.items.at(-1))
      case 'chain':
        return node.operators.includes('||') ? [] : node.links.flatMap(link => this.vouchedFor(link))
      case 'pipeline':
        return node.negated ? [] : this.vouchedFor(node.stages.at(-1))
      case 'subshell':
      case 'group':
      case 'redirected':
        return this.vouchedFor(node.body)
      default:
        return []
    }
  }

  /** The 0 of a function, or of a wrapper that drops a status, is not the 0 of what it ran. */
  private speaksForItself({ invocation }: Step): boolean {
    return !this.flow.shadowed.has(invocation.path) && !invocation.wrappers.some(({ wraps }) => wraps.dropsStatus)
  }
}
