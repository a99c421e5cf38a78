// Reads what recorder.bash wrote. The command can write to the log too, so only numbers and keys are taken from it.
import type { Log } from '../backend.ts'

/** What the shell knew just before it ran a command. */
export interface LogRecord {
  /** `$?` and `PIPESTATUS`, which are the previous command's. */
  status: number
  codes: number[]
  /** The start of the command that comes next. */
  key: string
}

export interface Records {
  records: LogRecord[]
  /** The record at the end of the shell, if there is one. */
  last: LogRecord | undefined
  /** The shell is known to have gone on without recording, or may have. */
  isCut: boolean
}

/**
 * `D399 1 2 1 0` has the records that are left, `$?`, the length of PIPESTATUS, and its codes. A NUL ends that, and
 * another the next command's text. An `E` goes before the record of the shell's end.
 */
// oxlint-disable-next-line no-control-regex
const RECORD = /(E?)D(\d{1,3}) (\d{1,3}) (\d+) ((?:\d{1,3}\b[^\d\0]?)*)\0([^\0]*)\0/gy
const START_KEY = '__dsh_start'

/** What is compared between a record and the source. bash reprints a command, but leaves its first word as typed. */
export function keyOf(firstWord: string): string {
  return /^(?:\[\[|\(\(|[\w./[(+-]{0,24})/.exec(firstWord)![0]
}

/** The records up to the first that is garbled or out of turn. */
function readRecords(text: string): Records {
  const records: LogRecord[] = []
  let left: number | undefined
  let charsRead = 0
  for (const [whole, isEnd, count, status, stages, joined, next] of text.matchAll(RECORD)) {
    charsRead += whole.length
    // `a | b ${none?}`: the process of a stage that cannot be expanded runs the EXIT trap too, and the shell goes on.
    if (isEnd && charsRead < text.length) continue
    const codes = joined!.match(/\d+/g)?.map(Number) ?? []
    const isInTurn = left === undefined || Number(count) === left - 1
    // An old bash may join the codes by $IFS, which can run them together.
    if (!isInTurn || codes.length !== Number(stages)) return { records, last: undefined, isCut: true }
    const record = { status: Number(status), codes, key: keyOf(next!) }
    if (isEnd) return { records, last: record, isCut: false }
    records.push(record)
    left = Number(count)
  }
  return { records, last: undefined, isCut: left === 0 || charsRead < text.length }
}

/** Undefined if the recorder never started. `recordsEnd` says that a whole log has a record of the shell's end. */
export function parseLog(log: Log, recordsEnd: boolean): Records | undefined {
  const { records, last, isCut } = readRecords(log.text)
  if (records.shift()?.key !== START_KEY) return undefined
  // The end has no record once the DEBUG trap is off: `f() { exit; }; f`, or a sourced file has replaced it.
  return { records, last, isCut: !last && (recordsEnd || isCut || log.isCut) }
}
