// What a command can do to the shell itself that its text does not show.
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import type { Command, Word } from '../../shell/syntax/tree.ts'

/** `$((1/0))`, `${a b}`, and a glob under `failglob`. A plain `$name` cannot fail so. */
const FALLIBLE_EXPANSION = /\$\(\(|\$\[|\$\{(?!\w+\})|[*?]|\[[^\]]{1,256}\]/
/** `shift 1 2`, `read 'a[1/0]'`: bash treats a bad argument of these as it does a bad expansion. */
const FALLIBLE_BUILTIN = /^(?:shift|return|history|let|read|printf|unset|export|declare|typeset|local|readonly)$/

/** A path that the recorder can open as it was typed. Without a slash, bash would look in the PATH first. */
const PLAIN_SOURCE = /^(?:source|\.) [\w.-]*\/[\w./-]+$/

const isSource = ({ invocation: { name } }: Step): boolean => name === 'source' || name === '.'

export const sourcesFile = ({ steps }: Flow): boolean => steps.some(isSource)

/** `module load x`, after `export -f module` in the shell that started the harness */
export function callsExportedFunction({ steps }: Flow, valueOf: (name: string) => string | undefined): boolean {
  return steps.some(({ invocation }) => valueOf(`BASH_FUNC_${invocation.path}%%`) !== undefined)
}

/** Whether the recorder gets to read each file before it is sourced. It does not run inside the command's functions. */
export function sourcesOnlyPlainly({ steps, shadowed }: Flow): boolean {
  return shadowed.size === 0 && steps.filter(isSource).every(step => PLAIN_SOURCE.test(step.text))
}

/** Which commands may run code of somebody else's in the shell itself: `source rc`, a function, or `$command`. */
export function opaqueCommands(flow: Flow): (command: Command) => boolean {
  // After `source rc`, any name may be a function.
  const sources = sourcesFile(flow)
  return ({ words: [name] }) => name !== undefined && (sources || !name.literal || flow.shadowed.has(name.value))
}

const canFailToExpand = ({ value }: Word): boolean => FALLIBLE_EXPANSION.test(value)

/** Whether an error in the command can make bash drop the rest of its line. */
export function mayAbandonLine({ words, assignments, declarations = [], redirects }: Command): boolean {
  // `UID=1` is an error, since that variable is read-only.
  if (assignments.length + declarations.length > 0) return true
  if (FALLIBLE_BUILTIN.test(words[0]?.value ?? '')) return true
  return words.some(canFailToExpand) || redirects.some(({ target }) => canFailToExpand(target))
}
