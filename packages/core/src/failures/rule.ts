import type { LineRule } from '../rules/scanner.ts'
import type { Shell } from '../shell/invocation.ts'
import type { Step } from '../shell/step.ts'

export type Action = 'error' | 'context' | 'off'

/** A built-in rule: a line that a program prints when it fails, and how much that line proves. */
export interface Rule extends LineRule {
  id: string
  /** What a live match does. A match of unsure origin only ever gives a notice. */
  action: Action
  /** What happened, and what to do next. */
  message: string
  source: string
  /**
   * `verdict`: a tool's conclusion about its whole run. `crash`: an uncaught error. `mistake`: the command
   * itself is malformed. `complaint`: one thing went wrong, which a fallback may expect. `warning`: the
   * program succeeds, but its result is in doubt.
   */
  kind: 'verdict' | 'crash' | 'mistake' | 'complaint' | 'warning'
  /** Programs print it on stderr, so on stdout it is live only where the streams are merged. */
  stderr?: true
  /** The programs that print it. It decides which step gets the blame. */
  programs?: readonly string[]
  /**
   * For a line that proves nothing by itself: it counts only from one of `programs` or a task runner; from
   * one of `programs`; from the step that the line names; or from such a step that core's table knows.
   */
  only?: 'programs or tasks' | 'programs' | 'named' | 'named and known'
  shell?: Shell
  /** It gives way to a more specific finding about the same step. */
  general?: true
  /** The nearest earlier line, or later line, that belongs in the excerpt. */
  lead?: RegExp
  detail?: RegExp
  /** What must, and must not, be somewhere in the output or in the command. */
  needs?: RegExp
  unless?: RegExp
  needsCommand?: RegExp
  unlessCommand?: RegExp
  /** Ends one pass over a document, which it captures. Only the last pass counts. */
  passEnd?: RegExp
}

export interface Catalogue {
  /** A line belongs to the first rule that applies to it, even if that rule is off. */
  rules: readonly Rule[]
  /** The summary of a test run that passed, with flags `gm`. */
  passed: RegExp
}

export interface Finding {
  id: string
  action: Action
  message: string
  excerpt: string
  /** Why it has this action. */
  reason: string
  /** Absent for a user's rule. */
  rule?: Rule
  culprit?: Step | undefined
  /** The step whose 0 became the exit code. */
  owner?: Step | undefined
  /** Where it is, if the model cannot see it in the result. */
  location?: { path: string; line: number }
}

/** For tests only; the build drops them. By rule id: real runs that it must catch, and near-misses with the reason. */
export type RuleExamples = Record<string, { hits: Run[]; misses: (Run & { why: string })[] }>

interface Run {
  command: string
  stdout?: string
  stderr?: string
  tool?: 'pwsh'
}
