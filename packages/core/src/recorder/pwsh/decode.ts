// Turns a log into the status of each step.
import { isScript } from '../../shell/syntax/powershell/calls.ts'
import type { Call, Script } from '../../shell/syntax/powershell/calls.ts'
import { errorActionOf } from '../../shell/syntax/powershell/commands.ts'
import { readersOf, stopsReading } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import type { Log, Statuses } from '../backend.ts'
import { parseLog, setsCode } from './log.ts'
import type { ErrorEntry, Lookup, Records } from './log.ts'
import { codesOfRuns } from './runs.ts'
import { hasFixedName, holds, tie } from './ties.ts'
import type { Ties } from './ties.ts'
import { StatusTable } from '../status-table.ts'

/** A cmdlet has no exit code. This is the one that PowerShell itself exits with after an error. */
const CMDLET_FAILED = 1

/** The catalogue says that it writes an error whenever it fails. */
export function failsWithError({ invocation: { program } }: Step): boolean {
  return program.syntax?.style === 'cmdlet' && program.errors?.shown === 'labelled'
}

class Decoder {
  private readonly flow: Flow
  private readonly records: Records
  private readonly ties: Ties
  private readonly codes: Map<Lookup, number>
  readonly table: StatusTable

  constructor(flow: Flow, script: Script, records: Records) {
    this.flow = flow
    this.records = records
    this.table = new StatusTable(flow)
    this.ties = tie(script, records.lookups)
    const { callOf } = this.ties
    const stoppable = new Set([...new Set(callOf.values())].filter(call => this.mayBeStopped(call)))
    // In a thinned log, `$?` may be that of some later cmdlet.
    const hadErrors = records.errors?.length !== 0 || records.isThinned
    this.codes = codesOfRuns(records.lookups, { callOf, hadErrors, mayBeStopped: call => stoppable.has(call) })
    if (script.calls.some(call => this.mayHaveRunUnseen(call))) this.codes.clear()
  }

  private errorsAt({ command }: Call): ErrorEntry[] {
    return this.records.errors?.filter(({ offset = -1 }) => holds(command.span, offset)) ?? []
  }

  private pipelineHadError({ pipeline, statement }: Call): boolean {
    const span = { start: pipeline[0]!.command.span.start, end: statement.end }
    return this.records.errors?.some(({ offset = -1 }) => holds(span, offset)) ?? false
  }

  private mayBeStopped(call: Call): boolean {
    const readers = this.table.stepsIn(call.command).flatMap(readersOf)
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

  private decodeProgram(call: Call, lookups: Lookup[]): void {
    const { callOf } = this.ties
    const own = lookups.filter(lookup => (callOf.get(lookup) ?? call) === call)
    const codes = own.flatMap(lookup => this.codes.get(lookup) ?? [])
    const hasEveryRun = codes.length === own.length && (this.records.isWhole || !call.mayRepeat)
    if (codes.length > 0) this.table.setCodes(call.command, codes, hasEveryRun)
  }

  private decodeCmdlet(call: Call): void {
    const { errors, isWhole } = this.records
    if (!errors || !isWhole || !this.table.stepsIn(call.command).some(failsWithError)) return
    const own = this.errorsAt(call)
    // In a loop, the runs that went well leave nothing.
    if (this.hasFailed(call, own)) return this.table.setCodes(call.command, [CMDLET_FAILED], !call.mayRepeat)
    // An error of another stage ends the pipeline, and an error that is ignored is not kept.
    const isIgnored = /^(?:ignore|4|\$.*)$/.test(errorActionOf(call.command) ?? '')
    const mayHideError = isIgnored || this.flow.altered || errors.some(error => error.offset === undefined)
    if (own.length === 0 && !this.pipelineHadError(call) && !mayHideError) this.table.setCodes(call.command, [0], true)
  }

  private hasFailed(call: Call, errors: ErrorEntry[]): boolean {
    const name = call.command.words[0]!.value.toLowerCase()
    // `New-Item out` for an `out` that is there already has what it asked for.
    return !call.mayBeCaught && errors.some(error => error.name === name && error.category !== 'ResourceExists')
  }

  decode(call: Call): void {
    const lookups = this.ties.possible.get(call)
    if (!lookups) {
      if (this.wasSkipped(call)) this.table.setSkipped(call.command)
    } else if (lookups.some(setsCode)) {
      this.decodeProgram(call, lookups.filter(setsCode))
    } else if (hasFixedName(call) && lookups.every(lookup => lookup.kind === 'cmdlet')) {
      this.decodeCmdlet(call)
    }
  }
}

export function decode(flow: Flow, log: Log): Statuses | undefined {
  const records = parseLog(log, flow.source)
  if (!records || !isScript(flow.tree)) return undefined
  const decoder = new Decoder(flow, flow.tree, records)
  for (const call of flow.tree.calls) decoder.decode(call)
  return decoder.table.statuses
}
