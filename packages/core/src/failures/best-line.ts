// Rules on each matching line, and keeps each rule's weightiest.
import { evidenceOf, tellsBetter } from './evidence/excerpt.ts'
import { ruleOnLine } from './evidence/line.ts'
import type { Ruling } from './evidence/line.ts'
import type { Match } from './evidence/match.ts'
import type { Dismiss, Located } from './finding.ts'
import type { Inspected } from './inspected.ts'
import type { FailureRule } from './rule.ts'

function findingOf(match: Match, { level, ...ruling }: Ruling): Located {
  const { rule, start } = match
  const { text } = match.passage
  const mayBlock = level === 'block'
  return {
    from: 'catalogue',
    rule,
    evidence: evidenceOf(match),
    subject: undefined,
    ...ruling,
    action: mayBlock ? rule.action : 'context',
    mayBlock,
    text,
    start,
  }
}

/** `lines` are from `matchCatalogue`. Each finding has its rule's own action, before any configuration. */
export function findByLine(lines: Match[][], inspected: Inspected, dismiss: Dismiss): Located[] {
  const best = new Map<FailureRule, { match: Match; ruling: Ruling }>()
  for (const matches of lines) {
    // A line belongs to the first rule that applies to it.
    for (const match of matches) {
      const known = best.get(match.rule)
      const knownBlocks = known?.ruling.level === 'block'
      const isClearer = known === undefined || tellsBetter(match, known.match)
      if (knownBlocks && !isClearer) break
      const ruling = ruleOnLine(match, inspected)
      if (!ruling) continue
      if (ruling.level === 'nothing') dismiss(match.rule.id, ruling.reason)
      else if (ruling.level === 'block' || (isClearer && !knownBlocks)) best.set(match.rule, { match, ruling })
      break
    }
  }
  return [...best.values()].map(({ match, ruling }) => findingOf(match, ruling))
}
