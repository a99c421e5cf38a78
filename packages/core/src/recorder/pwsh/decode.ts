// Turns a log into the status of each step.
import { UNKNOWN } from '../../outcome/statuses.ts'
import type { StepStatus } from '../../outcome/statuses.ts'
import { asksQuestion } from '../../shell/flow.ts'
import { isScript } from '../../shell/syntax/powershell/calls.ts'
import type { Call, Script } from '../../shell/syntax/powershell/calls.ts'
import { errorActionOf } from '../../shell/syntax/powershell/commands.ts'
import { readersOf, stopsReading } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import type { Span } from '../../shell/syntax/tree.ts'
import type { Log, Statuses } from '../backend.ts'
import { placeOf, stepsByPlace } from '../step-places.ts'
import { parseLog, setsCode } from './log.ts'
import type { ErrorEntry, Lookup, Records } from './log.ts'
import { codesOfRuns } from './runs.ts'
import { hasFixedName, holds, tie } from './ties.ts'
import type { Ties } from './ties.ts'
import { triesOf } from '../../shell/status-use.ts'

const SKIPPED: StepStatus = { kind: 'skipped' }
/** A cmdlet has no exit code. This is the one that PowerShell itself exits with after an error. */
const CMDLET_FAILED = 1

/** The catalogue says that it writes an error whenever it fails. */
export function failsWithError({ invocation: { program } }: Step): boolean {
  return program.syntax?.style === 'cmdlet' && program.errors?.shown === 'labelled'
}

/** In `cmd /c "a && b"`, the steps that must have exited 0 if the whole did. */
function vouchedFor(steps: Step[], call: Call): Step[] {
  if (steps.some(({ invocation }) => invocation.name === 'exit')) return []
  const fewest = Math.min(...steps.map(step => step.position.discards.length))
  return steps.filter(({ position, invocation }) => {
    const mayBeLeftOut = position.optional && steps.length > 1
    const isOverruled = position.discards.length > fewest || (position.repeats && !call.mayRepeat)
    return !mayBeLeftOut && !isOverruled && !invocation.wrappers.some(({ wraps }) => wraps.dropsStatus)
  })
}

/** `bash -c '! a'`, `bash -c 'a &'` */
const hidesOwnCode = ({ position }: Step): boolean =>
  position.discards.includes('negation') || position.discards.includes('background')

class Decoder {
  private readonly flow: Flow
  private readonly records: Records
  private readonly ties: Ties
  private readonly codes: Map<Lookup, number>
  /** A `cmd /c` has several steps at one place. */
  private readonly steps: Map<string, Step[]>

  constructor(flow: Flow, script: Script, records: Records) {
    this.flow = flow
    this.records = records
    this.steps = stepsByPlace(flow)
    this.ties = tie(script, records.lookups)
    const { callOf } = this.ties
    const stoppable = new Set([...new Set(callOf.values())].filter(call => this.mayBeStopped(call)))
    // In a thinned log, `$?` may be that of some later cmdlet.
    const hadErrors = records.errors?.length !== 0 || records.isThinned
    this.codes = codesOfRuns(records.lookups, { callOf, hadErrors, mayBeStopped: call => stoppable.has(call) })
    if (script.calls.some(call => this.mayHaveRunUnseen(call))) this.codes.clear()
  }

  stepsAt(span: Span): Step[] {
    return this.steps.get(placeOf(span)) ?? []
  }

  private errorsAt({ command }: Call): ErrorEntry[] {
    return this.records.errors?.filter(({ offset = -1 }) => holds(command.span, offset)) ?? []
  }

  private pipelineHadError({ pipeline, statement }: Call): boolean {
    const span = { start: pipeline[0]!.command.span.start, end: statement.end }
    return this.records.errors?.some(({ offset = -1 }) => holds(span, offset)) ?? false
  }

  private mayBeStopped(call: Call): boolean {
    const readers = this.stepsAt(call.command.span).flatMap(readersOf)
    if (readers.some(reader => reader.invocation.program.output?.endsPipeline && stopsReading(reader))) return true
    return !this.records.errors || this.pipelineHadError(call)
  }

  /** `$tool = Get-Command a; & $tool` runs a program without looking it up. */
  private mayHaveRunUnseen(call: Call): boolean {
    if (hasFixedName(call) || this.ties.possible.get(call)?.some(setsCode)) return false
    return this.flow.steps.some(({ invocation }) => invocation.name === 'get-command')
  }

