// Reads a program's arguments the way that it would.
import type { Arguments, Facts } from './program.ts'

/** How many values each flag takes. A flag that is not listed takes none. */
type Arity = ReadonlyMap<string, number>

const arities = new WeakMap<Facts, Arity>()

function arityOf(program: Facts): Arity {
  const known = arities.get(program)
  if (known) return known
  const arity = new Map([['-#', 1]])
  for (const entry of program.syntax?.valueFlags ?? []) {
    const [flag, count] = entry.split(':')
    arity.set(flag!, Number(count ?? 1))
  }
  arities.set(program, arity)
  return arity
}

type Flag = [name: string, attachedValue?: string | undefined]

function splitAt(arg: string, separator: string): Flag {
  const at = arg.indexOf(separator)
  return at < 0 ? [arg] : [arg.slice(0, at), arg.slice(at + 1)]
}

/** `-abc` is three flags, unless one of them takes the rest as its value. */
function gnuFlags(arg: string, arity: Arity): Flag[] {
  if (arg.startsWith('--') || arity.has(arg)) return [splitAt(arg, '=')]
  if (/^-\d+$/.test(arg)) return [['-#', arg.slice(1)]]
  const flags: Flag[] = []
  for (let index = 1; index < arg.length; index++) {
    const name = `-${arg[index]}`
    if (arity.has(name)) return [...flags, [name, arg.slice(index + 1) || undefined]]
    flags.push([name])
  }
  return flags
}

/** The flags that one argument holds. An operand holds none. */
function flagsIn(arg: string, program: Facts): Flag[] {
  const style = program.syntax?.style
  if (style === 'slash') {
    const [name, value] = splitAt(arg, ':')
    return /^[/-][\w?]+$/.test(name) ? [[`/${name.slice(1).toLowerCase()}`, value]] : []
  }
  if (arg.length < 2 || arg[0] !== '-' || style === 'none') return []
  if (style === undefined) return gnuFlags(arg, arityOf(program))
  if (/^-\d/.test(arg)) return []
  if (style === 'words') return [splitAt(arg, '=')]
  const [name, value] = splitAt(arg, ':')
  return [[name.toLowerCase(), value]]
}

/** Reads the flags that start at `at` into `into`, and returns the index of the first operand. */
export function readFlags(args: readonly string[], at: number, program: Facts, into: Arguments): number {
  while (at < args.length && !into.flags.has('--')) {
    const flags = flagsIn(args[at]!, program)
    if (flags.length === 0) break
    at++
    for (const [name, attached] of flags) {
      into.flags.add(name)
      const count = arityOf(program).get(name) ?? 0
      if (count === 0 && attached === undefined) continue
      into.values[name] = (into.values[name] ?? []).concat(attached ?? args.slice(at, at + count))
      if (attached === undefined) at += count
    }
  }
  return at
}

export const noArguments = (): Arguments => ({ flags: new Set(), operands: [], values: {} })

/** Reads flags and operands in any order. */
export function readArguments(args: readonly string[], from: number, program: Facts): Arguments {
  const into = noArguments()
  for (let at = readFlags(args, from, program, into); at < args.length; at = readFlags(args, at + 1, program, into)) {
    into.operands.push(args[at]!)
  }
  return into
}

export function hasFlag({ flags }: Pick<Arguments, 'flags'>, any: readonly string[] | undefined): boolean {
  return any?.some(flag => flags.has(flag)) ?? false
}
