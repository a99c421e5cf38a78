// Finds which program a list of words runs, through any wrappers, and reads its arguments as it would.
import type { Catalogue } from './catalogue.ts'
import { hasFlag, noArguments, readArguments, readFlags } from './flags.ts'
import { identify, unknownProgram } from './identify.ts'
import type { Identity } from './identify.ts'
import type { Invocation, Wrapper } from './invocation.ts'
import type { Assignment, Language, Word } from '../syntax/tree.ts'
import { isSystemPath } from './trusted-path.ts'
import type { Arguments, Wraps } from './program.ts'

/** What a command inherits from an enclosing `bash -c`, and from its own assignments. */
export interface Surroundings {
  language: Language
  wrappers: readonly Wrapper[]
  environment: readonly Assignment[]
}

export interface Resolved {
  invocation: Invocation
  /** What its last wrapper runs, if that is shell source. `options` are the shell's own arguments. */
  script: { source: string; language: Language; options: Word[] } | undefined
}

const ASSIGNMENT = /^(\w+)=(.*)/s
const MAX_WRAPPERS = 16
const NO_ARGUMENTS = noArguments()

const isSystemProgram = (word: Word): boolean => word.literal && isSystemPath(word.value)

/** The wrapper's own arguments, and where the wrapped program starts. Undefined if it runs none. */
function readWrapper(
  { program, from }: Identity,
  wraps: Wraps,
  values: string[],
): { own: Arguments; at: number } | undefined {
  const { start } = wraps
  if ('operands' in start) {
    const own = noArguments()
    const at = readFlags(values, from, program, own) + start.operands
    const runsFile = wraps.script === 'argument' && !own.flags.has('-c')
    return hasFlag(own, wraps.unless) || runsFile ? undefined : { own, at }
  }
  const isStart = (value: string): boolean => start.after.includes(wraps.language ? value.toLowerCase() : value)
  const at = values.findIndex(isStart)
  const several = wraps.collapsesTo && !wraps.script && values.findLastIndex(isStart) > at
  if (at < 0 || several) return undefined
  const own = readArguments(values.slice(0, at), from, program)
  return start.beforeOperands && own.operands.length > 0 ? undefined : { own, at: at + 1 }
}

/** Takes one wrapper off the front of the words. `at` is where the program that it runs starts. */
function unwrap(
  identity: Identity,
  words: Word[],
  values: string[],
): { wrapper: Wrapper; at: number; settings: Assignment[] } | undefined {
  const { name, program } = identity
  const { wraps } = program
  const read = wraps && readWrapper(identity, wraps, values)
  if (!read) return undefined
  let { at } = read
  const settings: Assignment[] = []
  for (; !wraps.script && ASSIGNMENT.test(values[at] ?? ''); at++) {
    const [, variable, value] = ASSIGNMENT.exec(values[at]!)!
    settings.push({ name: variable!, value: { ...words[at]!, value: value! } })
  }
  if (at >= words.length || (wraps.script === 'argument' && !words[at]!.literal)) return undefined
  const foreign = !isSystemProgram(words[0]!) || (wraps.foreign === true && !wraps.own?.includes(values[at]!))
  return { wrapper: { ...read.own, name, program, wraps, foreign }, at, settings }
}

export function resolveInvocation(words: Word[], around: Surroundings, catalogue: Catalogue): Resolved {
  const wrappers = around.wrappers.slice()
  const environment = around.environment.slice()
  for (;;) {
    const values = words.map(word => word.value)
    const identity = identify(values, around.language, catalogue)
    const found = wrappers.length < MAX_WRAPPERS ? unwrap(identity, words, values) : undefined
    if (!found) return { invocation: describe(identity, words, values, wrappers, environment), script: undefined }
    const { wrapper, at, settings } = found
    wrappers.push(wrapper)
    environment.push(...settings)
    const { script, language = 'bash' } = wrapper.wraps
    if (script) {
      const source = script === 'words' ? values.slice(at).join(' ') : values[at]!
      const options = script === 'argument' ? words.slice(1, at) : []
      const invocation = describe(identity, words, values, wrappers, environment)
      return { invocation, script: { source, language, options } }
    }
    words = words.slice(at)
  }
}

/** A function or an alias is somebody's own program, whatever its name. */
export function resolveShadowed(words: Word[], { wrappers, environment }: Surroundings): Resolved {
  const values = words.map(word => word.value)
  const invocation = describe(unknownProgram(values[0]!), words, values, [...wrappers], [...environment])
  return { invocation: { ...invocation, origin: 'project' }, script: undefined }
}

function originOf(word: Word | undefined, wrappers: Wrapper[]): Invocation['origin'] {
  if (wrappers.some(wrapper => wrapper.foreign)) return 'foreign'
  return !word || isSystemProgram(word) ? 'system' : 'project'
}

function describe(
  identity: Identity,
  words: Word[],
  typed: string[],
  wrappers: Wrapper[],
  environment: Assignment[],
): Invocation {
  const { name, command, program: entry, parent, from } = identity
  const read = entry.output?.kind === 'arguments' ? NO_ARGUMENTS : readArguments(typed, from, entry)
  const { flags, operands, values } = read
  const program = entry.variant && hasFlag(read, entry.variant.flags) ? entry.variant : entry

  const scriptFlags = program.syntax?.scriptFlags
  const scriptComesFirst = scriptFlags !== undefined && !hasFlag(read, scriptFlags)
  const scripts = scriptComesFirst ? operands.slice(0, 1) : (scriptFlags?.flatMap(flag => values[flag] ?? []) ?? [])
  const files = scriptComesFirst ? operands.slice(1) : operands
  const path = typed[0] ?? ''
  const origin = originOf(words[0], wrappers)
  const args = words.slice(1)
  return {
    name,
    path,
    command,
    origin,
    program,
    parent,
    args,
    flags,
    operands,
    values,
    scripts,
    files,
    wrappers,
    environment,
    unknownWords: [],
  }
}
