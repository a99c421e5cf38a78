// Follows what steps do to the shell: its options, its environment and the meaning of names.
import type { Invocation } from '../programs/invocation.ts'
import type { ShellState } from '../flow.ts'
import { expanded } from '../syntax/tree.ts'
import type { Assignment, Word } from '../syntax/tree.ts'

export interface Options {
  errexit: boolean
  pipefail: boolean
}

/** Variables that change how the shell finds programs, or splits and expands words. */
const SHELL_VARIABLE = /^(?:PATH|LD_PRELOAD|BASH_ENV|GREP_OPTIONS|CDPATH|GLOBIGNORE|\$env:path(?:ext)?)$/
/** In PowerShell: those that change how errors are reported, and the drives of functions and aliases. */
const POWERSHELL_VARIABLE =
  /^\$(?:\w+:)?(?:error(?:actionpreference|view)|psdefault|psnative|lastexitcode)|^\$(?:function|alias):/
const ALTERING_BUILTINS = new Set(['trap', 'enable', 'hash', 'set-alias', 'new-alias', 'set-variable'])

export function noteAssignment(state: ShellState, { name, value }: Assignment): void {
  // Appending to PATH cannot shadow a program that was already found.
  const appends = /^(?:\$\{?PATH\}?:|\$env:path;)/i.test(value.value)
  const stricter = name === '$erroractionpreference' && /^(?:stop|continue)$/i.test(value.value)
  if ((SHELL_VARIABLE.test(name) && !appends) || (POWERSHELL_VARIABLE.test(name) && !stricter)) {
    state.altered = `the command changes ${name}`
  }
  if (name.startsWith('$env:')) state.exported.push({ name: name.slice('$env:'.length).toUpperCase(), value })
}

/** The arguments of `set`, or of a shell that is started. */
export function applyOptions(state: ShellState, options: Options, args: readonly Word[]): void {
  for (const [index, { value }] of args.entries()) {
    if (value === '--') return
    if (!/^[-+]\w+$/.test(value)) continue
    const on = value.startsWith('-')
    const named = value.endsWith('o') ? args[index + 1]?.value : undefined
    if (value.includes('e') || named === 'errexit') options.errexit = on
    if (named === 'pipefail') options.pipefail = on
    if (on && (value.includes('x') || named === 'xtrace')) state.traces = true
  }
}

export function applyBuiltin(
  state: ShellState,
  options: Options,
  invocation: Invocation,
  declarations: readonly Assignment[],
): void {
  const { name, args, operands } = invocation
  if (ALTERING_BUILTINS.has(name)) state.altered = `the command uses ${name}`
  if (name === 'alias') for (const operand of operands) state.shadowed.add(operand.split('=')[0]!)
  if (name === 'set') applyOptions(state, options, args)
  if (name === 'export')
    state.exported.push(...declarations, ...operands.map(each => ({ name: each, value: expanded('') })))
}
