// Reads what recorder.ps1 writes. An offset counts from the start of the script, and is empty outside its text.
//
//     Start                                            the recorder was loaded
//     T|LENGTH|LATE                                    the script, which ends in the command; look-ups after the 200th
//     L|SAME|CODE|OK|DEPTH|OFFSET|GUARDED|TYPE|NAME    PowerShell looked a command up. SAME: no code was written.
//     E|OFFSET|CATEGORY|NAME                           an entry of $Error
//     End
import type { Log } from '../backend.ts'

/** The shell's state just before a command started. All the stages of a pipeline are looked up before any starts. */
export interface Lookup {
  /** It grows whenever `$LASTEXITCODE` has been written. */
  writes: number
  /** `$LASTEXITCODE` and `$?`. */
  code: number | undefined
  ok: boolean
  /** How many scripts, functions and script blocks were running. */
  depth: number
  /** Where in the command the statement that last began starts. That may be one in the command's arguments. */
  offset: number | undefined
  /** It is in a script whose next statement exits if this one fails. */
  isGuarded: boolean
  /** An exiting script ends with `exit` and has no `return`, as npm's shims do. */
  kind: 'program' | 'script' | 'exiting script' | 'cmdlet' | 'function'
  /** As typed, in lower case. */
  name: string
}

export interface ErrorEntry {
  offset: number | undefined
  category: string
  /** The command that wrote it, as typed, in lower case. */
  name: string
}

export interface Records {
  /** If the log is whole, the last has depth 0 and stands for the shell's exit. */
  lookups: Lookup[]
  /** No look-up of a program or a script is missing. */
  isWhole: boolean
  /** Some look-ups of cmdlets and functions are. */
  isThinned: boolean
  /** Undefined if some may be missing. */
  errors: ErrorEntry[] | undefined
}

const TEXT = /^T\|(\d+)\|(\d+)$/
const LOOKUP = /^L\|(True|False)\|([^|]*)\|(True|False)\|(\d+)\|(\d*)\|(\w*)\|(\w*)\|(.*)$/
const ERROR = /^E\|(\d*)\|(\w*)\|(.*)$/
const KINDS = new Map<string, Lookup['kind']>([
  ['Application', 'program'],
  ['ExternalScript', 'script'],
  ['ExitingScript', 'exiting script'],
  ['Cmdlet', 'cmdlet'],
])
/** `$Error` keeps no more. */
const MAX_ERRORS = 256
/** After this many late look-ups, recorder.ps1 notes none. */
const MAX_LATE_LOOKUPS = 2000
const START = 'Start\n'

const numberIn = (text: string): number | undefined => (/^-?\d+$/.test(text) ? Number(text) : undefined)

export const setsCode = ({ kind }: Lookup): boolean => kind !== 'cmdlet' && kind !== 'function'

/** `start` is where the command starts in the script. */
const offsetIn = (text: string, start: number): number | undefined => (text === '' ? undefined : Number(text) - start)

function lookupOf(fields: RegExpExecArray, before: Lookup | undefined, start: number): Lookup {
  const [, same, code, ok, depth, offset, guarded, type, name] = fields
  return {
    writes: (before?.writes ?? 0) + Number(same === 'False'),
    code: numberIn(code!),
    ok: ok === 'True',
    depth: Number(depth),
    offset: offsetIn(offset!, start),
    isGuarded: guarded === 'True',
    kind: KINDS.get(type!) ?? 'function',
    name: name!.toLowerCase(),
  }
}

function errorOf([, offset, category, name]: RegExpExecArray, start: number): ErrorEntry {
  return { offset: offsetIn(offset!, start), category: category!, name: name!.toLowerCase() }
}

/** Where the count of writes cannot be trusted, only a change of the code shows a write. */
function countChanges(lookups: Lookup[]): void {
  for (const [index, lookup] of lookups.entries()) {
    const before = lookups[index - 1]
    lookup.writes = before ? before.writes + Number(before.code !== lookup.code) : 0
  }
}

export const hasStarted = ({ text }: Log): boolean => text.startsWith(START)

/** A cmdlet or a function that a script calls is no step of the command, and sets no code. */
const isOfInterest = (lookup: Lookup): boolean => lookup.offset !== undefined || setsCode(lookup)

/** Undefined if it is not a log of ours. */
export function parseLog({ text, isCut }: Log, command: string): Records | undefined {
  const lines = text.slice(START.length).split('\n')
  const isFinished = lines.pop() === 'End' && !isCut
  const heading = TEXT.exec(lines.shift() ?? '')
  if (!heading) return undefined
  const start = Number(heading[1]) - command.length
  const lateLookups = Number(heading[2])
  const all: Lookup[] = []
  const errors: ErrorEntry[] = []
  for (const line of lines) {
    const lookup = LOOKUP.exec(line)
    const error = ERROR.exec(line)
    if (lookup) all.push(lookupOf(lookup, all.at(-1), start))
    else if (error) errors.push(errorOf(error, start))
    else return undefined
  }
  if (all.length === 0) return undefined

  const lookups = all.filter(isOfInterest)
  const [exit, again] = all.filter(lookup => lookup.depth === 0)
  const isWhole = isFinished && exit !== undefined && lateLookups <= MAX_LATE_LOOKUPS
  if (isWhole) lookups.push(exit)
  // Nothing runs between those two, so they prove that the count does not grow by itself.
  if (!exit || exit.writes !== again?.writes) countChanges(lookups)
  const hasAllErrors = isFinished && errors.length < MAX_ERRORS
  return { lookups, isWhole, isThinned: lateLookups > 0, errors: hasAllErrors ? errors : undefined }
}
