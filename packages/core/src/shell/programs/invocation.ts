// Which program a step runs, through which wrappers, and with which arguments.
import type { Assignment, Word } from '../syntax/tree.ts'
import type { Arguments, Facts, Program, Use, Wraps } from './program.ts'

/** A program with the flags that it is given. */
export interface Flagged extends Arguments {
  name: string
  program: Program
}

export interface Invocation extends Use {
  /** The program's name, without its folder or version. */
  name: string
  /** The program as it was typed. */
  path: string
  /** The name with the subcommand that the catalogue knows. `operands` follow it. */
  command: string
  /** `system`: a bare name, or a path that programs are installed in. `project`: any other path. `foreign`: a wrapper finds it. */
  origin: 'system' | 'project' | 'foreign'
  /** What the catalogue says of it. */
  program: Facts
  /** For a subcommand: the program itself, with the flags that come before the subcommand. */
  parent: Flagged | undefined
  /** Outermost first. */
  wrappers: Wrapper[]
  /** The variables that are set for this step alone. */
  environment: Assignment[]
  /** Words whose value we do not know: each may be empty, or hold flags. */
  unknownWords: Word[]
}

/** A wrapper, as one step uses it. */
export interface Wrapper extends Flagged {
  wraps: Wraps
  /** The program that it runs may not be the system's. */
  foreign: boolean
}

/** `python3`, `node`, `bash` */
export const isInterpreter = ({ program }: Pick<Invocation, 'program'>): boolean =>
  program.syntax?.codeFlags !== undefined || (program as Program).wraps?.script === 'argument'
