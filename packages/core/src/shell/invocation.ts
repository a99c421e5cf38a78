// Finds which program a list of words runs, and reads its arguments as it would.
import { arityOf, hasFlag, noArguments, readArguments, readFlags } from './flags.ts'
import type { Arguments, Arity } from './flags.ts'
import { POWERSHELL_ALIASES, PROGRAMS } from './programs.ts'
import type { Program } from './programs.ts'
import { literal } from './tree.ts'
import type { Assignment, Word } from './tree.ts'
import { WRAPPERS } from './wrappers.ts'
import type { Wrapper } from './wrappers.ts'

export type Shell = 'bash' | 'pwsh'

export interface Invocation extends Arguments {
  /** The program's name without its folder or version: `/usr/bin/python3.11` is `python`. */
  program: string
  /** The program as it was typed. */
  path: string
  /** The program with the subcommand that the table knows, such as `git diff`. `operands` follow it. */
  command: string
  /** `system`: a bare name or a system path. `project`: any other path. `foreign`: a wrapper finds it. */
  origin: 'system' | 'project' | 'foreign'
  traits: Program
  args: Word[]
  /** The pattern or script operands of a program such as grep or sed. */
  scripts: string[]
  /** The other operands. */
  files: string[]
  wrappers: (Wrapper & { name: string })[]
  /** Variables that wrappers set. */
  environment: Assignment[]
  /** Shell source that it runs, as `bash -c` does. */
  source: string | undefined
}

const SYSTEM_PATH = /^(?:[^/\\]*|\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/[^/]+)$/
const MAX_WRAPPERS = 16
const UNKNOWN: Program = {}
const NO_ARGUMENTS = noArguments()
const HAS_SUBCOMMANDS = new Set(
  [...PROGRAMS.keys(), ...WRAPPERS.keys()].filter(key => key.includes(' ')).map(key => key.split(' ')[0]),
)
const arities = new Map<string | undefined, Arity>()

function arity(entry: Program | Wrapper): Arity {
  let known = arities.get(entry.valued)
  if (!known) arities.set(entry.valued, (known = arityOf(entry.valued)))
  return known
}

/** The name by which the tables know a program. */
export function programName(path: string): string {
  if (!/[/\\.\d]/.test(path)) return path
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  return name.replace(/\.exe$/, '').replace(/^(python|pip)[\d.]+$/, '$1')
}

function nameIn(shell: Shell, word: Word | undefined): string {
  if (!word) return ''
  const name = programName(word.value) || '?'
  if (shell === 'bash') return name
  const lower = name.toLowerCase()
  return POWERSHELL_ALIASES.get(lower) ?? (PROGRAMS.has(lower) && lower.includes('-') ? lower : name)
}

/** Where the wrapped program starts in `values`, or -1 if the wrapper runs none. */
function wrappedAt(wrapper: Wrapper, values: string[], from: number, own: Arguments): number {
  if (wrapper.after) {
    const at = values.findIndex(value => wrapper.after!.includes(value))
    // Python's `-m` counts only before a script's name.
    const late = values[at] === '-m' && values.slice(from, at).some(value => !value.startsWith('-'))
    const several = wrapper.collapses && values.findLastIndex(value => wrapper.after!.includes(value)) > at
    return at < 0 || late || several ? -1 : at + 1
  }
  const at = readFlags(values, from, arity(wrapper), own) + (wrapper.skip ?? 0)
  const runsFile = wrapper.script && !wrapper.foreign && !own.flags.has('-c')
  return hasFlag(own, wrapper.unless) || runsFile ? -1 : at
}

export function resolveInvocation(words: Word[], shell: Shell): Invocation {
  const wrappers: Invocation['wrappers'] = []
  const environment: Assignment[] = []
  let name = nameIn(shell, words[0])
  while (wrappers.length < MAX_WRAPPERS) {
    const pair = HAS_SUBCOMMANDS.has(name) ? WRAPPERS.get(`${name} ${words[1]?.value}`) : undefined
    const wrapper = pair ?? WRAPPERS.get(name)
    if (!wrapper) break
    const values = words.map(word => word.value)
    const own = noArguments()
    let at = wrappedAt(wrapper, values, pair ? 2 : 1, own)
    for (let set; (set = /^(\w+)=(.*)/s.exec(values[at] ?? '')) && !wrapper.script; at++)
      environment.push({ name: set[1]!, value: literal(set[2]!) })
    if (at < 0 || at >= words.length) break
    if (wrapper.script && !wrapper.foreign && !words[at]!.literal) break
    const foreign = !SYSTEM_PATH.test(values[0]!) || (wrapper.foreign && !wrapper.own?.includes(values[at]!))
    wrappers.push({ ...wrapper, name, foreign: foreign || undefined })
    if (wrapper.script) {
      // The shell's own `-e` and `-o pipefail` work as a `set` would.
      const options = wrapper.foreign ? '' : `set ${values.slice(1, at).join(' ')}\n`
      return describe(
        name,
        words,
        wrappers,
        environment,
        options + (wrapper.foreign ? values.slice(at).join(' ') : values[at]!),
      )
    }
    words = words.slice(at)
    name = nameIn(shell, words[0])
  }
  return describe(name, words, wrappers, environment)
}

/** The longest subcommand that the table knows, and where the arguments after it start. */
function subcommandOf(program: string, values: string[]): { command: string; from: number } {
  if (HAS_SUBCOMMANDS.has(program)) {
    const at = readFlags(values, 0, arity(PROGRAMS.get(program) ?? UNKNOWN), noArguments())
    const one = `${program} ${values[at]}`
    const two = `${one} ${values[at + 1]}`
    if (PROGRAMS.has(two)) return { command: two, from: at + 2 }
    if (PROGRAMS.has(one)) return { command: one, from: at + 1 }
  }
  return { command: program, from: 0 }
}

function describe(
  program: string,
  words: Word[],
  wrappers: Invocation['wrappers'],
  environment: Assignment[],
  source?: string,
): Invocation {
  const path = words[0]?.value ?? ''
  const args = words.slice(1)
  const typed = args.map(word => word.value)
  const { command, from } = subcommandOf(program, typed)
  const entry = PROGRAMS.get(command) ?? UNKNOWN
  const { flags, operands, values } = entry.role === 'says' ? NO_ARGUMENTS : readArguments(typed, from, arity(entry))
  const traits = entry.variant?.flags.some(flag => flags.has(flag)) ? entry.variant : entry
  const leading = traits.scripted && !traits.scripted.some(flag => flags.has(flag)) ? 1 : 0
  const scripts = leading > 0 ? operands.slice(0, 1) : (traits.scripted?.flatMap(flag => values[flag] ?? []) ?? [])
  const system = words[0]?.literal !== false && (path === program || SYSTEM_PATH.test(path))
  const origin = wrappers.some(wrapper => wrapper.foreign) ? 'foreign' : system ? 'system' : 'project'
  return {
    program,
    path,
    command,
    origin,
    traits,
    args,
    flags,
    operands,
    values,
    scripts,
    files: operands.slice(leading),
    wrappers,
    environment,
    source,
  }
}
