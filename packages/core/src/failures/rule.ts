// What the engine can be told about a failure. The rules themselves are in the catalogue.
import type { Catalogue } from '../shell/catalogue.ts'
import type { Shell } from '../shell/invocation.ts'
import type { LineShape } from '../text/scanner.ts'

export type Action = 'error' | 'context' | 'off'

/** A built-in rule: the lines that a program prints when it fails, and how much they prove. */
export interface FailureRule {
  id: string
  /** What a live match does. A match of unsure origin only ever gives a notice. */
  action: Action
  /**
   * `summary`: a tool's conclusion about its whole run. `crash`: an uncaught error. `mistake`: the command itself is
   * malformed. `complaint`: one thing went wrong, which a fallback may expect. `warning`: the program succeeds, but
   * its result is in doubt.
   */
  kind: 'summary' | 'crash' | 'mistake' | 'complaint' | 'warning'
  /** What happened. */
  message: string
  /** How we know. */
  source: string
  lines: readonly LineShape[]
  /** Programs print it on stderr, so on stdout it is live only where the streams are merged. */
  stderr?: true
  /** The programs that print it. It decides which step gets the blame. */
  programs?: readonly string[]
  /**
   * For a line that proves nothing by itself. It counts only from one of `programs` or a task runner; from one of
   * `programs`; from the step that the line names; or from such a step that the catalogue knows.
   */
  only?: 'programs or tasks' | 'programs' | 'named' | 'named and known'
  /** It gives way to a more specific finding about the same step. */
  general?: true
  when?: Conditions
  /** The nearest earlier line, or later line, that belongs in the excerpt. */
  lead?: RegExp
  detail?: RegExp
  /** Ends one pass over a document, which it captures. Only the last pass counts. */
  passEnd?: RegExp
}

export interface Conditions {
  shell?: Shell
  /** What must, and must not, be somewhere in the output. */
  output?: RegExp
  notOutput?: RegExp
  /** What must, and must not, be somewhere in the command. */
  command?: RegExp
  notCommand?: RegExp
}

/** The line with which a program ends a good run. */
export interface SuccessLine {
  /** Programs, each with any subcommand that the catalogue knows. */
  commands: readonly string[]
  pattern: RegExp
}

/** All that loud-failure's engine is told. */
export interface FailureCatalogue extends Catalogue {
  /** A line belongs to the first rule that applies to it, even if that rule is off. */
  rules: readonly FailureRule[]
  successes: readonly SuccessLine[]
}

/** A rule for any program's error line, as opposed to a tool's summary or one toolchain's wording. */
export const isCatchAll = (rule: FailureRule): boolean => rule.general === true && rule.kind !== 'summary'
