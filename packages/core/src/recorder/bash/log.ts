// Reads what recorder.bash wrote. The command can write to the log too, so only numbers and keys are taken from it.
import type { Log } from '../backend.ts'

/** What the shell knew just before it ran a command. */
export interface LogRecord {
  /** `$?` and `PIPESTATUS`, which are the previous command's. */
  status: number
  codes: number[]
  /** The start of the command that comes next, or `RETURN_KEY`. */
  key: string
  /** How many function calls deep it is. */
  depth: number
  /** It stands for a forked shell, and is that shell's first record with `FORK_KEY` before its key. */
  child?: Records
}

/** Those of one process. */
export interface Records {
  records: LogRecord[]
  /** The record at the end of the shell, if there is one. */
  last: LogRecord | undefined
  /** The shell is known to have gone on without recording, or may have. */
  isCut: boolean
}

/** A process, while the log is read. */
interface Process extends Records {
  pid: number
  level: number
  /** The count of records left, in its last one. */
  left: number
  /** The shells that it forked after each record. */
  children: Map<LogRecord, Process[]>
}

/**
 * `D399 1 2 1 0` has the records that are left, `$?`, the length of PIPESTATUS, and its codes. A NUL ends that, and
 * another the next command's text. An `E` goes before the record of the shell's end. In a nested log, `P72.1 70.0 2 R`
 * comes first: the process and its level of subshell, those of the record before, the depth of calls, and an `R` as a
 * function returns.
 */
// oxlint-disable-next-line no-control-regex
const RECORD =
  /(?:P(\d+\.\d+) (\d+\.\d+) (\d+) (R?))?(E?)D(\d{1,3}) (\d{1,3}) (\d+) ((?:\d{1,3}\b[^\d\0]?)*)\0([^\0]*)\0/gy
const START_KEY = '__dsh_start'
export const RETURN_KEY = '<return'
export const FORK_KEY = '<fork '
/** As recorder.bash has it, for all processes together. */
const MAX_NESTED_RECORDS = 1200
/** Process ids that are further apart than this may have wrapped around. */
const MAX_PID_GAP = 16_000

/** What is compared between a record and the source. bash reprints a command, but leaves its first word as typed. */
export function keyOf(firstWord: string): string {
  return /^(?:\[\[|\(\(|[\w./[(+-]{0,24})/.exec(firstWord)![0]
}

function newProcess(id: string): Process {
  const [pid = 0, level = 0] = id.split('.').map(Number)
  return { pid, level, left: NaN, children: new Map(), records: [], last: undefined, isCut: false }
}

/** The call's own shell, with the records up to the first that is garbled or out of turn. */
function readProcesses(text: string): { shell: Process | undefined; isWhole: boolean } {
  const processes = new Map<string, Process>()
  const byPlace = new Map<string, LogRecord>()
  let charsRead = 0
  for (const [
    whole,
    own = '',
    before = '',
    depth = 0,
    returns,
    isEnd,
    left,
    status,
    stages,
    joined,
    next,
  ] of text.matchAll(RECORD)) {
    // bash 4 has left the level of a substitution by the time that it ends.
    const id = isEnd && parseInt(own) === parseInt(before) ? before : own
    const codes = joined!.match(/\d+/g)?.map(Number) ?? []
    const record = { status: Number(status), codes, key: returns ? RETURN_KEY : keyOf(next!), depth: Number(depth) }
    // `a | b ${none?}`: the process of a stage that cannot be expanded runs the EXIT trap too, and the shell goes on.
    const isStray = isEnd && (id === '' ? charsRead + whole.length < text.length : !processes.has(id))
    const process = processes.get(id) ?? newProcess(id)
    const isFirst = !processes.has(id)
    const previous = byPlace.get(`${before} ${Number(left) + 1}`)
    const isInTurn = isFirst ? processes.size === 0 || previous : Number(left) === process.left - 1 && !process.last
    // An old bash may join the codes by $IFS, which can run them together.
    if (!isStray && (!isInTurn || codes.length !== Number(stages))) break
    charsRead += whole.length
    if (isStray) continue

    const siblings = isFirst && previous && processes.get(before)!.children
    if (siblings) siblings.set(previous, [...(siblings.get(previous) ?? []), process])
    processes.set(id, process)
    byPlace.set(`${id} ${left}`, record)
    process.left = Number(left)
    if (isEnd) process.last = record
    else process.records.push(record)
  }
  const [shell] = processes.values()
  return { shell, isWhole: charsRead === text.length && byPlace.size < MAX_NESTED_RECORDS }
}

/** `forked` is in the order of their first records, which for the stages of a pipeline is a race. */
function inOrderOfForks(forked: Process[]): Process[] | undefined {
  const highest = Math.max(...forked.map(({ pid }) => pid))
  const mayHaveWrapped = ({ pid }: Process): boolean => highest - pid > MAX_PID_GAP
  const placeOf = (process: Process): number => process.pid + (mayHaveWrapped(process) ? highest : 0)
  const inOrder = forked.toSorted((a, b) => placeOf(a) - placeOf(b))
  const isSure = !forked.some(mayHaveWrapped) || inOrder.every((process, at) => process === forked[at])
  return isSure ? inOrder : undefined
}

/** Shells that were forked after one record. */
function forkRecords(forked: Process[], isWhole: boolean): LogRecord[] {
  const inOrder = inOrderOfForks(forked)
  if (!inOrder) return [{ status: 0, codes: [], key: FORK_KEY, depth: 0 }]
  // `( (a); b )`: the inner shell is forked before the outer has a record, and only its level tells whose it is.
  const families: [Process, ...Process[]][] = []
  for (const process of inOrder) {
    const family = families.at(-1)
    if (family && family[0].level < process.level) family.push(process)
    else families.push([process])
  }
  return families.map(([process, ...first]) => {
    const child = recordsOf(process, first, isWhole)
    return { ...child.records[0]!, key: FORK_KEY + child.records[0]!.key, child }
  })
}

/** `first` are the shells that it forked before its first record. */
function recordsOf(process: Process, first: Process[], isWhole: boolean): Records {
  const forksOf = (forked: Process[] | undefined): LogRecord[] => (forked?.length ? forkRecords(forked, isWhole) : [])
  const later = process.records.flatMap(record => [record, ...forksOf(process.children.get(record))])
  const isCut = !process.last && (!isWhole || process.left === 0)
  return { records: [...forksOf(first), ...later], last: process.last, isCut }
}

/** Undefined if the recorder never started. `recordsEnd` says that a whole log has a record of the shell's end. */
export function parseLog(log: Log, recordsEnd: boolean): (Records & { isNested: boolean }) | undefined {
  const { shell, isWhole } = readProcesses(log.text)
  if (shell?.records[0]?.key !== START_KEY) return undefined
  const { records, last, isCut } = recordsOf(shell, [], isWhole && !log.isCut)
  // The end has no record once the DEBUG trap is off: `f() { exit; }; f`, or a sourced file has replaced it.
  return { records: records.slice(1), last, isCut: isCut || (!last && recordsEnd), isNested: shell.pid !== 0 }
}