  /** A script block may run in another process, and a command that is not found leaves only an error. */
  private wasSkipped(call: Call): boolean {
    const { isWhole, isThinned, errors } = this.records
    const wouldShow = isWhole && !isThinned && errors && !this.ties.hasStray && hasFixedName(call) && !call.block
    return Boolean(wouldShow) && !this.pipelineHadError(call)
  }

  private programStatus(call: Call, lookups: Lookup[], steps: Step[]): StepStatus {
    const { callOf } = this.ties
    const own = lookups.filter(lookup => (callOf.get(lookup) ?? call) === call)
    const codes = own.flatMap(lookup => this.codes.get(lookup) ?? [])
    if (codes.length === 0 || steps.some(hidesOwnCode)) return UNKNOWN
    const hasFailed = codes.some(code => code !== 0)
    const hasEveryRun = codes.length === own.length && (this.records.isWhole || !call.mayRepeat)
    // With some runs unknown, only a failure that stands is news.
    const stands = steps.every(step => triesOf(step, this.flow) === undefined && !asksQuestion(step, this.flow))
    if (!hasEveryRun && !(hasFailed && stands)) return UNKNOWN
    return hasFailed && steps.length > 1
      ? { kind: 'shared', codes, span: call.command.span }
      : { kind: 'exited', codes }
  }

  private cmdletStatus(call: Call, step: Step): StepStatus {
    const { errors, isWhole } = this.records
    if (!errors || !isWhole || !failsWithError(step)) return UNKNOWN
    const own = this.errorsAt(call)
    if (own.length > 0) return this.hasFailed(call, own) ? { kind: 'exited', codes: [CMDLET_FAILED] } : UNKNOWN
    // An error of another stage ends the pipeline, and an error that is ignored is not kept.
    const isCutShort = this.pipelineHadError(call)
    const isIgnored = /^(?:ignore|4|\$.*)$/.test(errorActionOf(call.command) ?? '')
    const mayHideError = isIgnored || this.flow.altered || errors.some(error => error.offset === undefined)
    return isCutShort || mayHideError ? UNKNOWN : { kind: 'exited', codes: [0] }
  }

  private hasFailed(call: Call, errors: ErrorEntry[]): boolean {
    // In a loop, we cannot tell whether a later try went well.
    const isRetried = this.stepsAt(call.command.span).some(step => triesOf(step, this.flow) !== undefined)
    if (call.mayBeCaught || isRetried) return false
    const name = call.command.words[0]!.value.toLowerCase()
    // `New-Item out` for an `out` that is there already has what it asked for.
    return errors.some(error => error.name === name && error.category !== 'ResourceExists')
  }

  statusOf(call: Call): StepStatus {
    const steps = this.stepsAt(call.command.span)
    const lookups = this.ties.possible.get(call)
    if (steps.length === 0) return UNKNOWN
    if (!lookups) return this.wasSkipped(call) ? SKIPPED : UNKNOWN
    if (lookups.some(setsCode)) return this.programStatus(call, lookups.filter(setsCode), steps)
    const isCmdlet = hasFixedName(call) && lookups.every(lookup => lookup.kind === 'cmdlet')
    return isCmdlet ? this.cmdletStatus(call, steps[0]!) : UNKNOWN
  }
}

/** Steps that share a place differ in their text. */
const keyOf = ({ span, text }: Step): string => `${placeOf(span)} ${text}`

export function decode(flow: Flow, log: Log): Statuses | undefined {
  const records = parseLog(log, flow.source)
  if (!records || !isScript(flow.tree)) return undefined
  const decoder = new Decoder(flow, flow.tree, records)
  const statuses = new Map<string, StepStatus>()
  for (const call of flow.tree.calls) {
    const status = decoder.statusOf(call)
    const steps = decoder.stepsAt(call.command.span)
    const isZero = status.kind === 'exited' && status.codes.every(code => code === 0)
    const known = new Set(isZero ? vouchedFor(steps, call) : steps)
    for (const step of known) statuses.set(keyOf(step), status)
    for (const step of steps) if (!known.has(step)) statuses.delete(keyOf(step))
  }
  return step => statuses.get(keyOf(step)) ?? UNKNOWN
}
