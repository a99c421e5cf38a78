// What the harness listener and the command line need from a plugin.
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { IgnoreEntry } from './ignore.ts'
import type { Judge } from './verdict.ts'

/** The keys that both plugins have. */
export interface SharedConfig {
  /** Built-in rule ids to switch off. */
  disable: string[]
  /** Commands for which some rules, or all, say nothing. */
  ignore: IgnoreEntry[]
  /** Lower goes first, whatever the install order. */
  order: number
  /** Only agents of these presets; empty means all. */
  presets: string[]
  /** Also act on subagents' calls. */
  subagents: boolean
  /** Record the real exit status of each step of a command. */
  recordStatuses: boolean
  /** Also read rules from the project's `.dsh/exit-plugins.yml`. */
  projectRules: boolean
}

/** One result of a command. */
export interface Run {
  command?: string
  stdout?: string
  stderr?: string
  exitCode?: number
  tool?: string
  /** Each step's status, in the order typed: a code, `skipped` or `unknown`. */
  statuses?: (number | string)[]
}

/** Results that a user's rule must, and must not, speak of. Each plugin says what a plain string stands for. */
export interface RuleExamples {
  hits?: (string | Run)[]
  misses?: (string | Run)[]
}

/** A rule, as it is listed. */
export interface RuleRow {
  id: string
  origin: 'built-in' | 'config'
  /** What a match does. */
  effect: string
  description: string
  /** More about it, by heading. */
  details: Record<string, string | string[] | undefined>
  /** Its examples, with what they leave out filled in. */
  examples: { wanted: 'hit' | 'miss'; run: Run }[]
}

/** A configured plugin. */
export interface Plugin {
  config: SharedConfig
  catalogue: Catalogue
  judge: Judge
  /** All its rules. One that is switched off has the effect `off`. */
  rules: () => RuleRow[]
  /** Present if the config leaves it nothing to say. */
  whyOff?: string | undefined
  /** About configuration that loads, but is probably not what was meant. */
  warnings: string[]
}

export interface Product<Configured extends Plugin = Plugin> {
  name: string
  version: string
  packageName: string
  rowId: string
  /** Throws a ConfigError on bad configuration. */
  configure: (config: unknown) => Configured
  /** The key that holds the user's rules. Both functions also get rules that have not been checked. */
  rulesKey: {
    name: string
    idOf: (rule: never) => unknown
    /** What else tells apart two rules that have the same id. */
    variantOf?: (rule: never) => string
  }
  /** What it can do to a result. */
  verdicts: ('block' | 'notice' | 'annotation')[]
  /** It has nothing to say about a process that exited 0, which is most calls. */
  ignoresSuccess?: true
}

/** `fill` makes a whole run out of an example. */
export function examplesOf(
  examples: RuleExamples | undefined,
  fill: (example: string | Run) => Run,
): RuleRow['examples'] {
  const { hits = [], misses = [] } = examples ?? {}
  return [
    ...hits.map(hit => ({ wanted: 'hit' as const, run: fill(hit) })),
    ...misses.map(miss => ({ wanted: 'miss' as const, run: fill(miss) })),
  ]
}
