// Finds which program a list of words runs, and reads its arguments as it would.
import { programName } from './catalogue.ts'
import type { Catalogue } from './catalogue.ts'
import { arityOf, hasFlag, noArguments, readArguments, readFlags } from './flags.ts'
import type { Arguments } from './flags.ts'
import type { Facts, Program, Wraps } from './program.ts'
import { literal } from './tree.ts'
import type { Assignment, Word } from './tree.ts'

export type Shell = 'bash' | 'pwsh'

export interface Invocation extends Arguments {
  /** The program's name, without its folder or version. */
  name: string
  /** The program as it was typed. */
  path: string
  /** The name with the subcommand that the catalogue knows. `operands` follow it. */
  command: string
  /** `system`: a bare name or a system path. `project`: any other path. `foreign`: a wrapper finds it. */
  origin: 'system' | 'project' | 'foreign'
  /** What the catalogue says of it. */
  program: Facts
  args: Word[]
  /** The operands that are a pattern or a script. */
  scripts: string[]
  /** The other operands. */
  files: string[]
  /** Outermost first. */
  wrappers: Wrapper[]
  /** An argument may have expanded to nothing. */
  argumentMayVanish: boolean
}

/** A wrapper, as one step uses it. */
export interface Wrapper {
  name: string
  program: Program
  wraps: Wraps
  flags: Set<string>
  /** The program that it runs may not be the system's. */
  foreign: boolean
}

export interface Resolved {
  invocation: Invocation
  /** Variables that wrappers set. */
  environment: Assignment[]
  /** Shell source that it runs, as `bash -c` does. */
  source: string | undefined
}

interface Dialect {
  shell: Shell
  catalogue: Catalogue
}

const SYSTEM_PATH = /^(?:[^/\\]*|\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/[^/]+)$/
const ASSIGNMENT = /^(\w+)=(.*)/s
const MAX_WRAPPERS = 16
const UNKNOWN: Program = { names: [] }
const NO_ARGUMENTS = noArguments()

function nameIn({ shell, catalogue }: Dialect, word: Word | undefined): string {
  if (!word) return ''
  const name = programName(word.value, catalogue) || '?'
  if (shell === 'bash') return name
  const lower = name.toLowerCase()
  const isCmdlet = lower.includes('-') && catalogue.programs.has(lower)
  return catalogue.aliases.get(lower) ?? (isCmdlet ? lower : name)
}

/** Where the wrapped program starts in `values`, or -1 if the wrapper runs none. */
function wrappedAt(program: Program, wraps: Wraps, values: string[], from: number, own: Arguments): number {
  const { start } = wraps
  if ('after' in start) {
    const at = values.findIndex(value => start.after.includes(value))
    const late = start.beforeOperands && values.slice(from, at).some(value => !value.startsWith('-'))
    const several = wraps.collapsesTo && values.findLastIndex(value => start.after.includes(value)) > at
    return at < 0 || late || several ? -1 : at + 1
  }
  const at = readFlags(values, from, arityOf(program), own) + start.operands
  const runsFile = wraps.script === 'argument' && !own.flags.has('-c')
  return hasFlag(own, wraps.unless) || runsFile ? -1 : at
}

/** Takes one wrapper off the front of the words. `at` is where the program that it runs starts. */
function unwrap(
  words: Word[],
  dialect: Dialect,
  environment: Assignment[],
): { wrapper: Wrapper; at: number } | undefined {
  const { programs, withSubcommands } = dialect.catalogue
  const name = nameIn(dialect, words[0])
  const pair = withSubcommands.has(name) ? programs.get(`${name} ${words[1]?.value}`) : undefined
  const program = pair?.wraps ? pair : programs.get(name)
  const wraps = program?.wraps
  if (!wraps) return undefined

  const values = words.map(word => word.value)
  const own = noArguments()
  let at = wrappedAt(program, wraps, values, program === pair ? 2 : 1, own)
  for (let set; !wraps.script && (set = ASSIGNMENT.exec(values[at] ?? '')); at++) {
    environment.push({ name: set[1]!, value: literal(set[2]!) })
  }
  if (at < 0 || at >= words.length) return undefined
  if (wraps.script === 'argument' && !words[at]!.literal) return undefined
  const foreign = !SYSTEM_PATH.test(values[0]!) || (wraps.foreign === true && !wraps.own?.includes(values[at]!))
  return { wrapper: { name, program, wraps, flags: own.flags, foreign }, at }
}

function sourceOf({ wraps }: Wrapper, words: Word[], at: number): string {
  const values = words.map(word => word.value)
  if (wraps.script === 'words') return values.slice(at).join(' ')
  // The shell's own `-e` and `-o pipefail` work as a `set` would.
  return `set ${values.slice(1, at).join(' ')}\n${values[at]}`
}

/** `outer` are the wrappers around an enclosing `bash -c`. */
export function resolveInvocation(words: Word[], outer: readonly Wrapper[], dialect: Dialect): Resolved {
  const wrappers = outer.slice()
  const environment: Assignment[] = []
  let source: string | undefined
  while (source === undefined && wrappers.length - outer.length < MAX_WRAPPERS) {
    const found = unwrap(words, dialect, environment)
    if (!found) break
    wrappers.push(found.wrapper)
    if (found.wrapper.wraps.script) source = sourceOf(found.wrapper, words, found.at)
    else words = words.slice(found.at)
  }
  return { invocation: describe(words, wrappers, dialect), environment, source }
}

/** The longest subcommand that the catalogue knows, and where the arguments after it start. */
function subcommandOf(name: string, values: string[], catalogue: Catalogue): { command: string; from: number } {
  const { programs, withSubcommands } = catalogue
  if (withSubcommands.has(name)) {
    const at = readFlags(values, 0, arityOf(programs.get(name) ?? UNKNOWN), noArguments())
    const one = `${name} ${values[at]}`
    const two = `${one} ${values[at + 1]}`
    if (programs.has(two)) return { command: two, from: at + 2 }
    if (programs.has(one) && !programs.get(one)!.wraps) return { command: one, from: at + 1 }
  }
  return { command: name, from: 0 }
}

function originOf(word: Word | undefined, wrappers: Wrapper[]): Invocation['origin'] {
  if (wrappers.some(wrapper => wrapper.foreign)) return 'foreign'
  return !word || (word.literal && SYSTEM_PATH.test(word.value)) ? 'system' : 'project'
}

function describe(words: Word[], wrappers: Wrapper[], dialect: Dialect): Invocation {
  const name = nameIn(dialect, words[0])
  const args = words.slice(1)
  const typed = args.map(word => word.value)
  const { command, from } = subcommandOf(name, typed, dialect.catalogue)
  const entry = dialect.catalogue.programs.get(command) ?? UNKNOWN
  const read = entry.output?.kind === 'arguments' ? NO_ARGUMENTS : readArguments(typed, from, arityOf(entry))
  const { flags, operands, values } = read
  const program = entry.variant && hasFlag(read, entry.variant.flags) ? entry.variant : entry

  const scriptFlags = program.syntax?.scriptFlags
  const scriptComesFirst = scriptFlags !== undefined && !hasFlag(read, scriptFlags)
  const scripts = scriptComesFirst ? operands.slice(0, 1) : (scriptFlags?.flatMap(flag => values[flag] ?? []) ?? [])
  const files = scriptComesFirst ? operands.slice(1) : operands
  const path = words[0]?.value ?? ''
  const origin = originOf(words[0], wrappers)
  return {
    name,
    path,
    command,
    origin,
    program,
    args,
    flags,
    operands,
    values,
    scripts,
    files,
    wrappers,
    argumentMayVanish: false,
  }
}
