// Reads a program's arguments the way that it would.
import type { Facts } from './program.ts'

export interface Arguments {
  /** Each flag as the program reads it: `-er` is `-e` and `-r`, and `--a=b` is `--a`. */
  flags: Set<string>
  operands: string[]
  /** The values given to each flag that takes some. */
  values: Record<string, string[]>
}

/** How many values each flag takes. A flag that is not listed takes none. */
export type Arity = ReadonlyMap<string, number>

const arities = new WeakMap<Facts, Arity>()

export function arityOf(program: Facts): Arity {
  const known = arities.get(program)
  if (known) return known
  const arity = new Map<string, number>()
  for (const entry of program.syntax?.valueFlags ?? []) {
    const [flag, count] = entry.split(':')
    arity.set(flag!, Number(count ?? 1))
  }
  arities.set(program, arity)
  return arity
}

const isFlag = (arg: string | undefined): boolean => arg !== undefined && arg.length > 1 && arg[0] === '-'

/** Reads the flags that start at `at` into `into`, and returns the index of the first operand. */
export function readFlags(args: readonly string[], at: number, arity: Arity, into: Arguments): number {
  if (!isFlag(args[at])) return at
  const take = (flag: string, attached: string | undefined): void => {
    into.flags.add(flag)
    const count = arity.get(flag) ?? 0
    if (count === 0) return
    into.values[flag] = (into.values[flag] ?? []).concat(attached ?? args.slice(at, (at += count)))
  }
  while (isFlag(args[at]) && !into.flags.has('--')) {
    const arg = args[at++]!
    if (arg.startsWith('--') || arity.has(arg)) {
      const equals = arg.indexOf('=')
      if (equals < 0) take(arg, undefined)
      else take(arg.slice(0, equals), arg.slice(equals + 1))
      continue
    }
    for (let index = 1; index < arg.length; index++) {
      const flag = `-${arg[index]}`
      const valued = arity.has(flag)
      take(flag, valued ? arg.slice(index + 1) || undefined : undefined)
      if (valued) break
    }
  }
  return at
}

export const noArguments = (): Arguments => ({ flags: new Set(), operands: [], values: {} })

/** Reads flags and operands in any order, as GNU programs do. */
export function readArguments(args: readonly string[], from: number, arity: Arity): Arguments {
  const into = noArguments()
  for (let at = from; (at = readFlags(args, at, arity, into)) < args.length; at++) into.operands.push(args[at]!)
  return into
}

export function hasFlag({ flags }: Pick<Arguments, 'flags'>, any: readonly string[] | undefined): boolean {
  return any?.some(flag => flags.has(flag)) ?? false
}
