import type { Catalogue } from '../shell/catalogue.ts'
import type { Judge } from './verdict.ts'

/** The keys that both plugins have. */
export interface SharedConfig {
  /** Built-in rule ids to switch off. */
  disable: string[]
  /** Lower goes first, whatever the install order. */
  order: number
  /** Only agents of these presets; empty means all. */
  presets: string[]
  /** Also act on subagents' calls. */
  subagents: boolean
}

/** A configured plugin. The listener and the command line both run it. */
export interface Plugin {
  name: string
  config: SharedConfig
  catalogue: Catalogue
  judge: Judge
  /**
   * What to judge when another listener has rewritten the text. A plugin that quotes output must take
   * the `rewritten` text; one that looks for reasons to keep quiet must take the `original`.
   */
  reads: 'original' | 'rewritten'
  /** It has nothing to say about a process that exited 0, which is most calls. */
  ignoresSuccess?: true
}
