// What the engine can be told about a failure. The rules themselves are in the catalogue.
import type { Catalogue, Purpose } from '../shell/programs/catalogue.ts'
import type { CommandPattern } from '../shell/programs/command-pattern.ts'
import type { Shell } from '../shell/syntax/tree.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { LineShape } from '../text/scanner.ts'

export type Action = 'error' | 'context' | 'off'

export interface FailureLine extends LineShape {
  /** It proves a failure and does not say why, as `Node.js v24.1.0` does. So it is no title. */
  tellsNoCause?: true
  /** PowerShell prints it about a step, whose program then never runs. */
  fromShell?: true
  /** It says that the program is not installed. */
  saysAbsent?: true
  /** What follows it is another step's, so the rule's `detail` is not looked for. */
  endsReport?: true
}

/** A built-in rule: the lines that a program prints when it fails, and how much they prove. */
export interface FailureRule {
  id: string
  /** What a live line does. A match of unsure origin only ever gives a notice. */
  action: Action
  /**
   * `summary`: a tool's conclusion about its whole run. `crash`: an uncaught error. `mistake`: the command itself is
   * malformed. `complaint`: one thing went wrong, which a fallback may expect. `warning`: the program succeeds, but
   * its result is in doubt.
   */
  kind: 'summary' | 'crash' | 'mistake' | 'complaint' | 'warning'
  /** What happened, as a fact. */
  message: string
  /** How we know. */
  source: string
  /** Where several match, the earliest here is the one that tells this failure from another. */
  lines: readonly FailureLine[]
  /** Programs print it on stderr, so on stdout it is live only where the streams are merged. */
  stderr?: true
  /** The program can print it and exit 0, so its own 0 proves nothing. */
  failsWithZero?: true
  /** The programs that print it, each with any subcommand. It decides which step gets the blame. */
  programs?: readonly string[]
  /** The sort of task that prints it. */
  task?: Purpose
  /**
   * For a line that proves nothing by itself. It counts only from one of `programs` or a task runner; from one of
   * `programs`; from one of them even if it otherwise only displays text; from the step that the line names; or from
   * such a step that the catalogue knows.
   */
  only?: 'programs or tasks' | 'programs' | 'programs, also viewers' | 'named' | 'named and known'
  /** It gives way to a more specific finding about the same step. */
  general?: true
  /** Its message is about a path, which a notice adds. */
  namesPath?: true
  /** Its cause lasts, so its notice is given once in a conversation. */
  once?: true
  when?: Conditions
  /** The nearest earlier line, or later line, that says what went wrong better than the matching one. */
  lead?: RegExp
  detail?: RegExp
  /** Ends one pass over a document, which it captures. Only the last pass counts. */
  passEnd?: RegExp
}

/** A rule from the configuration. */
export interface UserRule {
  id: string
  pattern: RegExp
  command: CommandPattern | undefined
  /** Tool names, or `*`. */
  tools: readonly string[]
  when: 'success' | 'error' | 'any'
  action: Action
  message: string
}

export interface Conditions {
  shell?: Shell
  /** What must be in the command's text. Other commands are not searched for the rule's cues, so they may be common. */
  command?: RegExp
  /** It counts only from a step whose failure the exit code could hide. */
  statusLost?: true
  /** What must, and must not, be somewhere in the output. */
  output?: RegExp
  notOutput?: RegExp
  /** What must not be in the line itself. */
  notLine?: RegExp
  /** What must not be in the few lines before the match. */
  notAfter?: RegExp
  /** Only a step for which this holds can have printed it. */
  step?: (step: Step, flow: Flow) => boolean
}

/** The line with which a program always ends a good run. */
export interface SuccessLine {
  /** Programs, each with any subcommand that the catalogue knows. */
  commands: readonly string[]
  /** Matches that line. It may also match later lines that only a good run prints. */
  pattern: RegExp
  source: string
  /** It goes to stderr. */
  stderr?: true
  /** The most lines that can follow it in a good run, on either stream. */
  linesAfter?: number
  /** For a program that mostly does other work: text that the command must have. */
  cue?: string
  /** Flags with which a good run does not print it. */
  unless?: readonly string[]
  /** Any further condition on the step. */
  when?: (step: Step) => boolean
  /** Every good run ends in it, in any language and with no hint after it. So any other last line is evidence. */
  alwaysLast?: true
  /** For a test runner: the line by which tests have passed, whichever script ran them. */
  passed?: RegExp
  /** `passed` speaks for the whole run, so a failure line before it is only something that a test printed. */
  final?: true
}

/** What a program's exit codes mean. */
export interface CodeMeanings {
  /** Programs, each with any subcommand that the catalogue knows. */
  commands: readonly string[]
  /** Each completes "exited 7 (…)". Leave out a code that may be that of a program which it runs. */
  codes: Readonly<Record<number, string>>
  /** Codes with which it only warns, so that they never block. */
  mild?: readonly number[]
  source: string
}

/** Codes that a shell or a system gives for any program. */
export interface SystemCodes extends Omit<CodeMeanings, 'commands'> {
  name: string
  holdsIn: (shell: Shell, platform: NodeJS.Platform) => boolean
}

/** A rule from the configuration that names the codes of a team's own tool. */
export interface CodeRule {
  id: string
  command: CommandPattern
  codes: CodeMeanings['codes']
  action: Action
}

/** All that loud-failure's engine is told. */
export interface FailureCatalogue extends Catalogue {
  /** A line belongs to the first rule that applies to it, even if that rule is off. */
  rules: readonly FailureRule[]
  successes: readonly SuccessLine[]
  /** The same, by command. */
  successOf: ReadonlyMap<string, SuccessLine>
  /** By command. */
  meaningsOf: ReadonlyMap<string, CodeMeanings>
  systemCodes: readonly SystemCodes[]
  /** Every program that the catalogue names, without its subcommand. */
  toolNames: ReadonlySet<string>
  /** Two of `rules` have no lines: one is for a missing success line, and one for a recorded status. */
  unconfirmed: FailureRule
  hiddenStatus: FailureRule
}

/** A rule for any program's error line, as opposed to a tool's summary or one toolchain's wording. */
export const isCatchAll = (rule: FailureRule): boolean => rule.general === true && rule.kind !== 'summary'
