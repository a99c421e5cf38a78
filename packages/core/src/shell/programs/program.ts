// What the engine can be told about a program. The facts themselves are in the catalogue.
import type { Word } from '../syntax/tree.ts'

/** A program that the catalogue does not list may print anything, and may fail without a word. */
export interface Program extends Facts {
  /** Each with any subcommand. A subcommand's entry stands alone: it inherits nothing. */
  names: string[]
  /** Other names that PowerShell resolves to this cmdlet. */
  aliases?: string[]
  /** The facts that differ on a platform. Each replaces the field of the same name. */
  on?: Partial<Record<NodeJS.Platform, Partial<Program>>>
  wraps?: Wraps
  /** What it is instead, with one of these flags. */
  variant?: Facts & { flags: string[] }
}

export interface Facts {
  syntax?: Syntax
  output?: Output
  errors?: Errors
  /** It exits 1 for "none found", so a fallback after it does not mean that errors were expected. */
  searches?: true
  /** It is commonly run in the knowledge that it may have nothing to do. */
  mayHaveNothingToDo?: true
  /** It displays what a server or a database replies, so its failure is more than something not being there. */
  asksServer?: true
  /** Whether the later steps make good its failure, as in `git merge x; git merge --abort`. */
  madeGoodBy?: (later: readonly LaterUse[]) => boolean
}

/** A program's arguments, as it reads them. */
export interface Arguments {
  /** `-er` is `-e` and `-r`, `--a=b` is `--a`, and `-20` is `-#` with the value 20. */
  flags: Set<string>
  operands: string[]
  /** The values given to each flag that takes some. */
  values: Record<string, string[]>
}

/** One use of a program. */
export interface Use extends Arguments {
  args: Word[]
  /** The operands that are a pattern or a script. */
  scripts: string[]
  /** The other operands. */
  files: string[]
}

/** A use of some program, further on in the command. */
export interface LaterUse extends Use {
  /** Its name, with the subcommand that the catalogue knows. */
  command: string
}

export interface Syntax {
  /**
   * How its flags are written, if not the GNU way. `words`: `-name` is one flag. `cmdlet`: the same, in any case.
   * `slash`: `/name:value`, in any case. Write the last two in lower case. `none`: it has only operands.
   */
  style?: 'words' | 'cmdlet' | 'slash' | 'none'
  /** It is an interpreter, and these flags give it code to run. So does a here-document. */
  codeFlags?: string[]
  /** Flags that take a value; `--arg:2` takes two. */
  valueFlags?: string[]
  /** Its first operand is a pattern or a script, unless one of these flags supplies that. */
  scriptFlags?: string[]
  /** It fails without a pattern, unless it has one of these flags. */
  needsScriptUnless?: string[]
  /** Its first operand says what it is to do, and so belongs to its name in a message. */
  takesVerb?: true
  /** It is also installed with a version after its name. */
  versioned?: true
}

export interface Output {
  /**
   * What its stdout is. `stored`: text that was stored before. `facts`: facts about the machine. `arguments`: its
   * arguments. `progress`: at most a report of its own work. `tests` and `tasks`: whatever those print.
   * Absent: anything.
   */
  kind?: 'stored' | 'facts' | 'arguments' | 'progress' | 'tests' | 'tasks'
  /** It prints nothing, unless asked with `-v`. */
  none?: true
  /** With one of these flags it writes files instead. */
  noneWith?: string[]
  /** It prints its standard input, though it displays no file. */
  passesInput?: true
  /** It prints a here-document just as it is. */
  verbatim?: true
  /** The files that get a copy of its output: its operands, or a log beside each operand. */
  copiedTo?: 'operands' | 'log'
  /** It also replays a stored stderr on its own stderr. */
  replaysStderr?: true
  /** It indents or prefixes stored text, unless an argument matches this. */
  decoratedUnless?: RegExp
  /** A line of its own that goes on to repeat a stored message. */
  quotesMessage?: RegExp
  /** No output from it reads as an answer, such as "no changes". */
  emptyIsAnswer?: true
  /** It prints something whenever it succeeds. */
  neverEmpty?: true
  /** As a filter, which lines of its input it passes on unchanged. Undefined: we cannot say. */
  keeps?: (use: Use) => Kept | undefined
  /** As a filter, whether it may exit before the end of its input, and so close the pipe. */
  stopsReading?: (use: Use) => boolean
  /** When it stops reading, PowerShell ends the steps before it, and their status is lost. */
  endsPipeline?: true
}

export type Kept = 'all' | { first: number } | { last: number }

export interface Errors {
  /**
   * How a failure shows on stderr. `by-shell`: the shell complains for it. `labelled`: a line that starts with its
   * name, or with `fatal:` or `error:`. `unlabelled`: free text. Absent: it may not show.
   */
  shown?: 'never-fails' | 'by-shell' | 'labelled' | 'unlabelled'
  /** Complaints that lack its name, where the others have it. */
  unlabelled?: RegExp
  /**
   * The flags with which a test has run it into a failure and seen it complain. Without this list, or with any other
   * flag, a step may have failed unseen.
   */
  provenFlags?: string[]
  /** Any further condition on what was proven, such as the form of a script. */
  provenIf?: (use: Use) => boolean
  /** Proven flags that hide its complaints and leave its exit code, and flags that bring the complaints back. */
  hiddenBy?: string[]
  shownBy?: string[]
  /** It exits 0 on some failures, unless it has one of these flags. */
  exitsZeroUnless?: string[]
  /** The complaint by which it says that there was nothing to do. */
  nothingToDo?: RegExp
  /** With one of these flags it complains of a failed try, and tries again. */
  retriesWith?: string[]
}

/** A wrapper is a program that runs another. */
export interface Wraps {
  start: Start
  /**
   * How a failure of the wrapper itself differs from an exit of the program. `distinct-code`: by a code of its own,
   * such as 125. `visible`: only by a complaint on stderr.
   */
  ownFailure: 'distinct-code' | 'visible'
  /** The codes that a `visible` failure can have, if they are not 1 and 2. */
  ownCodes?: number[]
  /** With one of these flags it runs nothing, and is a command in its own right. */
  unless?: string[]
  /** It is given shell source: as one argument after `-c`, or as all its remaining arguments. */
  script?: 'argument' | 'words'
  /** The language of that source, if it is not bash. */
  language?: 'pwsh' | 'cmd'
  /** It looks for the program somewhere other than the system: the project, a container, another host. */
  foreign?: true
  /** Programs that it has of its own, and so are not foreign. */
  own?: string[]
  /** It turns every failure of the program into this code. */
  collapsesTo?: number
  /** It can exit 0 although the program failed. */
  dropsStatus?: true
  /** It can stop the program without a word. */
  interrupts?: true
  /** It supplies more operands. */
  feeds?: true
  /** It prints the program's running time on stderr. */
  times?: true
}

/** Where the wrapped program starts. */
export type Start =
  /** After the wrapper's flags, and this many operands of its own. */
  | { operands: number }
  /** After one of these words. With `beforeOperands`, the word counts only if no operand precedes it. */
  | { after: string[]; beforeOperands?: true }
