import type { Plugin } from '../verdict/plugin.ts'

export interface RuleRow {
  id: string
  origin: 'built-in' | 'config'
  /** What a match does. */
  effect: string
  description: string
}

/** What the command line needs from a plugin. */
export interface Product {
  bin: string
  packageName: string
  rowId: string
  /** The listener's own set-up. It throws on bad configuration. */
  configure: (config: unknown) => { plugin: Plugin; rules: RuleRow[]; warnings: string[] }
  /** What the plugin does to a result, for the audit's totals. */
  verdicts: ('block' | 'notice' | 'annotation')[]
}

/** A command's result, for `--json` and for people. */
export interface Report {
  json: object
  text: string
}
