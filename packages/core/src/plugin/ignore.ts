// The `ignore` key: commands for which some rules, or all, say nothing.
import type { Catalogue } from '../shell/programs/catalogue.ts'
import { commandPattern } from '../shell/programs/command-pattern.ts'
import type { Step } from '../shell/step.ts'
import { quoteName } from '../text/text.ts'

export interface IgnoreEntry {
  /** A program, with any subcommand. */
  command: string
  /** Rule ids. Empty means all. */
  rules?: string[]
}

export type Ignores = (ruleId: string, step: Step) => boolean

/** Throws if the entry's command is not one command. */
export function ignoring({ command, rules = [] }: IgnoreEntry, catalogue: Catalogue): Ignores {
  const { matches } = commandPattern(command, catalogue, { anywhere: true })
  return (ruleId, step) => (rules.length === 0 || rules.includes(ruleId)) && matches(step.invocation)
}

/** The ids that the entries name, and no rule has. */
export function unknownIds(entries: readonly IgnoreEntry[], rules: readonly { id: string }[]): string[] {
  const named = new Set(entries.flatMap(entry => entry.rules ?? []))
  return [...named].filter(id => !rules.some(rule => rule.id === id))
}

/** With `projectRules` an unknown id is no error, since another project may have that rule. */
export function ignoreWarnings(
  { ignore, projectRules }: { ignore: IgnoreEntry[]; projectRules: boolean },
  rules: () => { id: string }[],
): string[] {
  const ids = projectRules && ignore.length > 0 ? unknownIds(ignore, rules()) : []
  return ids.map(id => `ignore: no rule has the id ${quoteName(id)}, in the profile or in this project`)
}
