// Walks a command's graph against its log. A status is given only if every path that fits the log agrees on it.
import type { Node } from '../../shell/syntax/tree.ts'
import { nextUnits, NO_LINES, unitsFrom } from './graph.ts'
import type { Target, Unit } from './graph.ts'
import type { LogRecord, Records } from './log.ts'

export interface StageCodes {
  /** For each stage, its code each time that it is known to have run. */
  codes: Map<Node, number[]>
  /** Stages that may have run at a time for which there is no code. */
  unsure: Set<Node>
}

/** A log that fits in one way takes a few moves for each record. One that fits in too many is given up on. */
const MAX_MOVES = 50_000

/** Whether the record allows the unit to have ended this way. */
function allows(record: LogRecord | undefined, unit: Unit, way: 'ok' | 'fail'): boolean {
  if (!record || unit.stages.length === 0) return true
  const { codes, status } = record
  if (codes.length !== unit.stages.length) return status !== 0
  if (codes.every(code => code === 0)) return way === 'ok' || status !== 0
  // Under pipefail an earlier stage may decide, so only a failed last stage rules a way out.
  return way === 'fail' || codes.at(-1) === 0
}

/** Where the shell may have gone after the unit, and whether the record may be the first from there. */
function waysOn(unit: Unit, record: LogRecord | undefined): { target: Target; allowed: boolean }[] {
  const usual = [
    { target: unit.ok, allowed: allows(record, unit, 'ok') },
    { target: unit.fail, allowed: allows(record, unit, 'fail') },
  ]
  if (unit.keys.length === 0) return usual
  // A dropped line leaves a 1, unless a subshell has run since.
  const showsDrop = record?.status === 1
  return [...usual, { target: showsDrop ? unit.abandon.all : unit.abandon.unrecorded, allowed: showsDrop }]
}

/** An error in an expansion abandons a command and leaves PIPESTATUS as it was. Only `$?` shows that. */
function codesIn({ codes, status }: LogRecord, unit: Unit): number[] | undefined {
  const agrees = status === 0 || codes.includes(status) || (unit.negated && status === 1)
  return agrees && codes.length === unit.stages.length ? codes : undefined
}

class Walk {
  /** For each record, and the end of the log: the units that may have ended just before it. */
  readonly endedBefore: Set<Unit>[]
  /** Units that may have run with a subshell after them, which overwrites their status before any record. */
  readonly overwritten = new Set<Unit>()
  /** Records that may be in the middle of a pipeline's, so that no unit need have ended before them. */
  readonly inner = new Set<number>()
  movesLeft = MAX_MOVES
  private readonly known: Map<Unit, boolean>[]
  private readonly log: Records

  constructor(log: Records) {
    this.log = log
    this.endedBefore = Array.from({ length: log.records.length + 1 }, () => new Set())
    this.known = this.endedBefore.map(() => new Map())
  }

  /** Whether the rest of the log can follow, once `unit` has started and used the records before `at`. */
  fitsAfter(unit: Unit, at: number): boolean {
    if (this.movesLeft < 0) return false
    const known = this.known[at]!
    if (known.has(unit)) return known.get(unit)!
    // A loop of subshells comes back here without a record.
    known.set(unit, false)
    const { records, last } = this.log
    const atEnd = at === records.length
    // `set -e`, `exec` and a fatal error can end the shell anywhere.
    let endsHere = atEnd
    let goesOn = false
    for (const { target, allowed } of waysOn(unit, records[at] ?? last)) {
      const candidates = nextUnits(target)
      this.movesLeft -= candidates.length
      for (const next of candidates) {
        if (next === 'end') continue
        if (next.keys.length === 0) goesOn = this.fitsAfter(next, at) || goesOn
        else if (allowed && !atEnd) endsHere = this.fitsFrom(next, at) || endsHere
      }
    }
    if (endsHere) this.endedBefore[at]!.add(unit)
    if (goesOn) this.overwritten.add(unit)
    known.set(unit, endsHere || goesOn)
    return endsHere || goesOn
  }

  private fitsFrom(unit: Unit, at: number): boolean {
    const own = this.log.records.slice(at, at + unit.keys.length)
    if (own.length < unit.keys.length && !this.log.isCut) return false
    const fits = own.every(({ key }, index) => key === unit.keys[index]) && this.fitsAfter(unit, at + own.length)
    if (fits) for (let index = 1; index < own.length; index++) this.inner.add(at + index)
    return fits
  }
}

/** The log stops at this unit, with no record of the shell's end. Is that because the command ended there? */
function endedCommand(unit: Unit, log: Records, exitCode: number): boolean {
  if (log.isCut) return false
  // `source rc && ./build`: rc may have replaced our trap, and the exit code may be build's.
  if (unit.isOpaque) return unit.ok === 'end' && unit.fail === 'end'
  return nextUnits(exitCode === 0 ? unit.ok : unit.fail).includes('end')
}

/** `a; b`: with no record at the end, the exit code is the status of a lone last command. */
function codesFromExit(unit: Unit, log: Records, exitCode: number): number[] | undefined {
  const isLone = unit.stages.length === 1 && !unit.negated
  const isLast = (exitCode === 0 ? unit.ok : unit.fail) === 'end'
  return isLone && isLast && endedCommand(unit, log, exitCode) ? [exitCode] : undefined
}

/** What may have run after the log stopped. */
function unitsAfterLog(walk: Walk, log: Records, exitCode: number): Unit[] {
  if (log.last) return []
  const unfinished = [...walk.endedBefore.at(-1)!].filter(unit => !endedCommand(unit, log, exitCode))
  return unitsFrom(unfinished.flatMap(unit => [unit.ok, unit.fail, unit.abandon.all]))
}

/** Undefined if the log does not fit the command. */
export function walkLog(entry: Target, log: Records, exitCode: number): StageCodes | undefined {
  const walk = new Walk(log)
  const ways = { ok: entry, fail: entry, abandon: NO_LINES }
  const start: Unit = { keys: [], stages: [], negated: false, isOpaque: true, ...ways }
  if (!walk.fitsAfter(start, 0) || walk.movesLeft < 0) return undefined

  const codes = new Map<Node, number[]>()
  const unseen = [...walk.overwritten, ...unitsAfterLog(walk, log, exitCode)]
  const unsure = new Set(unseen.flatMap(unit => unit.stages))
  for (const [at, units] of walk.endedBefore.entries()) {
    const record = log.records[at] ?? log.last
    const isAmbiguous = units.size > 1 || walk.inner.has(at)
    const codesOf = (unit: Unit): number[] | undefined =>
      record ? codesIn(record, unit) : codesFromExit(unit, log, exitCode)
    for (const unit of units) {
      const found = isAmbiguous ? undefined : codesOf(unit)
      for (const [index, stage] of unit.stages.entries()) {
        if (!found) unsure.add(stage)
        else if (codes.has(stage)) codes.get(stage)!.push(found[index]!)
        else codes.set(stage, [found[index]!])
      }
    }
  }
  return { codes, unsure }
}
