// Walks a command's graph against its log. A status is given only if every path that fits the log agrees on it.
import type { Node } from '../../shell/syntax/tree.ts'
import { childrenOf, nextUnits, NO_LINES, unitsFrom, unitsWithin } from './graph.ts'
import type { Child, Target, Unit } from './graph.ts'
import type { LogRecord, Records } from './log.ts'

export interface StageCodes {
  /** For each stage, its code each time that it is known to have run. */
  codes: Map<Node, number[]>
  /** Stages that may have run at a time for which there is no code. */
  unsure: Set<Node>
}

/** A log that fits in one way takes a few moves for each record. One that fits in too many is given up on. */
const MAX_MOVES = 50_000

const matches = (key: string, wanted: string | Child): boolean =>
  typeof wanted === 'string' ? key === wanted : wanted.firstKeys.has(key)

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
  /** Units in the middle of whose records the log stops. */
  readonly cutOff = new Set<Unit>()
  movesLeft = MAX_MOVES
  private readonly known: Map<Unit, boolean>[]
  private readonly log: Records
  private readonly mayEndAnywhere: boolean

  constructor(log: Records, exitCode: number | undefined) {
    this.log = log
    // `set -e`, `exec` and a fatal error can end the shell anywhere. But a fork that left no record must not pass for that.
    this.mayEndAnywhere = log.isCut || (log.last?.status ?? exitCode) !== 0 || !log.records.some(record => record.child)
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
    let endsHere = atEnd && this.mayEndAnywhere
    let goesOn = false
    for (const { target, allowed } of waysOn(unit, records[at] ?? last)) {
      const candidates = nextUnits(target)
      this.movesLeft -= candidates.length
      for (const next of candidates) {
        if (next === 'end') endsHere ||= atEnd
        else if (next.keys.length === 0) goesOn = this.fitsAfter(next, at) || goesOn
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
    const fits = own.every(({ key }, index) => matches(key, unit.keys[index]!)) && this.fitsAfter(unit, at + own.length)
    if (fits) for (let index = 1; index < own.length; index++) this.inner.add(at + index)
    if (fits && own.length < unit.keys.length) this.cutOff.add(unit)
    return fits
  }
}

/** The log stops at this unit, with no record of the shell's end. Is that because the command ended there? */
function endedCommand(unit: Unit, log: Records, exitCode: number | undefined): boolean {
  if (log.isCut || exitCode === undefined) return false
  // `source rc && ./build`: rc may have replaced our trap, and the exit code may be build's.
  if (unit.isOpaque) return unit.ok === 'end' && unit.fail === 'end'
  return nextUnits(exitCode === 0 ? unit.ok : unit.fail).includes('end')
}

/** `a; b`: with no record at the end, the exit code is the status of a lone last command. */
function codesFromExit(unit: Unit, log: Records, exitCode: number | undefined): number[] | undefined {
  const isLone = unit.stages.length === 1 && unit.isTail
  return isLone && endedCommand(unit, log, exitCode) ? [exitCode!] : undefined
}

/** What may have run after the log stopped. */
function unitsAfterLog(walk: Walk, log: Records, exitCode: number | undefined): Unit[] {
  if (log.last) return []
  const unfinished = [...walk.endedBefore.at(-1)!].filter(unit => !endedCommand(unit, log, exitCode))
  return unitsFrom(unfinished.flatMap(unit => [unit.ok, unit.fail, unit.abandon.all]))
}

/** Nothing is known of them, nor of the shells that they fork. */
function giveUpOn(units: Unit[], { unsure }: StageCodes): void {
  const inner = units.flatMap(childrenOf).flatMap(child => unitsWithin(child.entry))
  for (const unit of [...units, ...inner]) for (const stage of unit.stages) unsure.add(stage)
}

/** `records` are the unit's own, and `codes` those that it ended with. */
function walkChildren(unit: Unit, records: LogRecord[], codes: number[] | undefined, into: StageCodes): void {
  for (const [index, child] of unit.keys.entries()) {
    if (typeof child === 'string') continue
    const log = records[index]?.child
    const exitCode = child.stage === undefined ? undefined : codes?.[child.stage]
    if (!log || !walkLog(child.entry, log, exitCode, into)) giveUpOn(unitsFrom([child.entry]), into)
  }
}

/** Adds what one shell's records tell. Returns false, and adds nothing, if they do not fit. */
export function walkLog(entry: Target, log: Records, exitCode: number | undefined, into: StageCodes): boolean {
  const walk = new Walk(log, exitCode)
  const ways = { ok: entry, fail: entry, abandon: NO_LINES }
  const start: Unit = { keys: [], stages: [], negated: false, isTail: false, isOpaque: true, ...ways }
  if (!walk.fitsAfter(start, 0) || walk.movesLeft < 0) return false

  giveUpOn([...walk.overwritten, ...unitsAfterLog(walk, log, exitCode), ...walk.cutOff], into)
  for (const [at, units] of walk.endedBefore.entries()) {
    const [unit] = units
    if (units.size > 1 || walk.inner.has(at)) giveUpOn([...units], into)
    if (!unit || units.size > 1 || walk.inner.has(at)) continue
    const record = log.records[at] ?? log.last
    const found = record ? codesIn(record, unit) : codesFromExit(unit, log, exitCode)
    for (const [index, stage] of unit.stages.entries()) {
      if (found) into.codes.set(stage, [...(into.codes.get(stage) ?? []), found[index]!])
      else into.unsure.add(stage)
    }
    if (!walk.cutOff.has(unit)) walkChildren(unit, log.records.slice(at - unit.keys.length, at), found, into)
  }
  return true
}
