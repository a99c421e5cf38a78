// Rules on each matching line, and keeps each rule's weightiest.
import { runsProgramOf, runsScripts } from './evidence/attribute.ts'
import { evidenceOf, tellsBetter } from './evidence/excerpt.ts'
import { ruleOnLine } from './evidence/line.ts'
import type { Match } from './evidence/match.ts'
import { findingOf } from './finding.ts'
import type { Dismiss, Located, Ruling } from './finding.ts'
import type { Inspected } from './inspected.ts'
import { isCatchAll } from './rule.ts'
import type { FailureRule } from './rule.ts'

/**
 * Whose line is it? yamllint prints what ESLint does, so a rule about a program that did not run gives way to a
 * rule of its own kind. Otherwise the catalogue's order stands.
 */
function inOrderOfClaim(matches: Match[], inspected: Inspected): Match[] {
  const flow = matches.length > 1 ? inspected.call()?.flow : undefined
  if (!flow) return matches
  const mayHaveRun = ({ rule }: Match): boolean =>
    !rule.programs || flow.steps.some(step => runsProgramOf(step, rule) || runsScripts(step, flow))
  const claims = matches.filter(match => mayHaveRun(match) && !isCatchAll(match.rule))
  const givesWay = (match: Match): boolean =>
    !mayHaveRun(match) && claims.some(({ rule }) => rule.kind === match.rule.kind)
  return [...matches.filter(match => !givesWay(match)), ...matches.filter(givesWay)]
}

function located(match: Match, ruling: Ruling): Located {
  const finding = findingOf({ from: 'catalogue', rule: match.rule, evidence: evidenceOf(match) }, ruling)
  return { ...finding, text: match.passage.text, start: match.start }
}

/** `lines` are from `matchCatalogue`. */
export function findByLine(lines: Match[][], inspected: Inspected, dismiss: Dismiss): Located[] {
  const best = new Map<FailureRule, { match: Match; ruling: Ruling }>()
  for (const matches of lines) {
    // A line belongs to the first rule that applies to it.
    for (const match of inOrderOfClaim(matches, inspected)) {
      const known = best.get(match.rule)
      const knownBlocks = known?.ruling.row.level === 'block'
      const isClearer = known === undefined || tellsBetter(match, known.match)
      if (knownBlocks && !isClearer) break
      const ruling = ruleOnLine(match, inspected)
      if (!ruling) continue
      const { level } = ruling.row
      if (level === 'nothing') dismiss(match.rule.id, ruling.reason)
      else if (level === 'block' || (isClearer && !knownBlocks)) best.set(match.rule, { match, ruling })
      break
    }
  }
  return [...best.values()].map(({ match, ruling }) => located(match, ruling))
}
