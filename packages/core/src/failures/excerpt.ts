// Picks the one or two lines that show what happened.
import { linesOf } from '../text/text.ts'
import type { Match } from './match.ts'

export const NEARBY_CHARS = 4000
const LEAD_CHARS = 60

/** The line, starting near the match if that is far into it. */
function matchedLine({ line, pattern }: Match): string {
  const at = line.search(pattern)
  return (at > 2 * LEAD_CHARS ? `…${line.slice(at - LEAD_CHARS)}` : line).trim()
}

/** The line with the neighbour that explains it. */
export function excerptOf(match: Match): string {
  const { rule, text, start, end } = match
  const { lead, detail } = rule
  const before = lead && linesOf(text.slice(Math.max(0, start - NEARBY_CHARS), start)).findLast(line => lead.test(line))
  const after = detail && linesOf(text.slice(end, end + NEARBY_CHARS)).find(line => detail.test(line))
  return [before?.trim(), matchedLine(match), after?.trim()].filter(Boolean).join('\n')
}

/** Pairs an excerpt's first line with a later match, because a tool's last word is usually its summary. */
export function withSummary(excerpt: string, later: Match): string {
  const [first] = excerpt.split('\n', 1)
  const summary = matchedLine(later)
  return summary === first ? excerpt : `${first}\n${summary}`
}
