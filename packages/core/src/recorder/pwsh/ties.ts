// Which call in the command's text was each look-up for? Its place and its name say so, or else its turn.
import type { Call, Script } from '../../shell/syntax/powershell/calls.ts'
import type { Span } from '../../shell/syntax/tree.ts'
import { setsCode } from './log.ts'
import type { Lookup } from './log.ts'

export interface Ties {
  /** For the look-ups of programs and scripts whose call is sure. */
  callOf: Map<Lookup, Call>
  /** For each call, the look-ups that may be its own. */
  possible: Map<Call, Lookup[]>
  /** The command ran a program that we did not find in its text. */
  hasStray: boolean
}

export const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset < end

/** `& $tool` may be any command. */
export const hasFixedName = ({ command }: Call): boolean => command.words[0]!.literal

function mayBeNamed(call: Call, name: string): boolean {
  return !hasFixedName(call) || call.command.words[0]!.value.toLowerCase() === name
}

function callsAt({ calls, blocks }: Script, offset: number, name: string): Call[] {
  const block = blocks.findLast(each => holds(each, offset))
  return calls.filter(call => call.block === block && holds(call.statement, offset) && mayBeNamed(call, name))
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key)
  if (list) list.push(value)
  else lists.set(key, [value])
}

/**
 * `git show $(git rev-parse x)`: either look-up could be either call. But if each call can run only once, and there
 * are as many look-ups as calls, then they came in order. `outer` is the last call, which has all of them.
 */
function tieInOrder(outer: Call, options: Map<Lookup, Call[]>, { callOf, possible }: Ties, script: Script): void {
  const lookups = possible.get(outer)!.filter(setsCode)
  const rivals = new Set(lookups.flatMap(lookup => options.get(lookup)!))
  if (rivals.size !== lookups.length) return
  const calls = script.calls.filter(call => rivals.has(call))
  const isInTurn = (call: Call, index: number): boolean =>
    !call.mayRepeat && options.get(lookups[index]!)!.includes(call)
  if (!calls.every(isInTurn)) return
  for (const [index, lookup] of lookups.entries()) callOf.set(lookup, calls[index]!)
}

export function tie(script: Script, lookups: Lookup[]): Ties {
  const ties: Ties = { callOf: new Map(), possible: new Map(), hasStray: false }
  const options = new Map<Lookup, Call[]>()
  /** A loop comes to the same place again and again. */
  const found = new Map<string, Call[]>()
  const outermost = new Set<Call>()
  for (const lookup of lookups) {
    if (lookup.offset === undefined) continue
    const place = `${lookup.offset} ${lookup.name}`
    const calls = found.get(place) ?? callsAt(script, lookup.offset, lookup.name)
    found.set(place, calls)
    for (const call of calls) append(ties.possible, call, lookup)
    if (!setsCode(lookup)) continue
    options.set(lookup, calls)
    if (calls.length === 0) ties.hasStray = true
    else if (calls.length === 1) ties.callOf.set(lookup, calls[0]!)
    else outermost.add(calls.at(-1)!)
  }
  for (const outer of outermost) tieInOrder(outer, options, ties, script)
  return ties
}
