// Reads a shell's report: how the line ended, the state that it left, and the records as a log that bash's decoder takes.
import type { Log } from '../backend.ts'
import { DIVIDER, END_KEY, MAX_RECORDS } from './line.ts'

export interface Report {
  exitCode: number
  /** As 502 for 5.2. */
  version: number
  options: string[]
  /** The signals and events that have a trap. */
  traps: string[]
  hasJob: boolean
  /** Of its functions and aliases. */
  names: string[]
  /** Absent if the line was not recorded, or a background process wrote into the report. */
  log: Log | undefined
}

const FIRST_LINE = /^(\S+) (\d{1,3}) (\d+)\.(\d+) (\S*)$/
/** A signal that is ignored runs no code. In POSIX mode, those that have no trap are listed too. */
const NO_TRAP = /^trap -- (?:'' (?!DEBUG)|- )[A-Z\d+-]+$/
const TRAP_END = /' ([A-Z][A-Z\d+-]*)$/

function logOf(words: string[]): Log | undefined {
  const records: string[] = []
  let key = ''
  // The harness's own assignment comes last if the closing line never ran. Its record has eval's status, not a step's.
  for (let at = 0; at + 1 < words.length && !words[at + 1]!.startsWith('__dsh_persistent'); at += 2) {
    if (!/^\d+ \d+ [\d\D]*$/.test(words[at]!)) return undefined
    key = words[at + 1]!
    records.push(`${key === END_KEY ? 'E' : ''}D${MAX_RECORDS - records.length} ${words[at]}\0${key}\0`)
  }
  return records.length === 0 ? undefined : { text: records.join(''), isCut: key !== END_KEY }
}

/** Undefined unless it is the report of the line with this id. */
export function readReport(text: string, id: string): Report | undefined {
  const [own, names, state] = text
    .replace(/\r+\n/g, '\n')
    .split(`\n${DIVIDER}`)
    .map(part => part.split('\n'))
  const [first = '', ...records] = own!
  const [, ownId, exitCode, major, minor, options] = FIRST_LINE.exec(first) ?? []
  if (ownId !== id || !names || !state) return undefined
  const isJob = (line: string): boolean => /^\d+$/.test(line)
  const traps = state.filter(line => line !== '' && !isJob(line) && !NO_TRAP.test(line))
  return {
    exitCode: Number(exitCode),
    version: Number(major) * 100 + Number(minor),
    options: options!.split(':'),
    // A trap whose text ended the report may be any.
    traps: traps.map((line, at) => TRAP_END.exec(line)?.[1] ?? (at === traps.length - 1 ? 'DEBUG' : '')),
    hasJob: state.some(isJob),
    names: names.filter(Boolean),
    log: logOf(records),
  }
}
