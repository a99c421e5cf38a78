// Follows what earlier steps do to the shell: its options, its variables and the meaning of names.
import type { Invocation } from './invocation.ts'
import type { ShellState } from './step.ts'
import type { Assignment, Word } from './tree.ts'

export interface Options {
  errexit: boolean
  pipefail: boolean
}

const LOOKUP_VARIABLES = new Set(['PATH', 'LD_PRELOAD', 'BASH_ENV', 'GREP_OPTIONS'])
const ALTERING_BUILTINS = new Set(['trap', 'enable', 'hash'])

export function mayVanish({ bare }: Word, { filled }: ShellState): boolean {
  return bare !== undefined && !filled.has(bare) && bare !== 'HOME' && bare !== 'PWD'
}

export function assign(state: ShellState, { name, value }: Assignment): void {
  if (value.value !== '' && value.bare === undefined && !value.substitutions) state.filled.add(name)
  else state.filled.delete(name)
  if (name.startsWith('$')) state.altered = `the command sets ${name}, which can change how PowerShell reports errors`
  // Appending to PATH cannot shadow a program that was already found.
  if (LOOKUP_VARIABLES.has(name) && !/^\$\{?PATH\}?:/.test(value.value)) state.altered = `the command changes ${name}`
}

export function applyBuiltin(state: ShellState, options: Options, { name, args, operands }: Invocation): void {
  if (ALTERING_BUILTINS.has(name)) state.altered = `the command uses ${name}`
  if (name === 'alias') for (const operand of operands) state.shadowed.add(operand.split('=')[0]!)
  if (name === 'unset') for (const operand of operands) state.filled.delete(operand)
  if (name !== 'set') return
  for (const [index, { value }] of args.entries()) {
    if (value === '--') return
    if (!/^[-+]\w+$/.test(value)) continue
    const named = value.endsWith('o') ? args[index + 1]?.value : undefined
    if (value.includes('e') || named === 'errexit') options.errexit = value.startsWith('-')
    if (named === 'pipefail') options.pipefail = value.startsWith('-')
  }
}
