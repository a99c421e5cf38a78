// Turns the codes of a command's stages into the status of each step.
import { UNKNOWN } from '../../outcome/statuses.ts'
import type { StepStatus } from '../../outcome/statuses.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { partsOf } from '../../shell/syntax/tree.ts'
import type { Command, Node, Span } from '../../shell/syntax/tree.ts'
import type { Log, Statuses } from '../backend.ts'
import { placeOf, stepsByPlace } from '../step-places.ts'
import { graphOf, unitsFrom } from './graph.ts'
import { recordsEnd } from './launch.ts'
import { parseLog } from './log.ts'
import { walkLog } from './walk.ts'
import { triesOf } from '../../shell/status-use.ts'

const SKIPPED: StepStatus = { kind: 'skipped' }
const LEAVES_EARLY = /^(?:exit|return|exec|break|continue)$/

/** For `v=$(x)`, the substitution whose status the command has. */
function decidingSubstitution({ words, assignments, redirects }: Command): Node | undefined {
  const isPlain = words.length + redirects.length === 0 && assignments.every(({ value }) => !value.variables)
  const substitutions = assignments.flatMap(({ value }) => (value.namesPipe ? [] : (value.substitutions ?? [])))
  return isPlain && substitutions.length === 1 ? substitutions[0] : undefined
}

/** The commands that a node's status may be of. */
function commandsIn(node: Node | undefined): Command[] {
  if (!node || node.type === 'function' || node.type === 'background') return []
  if (node.type === 'command') return [node, ...commandsIn(decidingSubstitution(node))]
  return partsOf(node).flatMap(commandsIn)
}

/** The commands that must have exited 0 if the node did. An outer 0 says nothing of the others. */
function vouchedFor(node: Node | undefined): Command[] {
  switch (node?.type) {
    case 'command':
      return [node, ...vouchedFor(decidingSubstitution(node))]
    case 'list':
      return vouchedFor(node.items.at(-1))
    case 'chain':
      return node.operators.includes('||') ? [] : node.links.flatMap(vouchedFor)
    case 'pipeline':
      return node.negated ? [] : vouchedFor(node.stages.at(-1))
    case 'subshell':
    case 'group':
    case 'redirected':
      return vouchedFor(node.body)
    default:
      return []
  }
}

/** The 0 of a function, or of a wrapper that drops a status, is not the 0 of what it ran. */
function speaksForItself({ invocation }: Step, { shadowed }: Flow): boolean {
  return !shadowed.has(invocation.path) && !invocation.wrappers.some(({ wraps }) => wraps.dropsStatus)
}

class StatusTable {
  private readonly byPlace = new Map<string, StepStatus>()
  /** A `bash -c` has several steps at one place. */
  private readonly steps: Map<string, Step[]>
  private readonly flow: Flow

  constructor(flow: Flow) {
    this.flow = flow
    this.steps = stepsByPlace(flow)
  }

  of(step: Step): StepStatus {
    return this.byPlace.get(placeOf(step.span)) ?? UNKNOWN
  }

  set(commands: Command[], status: StepStatus): void {
    for (const { span } of commands) this.byPlace.set(placeOf(span), status)
  }

  setCodes(stage: Node, codes: number[]): void {
    const commands = commandsIn(stage)
    if (codes.every(code => code === 0)) {
      const mayLeave = commands.some(({ words }) => LEAVES_EARLY.test(words[0]?.value ?? ''))
      const vouched = mayLeave && commands.length > 1 ? [] : vouchedFor(stage)
      return this.set(
        vouched.filter(command => this.isOneStep(command)),
        { kind: 'exited', codes },
      )
    }
    // An assignment only passes on its substitution's status.
    const working = commands.filter(command => !decidingSubstitution(command))
    const isOwn =
      working.length === 1 && this.stepsAt(working[0]!).length === 1 && vouchedFor(stage).includes(working[0]!)
    this.set(commands, isOwn ? { kind: 'exited', codes } : { kind: 'shared', codes, span: stage.span! })
  }

  isRetried(stage: Node): boolean {
    return commandsIn(stage).some(command => this.stepsAt(command).some(step => triesOf(step, this.flow) !== undefined))
  }

  private stepsAt({ span }: { span: Span }): Step[] {
    return this.steps.get(placeOf(span)) ?? []
  }

  private isOneStep(command: Command): boolean {
    const steps = this.stepsAt(command)
    return steps.length === 1 && speaksForItself(steps[0]!, this.flow)
  }
}

/** Undefined if the log tells nothing of this command. */
export function decode(flow: Flow, log: Log, exitCode: number): Statuses | undefined {
  const records = parseLog(log, recordsEnd(flow))
  const entry = graphOf(flow)
  const walked = records && walkLog(entry, records, exitCode)
  if (!walked) return undefined
  const statuses = new StatusTable(flow)
  for (const stage of unitsFrom([entry]).flatMap(unit => unit.stages)) {
    const codes = walked.codes.get(stage)
    const isWhole = !walked.unsure.has(stage)
    if (!codes) {
      if (isWhole) statuses.set(commandsIn(stage), SKIPPED)
      continue
    }
    // A stage may have run again unseen. Then only a failure is news, and only if no later try can have made it good.
    const failureStands = codes.at(-1) !== 0 && !statuses.isRetried(stage)
    if (isWhole || failureStands) statuses.setCodes(stage, codes)
  }
  return step => statuses.of(step)
}
