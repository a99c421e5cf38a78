// Which entry of the catalogue do a command's first words name?
import { programName } from './catalogue.ts'
import type { Catalogue } from './catalogue.ts'
import { noArguments, readFlags } from './flags.ts'
import { factsHoldFor } from './trusted-path.ts'
import type { Program } from './program.ts'
import type { Language } from '../syntax/tree.ts'
import type { Flagged } from './invocation.ts'

export interface Identity {
  name: string
  /** The name with the longest subcommand that the catalogue knows. */
  command: string
  program: Program
  /** For a subcommand: the program itself, with the flags that come before the subcommand. */
  parent: Flagged | undefined
  /** Where the arguments after `command` start. */
  from: number
}

const UNKNOWN: Program = { names: [] }

export function unknownProgram(name: string): Identity {
  return { name, command: name, program: UNKNOWN, parent: undefined, from: 1 }
}

function nameIn(language: Language, path: string, catalogue: Catalogue): string {
  const name = programName(path, catalogue) || '?'
  if (language === 'bash') return name
  const lower = name.toLowerCase()
  // An alias wins over a program, unless the program is named by its file.
  const alias = lower === path.toLowerCase() ? catalogue.aliases.get(lower) : undefined
  const onWindows = language === 'cmd' || catalogue.platform === 'win32'
  if (onWindows && catalogue.programs.has(`${lower}.exe`) && (!alias || language === 'cmd')) return `${lower}.exe`
  return alias ?? (catalogue.programs.has(lower) ? lower : name)
}

/** `values` are all the words of the command. */
export function identify(values: string[], language: Language, catalogue: Catalogue): Identity {
  const { programs, withSubcommands } = catalogue
  const name = values.length > 0 ? nameIn(language, values[0]!, catalogue) : ''
  const program = programs.get(name) ?? UNKNOWN
  if (!factsHoldFor(values[0] ?? '', program)) return unknownProgram(name)
  if (withSubcommands.has(name)) {
    const parent = { ...noArguments(), name, program }
    const at = readFlags(values, 1, program, parent)
    for (const length of [2, 1]) {
      const command = `${name} ${values.slice(at, at + length).join(' ')}`
      const entry = programs.get(command)
      if (entry) return { name, command, program: entry, parent, from: Math.min(at + length, values.length) }
    }
  }
  return { name, command: name, program, parent: undefined, from: 1 }
}
