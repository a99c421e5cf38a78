// The part of the catalogue that both engines are given, indexed for look-up.
import type { Answer } from './answer.ts'
import type { Program } from './program.ts'

export type Purpose = 'tests' | 'checks' | 'builds' | 'logs' | 'server' | 'tidying' | 'question' | 'reading'

/** Wording that many programs share. */
export interface Phrases {
  /** The system's errors about a file, in several languages. */
  fileErrors: string[]
  /** Words that start a complaint, such as `fatal` and `error`. */
  complaintWords: string[]
  /** Words with which a line says that something went wrong. */
  trouble: RegExp
  /** A writer's complaint that its reader has closed the pipe. */
  brokenPipe: RegExp
  /** Errors with which a sandbox may refuse a write, each with its translations, in lower case. */
  denials: string[][]
  /** A line in lower case that has such words for another reason. */
  notSandbox: RegExp
  /** What a program says when a signal stops it. */
  interrupted: RegExp
  /** `NAME=value` for a setting that changes no program's exit code, and hides no complaint. */
  harmlessSetting: RegExp
  /** An argument that asks a checker to exit 0 whatever it finds. */
  asksForZero: RegExp
  /** Programs to which a lone `-v` or `-V` is a request for their version. To most others it means "verbose". */
  versionByV: RegExp
  /** Programs that print their usage when they are given nothing. */
  usageAlone: RegExp
  /** The names of programs that list files, remove them, or stop processes. */
  listsFiles: RegExp
  removesFiles: RegExp
  stopsProcesses: RegExp
  /**
   * What an `echo` is: a heading, a bare "done", word that something worked, a bare value such as 0, or word that this
   * is wrong, or was expected.
   */
  messages: Record<'heading' | 'end' | 'success' | 'value' | 'wrong' | 'expected', RegExp>
  /** In any test script's output: the title of a case that passed, and a last line by which all did. */
  tests: Record<'casePassed' | 'allPassed', RegExp>
  /** A line that a test runner or a build prints while it is at work, and never last. */
  underway: RegExp
  /** The name of a file of source code or settings, as opposed to a log. */
  sourceFile: RegExp
  /** With one of these, a search prints no line as it is. */
  decoratingFlags: string[]
  /** What a step's name or first operands suggest that it does. A server runs until it is stopped. */
  suggests: Record<Purpose, RegExp>
  /** What inline code does, in any language. `onlyImports` and `onlyPrints` are tried on each statement. */
  code: Record<
    'readsFile' | 'runsCommands' | 'catches' | 'printsCaught' | 'onlyImports' | 'onlyPrints' | 'ownFrame',
    RegExp
  >
}

export interface Catalogue {
  /** The platform whose facts these are. */
  platform: NodeJS.Platform
  /** By name, with any subcommand. */
  programs: ReadonlyMap<string, Program>
  /** By command, as for `programs`. */
  answers: ReadonlyMap<string, Answer[]>
  /** The names of programs that have a listed subcommand. */
  withSubcommands: ReadonlySet<string>
  /** PowerShell's aliases, each with its cmdlet. */
  aliases: ReadonlyMap<string, string>
  phrases: Phrases
}

export function createCatalogue(
  list: readonly Program[],
  answerList: readonly Answer[],
  phrases: Phrases,
  platform: NodeJS.Platform,
): Catalogue {
  const programs = new Map<string, Program>()
  const withSubcommands = new Set<string>()
  const aliases = new Map<string, string>()
  for (const entry of list) {
    const program = { ...entry, ...entry.on?.[platform] }
    for (const name of program.names) {
      if (programs.has(name)) throw new Error(`the catalogue lists "${name}" twice`)
      programs.set(name, program)
      if (name.includes(' ')) withSubcommands.add(name.slice(0, name.indexOf(' ')))
    }
    for (const alias of program.aliases ?? []) aliases.set(alias, program.names[0]!)
  }
  const answers = new Map<string, Answer[]>()
  for (const answer of answerList) {
    for (const command of answer.commands) answers.set(command, [...(answers.get(command) ?? []), answer])
  }
  return { platform, programs, answers, withSubcommands, aliases, phrases }
}

/**
 * The name by which the catalogue knows a program: without its folder, its version or Windows' extension. A Windows
 * program that shares its name with another program is listed with its `.exe`.
 */
export function programName(path: string, { programs }: Catalogue): string {
  if (!/[/\\.\d]/.test(path)) return path
  const file = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  const lower = file.toLowerCase()
  if (lower.endsWith('.exe') && programs.has(lower)) return lower
  if (/\.(?:cmd|bat|ps1)$/.test(lower)) {
    // A launcher stands for its program, but `.\test.bat` is somebody's script.
    const stem = lower.slice(0, -'.cmd'.length)
    const kind = programs.get(stem)?.output?.kind
    return file === path || /node_modules/.test(path) || kind === 'tasks' ? stem : file
  }
  const name = lower.endsWith('.exe') ? lower.slice(0, -'.exe'.length) : file
  const unversioned = /^([a-z]+)[\d.]+$/.exec(name)?.[1]
  return unversioned && programs.get(unversioned)?.syntax?.versioned ? unversioned : name
}
