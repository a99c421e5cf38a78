// What did each run of a program exit with? `$LASTEXITCODE` is seen only at later look-ups, so it is the program's own
// only if it was written in between, and nothing else can have written it. Anything else is unknown.
import type { Call } from '../../shell/syntax/powershell/calls.ts'
import { setsCode } from './log.ts'
import type { Lookup } from './log.ts'
import { holds } from './ties.ts'

/** What Windows PowerShell 5.1 reports for a program that it stopped. */
const STOPPED_CODE = -1
/** Each run is compared with all those that overlap it, so past this many the rest is unknown. */
const MAX_RUNNING = 32

/** A program or a script, from its look-up until its pipeline is over. */
interface Run {
  start: Lookup
  call: Call | undefined
  /** The programs that were still running when it started: earlier stages, or those that feed its script block. */
  upstream: Run[]
  /** Another program of the command started before it was over. */
  isOverlapped: boolean
  /** The last program in another file to start before it was over. For a script, that is one of its own. */
  innerProgram?: Lookup
  /** The script exits if that program fails, or if the inner script that runs it does. */
  exitsOnFailure?: boolean
}

export interface RunFacts {
  callOf: Map<Lookup, Call>
  /** `Select-Object -First` or an error may have ended its pipeline early. */
  mayBeStopped: (call: Call) => boolean
  hadErrors: boolean
}

const stagesAfter = (call: Call): Call[] => call.pipeline.slice(call.pipeline.indexOf(call) + 1)

/** Whether the run's pipeline may still be going on at this look-up. */
function lastsUntil({ start, call }: Run, lookup: Lookup, { callOf }: RunFacts): boolean {
  if (lookup.depth !== start.depth) return lookup.depth > start.depth
  // We know nothing of the statements in other files.
  if (start.offset === undefined) return false
  if (lookup.offset !== start.offset) return false
  // PowerShell adds cmdlets of its own to a pipeline, such as Out-String.
  if (!setsCode(lookup)) return true
  // `a | b`, as opposed to `(a) + (b)` or the next pass of a loop.
  const next = callOf.get(lookup)
  return !call || !next || stagesAfter(call).includes(next)
}

/** `a | b`: a has ended by the time that b does, unless b never gets to its end. */
function outlastsEarlierStage(call: Call, earlier: Run, facts: RunFacts): boolean {
  const mayBreak = stagesAfter(call).some(({ command }) => command.words.some(word => word.block))
  return earlier.call?.pipeline === call.pipeline && !call.block && !mayBreak && !facts.mayBeStopped(call)
}

/** `a | ForEach-Object { b }`: a is not over while the block goes on. */
function endsWithinFeeder(call: Call, feeder: Run, end: Lookup): boolean {
  const { block } = call
  if (!block || !feeder.call || feeder.start.kind !== 'program') return false
  const [reader] = stagesAfter(feeder.call)
  const isOnlyBlock = reader?.command.words.length === 2 && holds(reader.command.span, block.start)
  return isOnlyBlock && holds(block, end.offset ?? -1)
}

/** A script that does not get to an `exit` leaves the code of its last program, which it may well have dealt with. */
function scriptHasExited(
  { start, upstream, innerProgram, exitsOnFailure }: Run,
  call: Call,
  end: Lookup,
  facts: RunFacts,
): boolean {
  const mayBeStopped = facts.mayBeStopped(call) || call.mayBeCaught
  // `throw`
  if (end.code === 0 && !end.ok) return false
  if (innerProgram?.writes === end.writes) return false
  if (start.kind === 'exiting script' && !mayBeStopped) return true
  if (upstream.length > 0) return false
  if (!innerProgram) return true
  if (end.code === 0) return !mayBeStopped
  if (exitsOnFailure && !mayBeStopped) return true
  // Its own `exit` makes `$?` false. So does an error, or the end of a script block in which something failed.
  return !end.ok && !facts.hadErrors && !call.block
}

function codeOf(run: Run, call: Call, end: Lookup, facts: RunFacts): number | undefined {
  const { start } = run
  if (end.writes === start.writes || run.isOverlapped) return undefined
  const cannotOverwrite = (other: Run): boolean =>
    outlastsEarlierStage(call, other, facts) || endsWithinFeeder(call, other, end)
  if (!run.upstream.every(cannotOverwrite)) return undefined
  if (end.code === STOPPED_CODE && facts.mayBeStopped(call)) return undefined
  if (start.kind === 'program') return run.innerProgram ? undefined : end.code
  return scriptHasExited(run, call, end, facts) ? end.code : undefined
}

/** The code of each look-up of a program or a script, where it is known. */
export function codesOfRuns(lookups: Lookup[], facts: RunFacts): Map<Lookup, number> {
  const codes = new Map<Lookup, number>()
  let running: Run[] = []
  for (const lookup of lookups) {
    const goingOn: Run[] = []
    for (const run of running) {
      const isOver = !lastsUntil(run, lookup, facts)
      const code = isOver && run.call ? codeOf(run, run.call, lookup, facts) : undefined
      if (code !== undefined) codes.set(run.start, code)
      if (!isOver) goingOn.push(run)
    }
    running = goingOn
    if (!setsCode(lookup)) continue
    if (running.length === MAX_RUNNING) break

    for (const [index, run] of running.entries()) {
      if (lookup.offset === undefined) {
        run.innerProgram = lookup
        run.exitsOnFailure = (running[index + 1]?.start ?? lookup).isGuarded
      } else run.isOverlapped = true
    }
    const call = facts.callOf.get(lookup)
    running.push({ start: lookup, call, upstream: running.slice(), isOverlapped: false })
  }
  return codes
}
