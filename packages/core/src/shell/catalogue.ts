// The part of the catalogue that both engines are given, indexed for look-up.
import type { Program } from './program.ts'

/** Wording that many programs share. */
export interface Phrases {
  /** The system's errors about a file, in several languages. */
  fileErrors: string[]
  /** Words that start a complaint, such as `fatal` and `error`. */
  complaintWords: string[]
  /** A writer's complaint that its reader has closed the pipe. */
  brokenPipe: RegExp
  /** Inline code that reads a file, and inline code that starts by loading a module. */
  readsFile: RegExp
  loadsModule: RegExp
}

export interface Catalogue {
  /** By name, with any subcommand. */
  programs: ReadonlyMap<string, Program>
  /** The names of programs that have a listed subcommand. */
  withSubcommands: ReadonlySet<string>
  /** PowerShell's aliases, each with its cmdlet. */
  aliases: ReadonlyMap<string, string>
  phrases: Phrases
}

export function createCatalogue(list: readonly Program[], phrases: Phrases): Catalogue {
  const programs = new Map<string, Program>()
  const withSubcommands = new Set<string>()
  const aliases = new Map<string, string>()
  for (const program of list) {
    for (const name of program.names) {
      if (programs.has(name)) throw new Error(`the catalogue lists "${name}" twice`)
      programs.set(name, program)
      if (name.includes(' ')) withSubcommands.add(name.slice(0, name.indexOf(' ')))
    }
    for (const alias of program.aliases ?? []) aliases.set(alias, program.names[0]!)
  }
  return { programs, withSubcommands, aliases, phrases }
}

/** The name by which the catalogue knows a program: without its folder, its `.exe` or its version. */
export function programName(path: string, { programs }: Catalogue): string {
  if (!/[/\\.\d]/.test(path)) return path
  const folderEnd = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'))
  const name = path.slice(folderEnd + 1).replace(/\.exe$/, '')
  const unversioned = /^([a-z]+)[\d.]+$/.exec(name)?.[1]
  return unversioned && programs.get(unversioned)?.syntax?.versioned ? unversioned : name
}
