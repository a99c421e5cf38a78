// Picks the line that says best what happened.
import { isShellLabel, labelOf } from '../../shell/output/labels.ts'
import { withoutTaskPrefix } from '../../text/scanner.ts'
import { linesOf } from '../../text/text.ts'
import type { LineEvidence } from '../finding.ts'
import type { FailureLine } from '../rule.ts'
import type { Match } from './match.ts'

const NEARBY_CHARS = 4000
/** A match this far into its line is quoted from a little before it. */
const FAR_CHARS = 240
const LEAD_CHARS = 30
/** A reader takes in a short output whole, and the end of a long one. */
const SHORT_OUTPUT_CHARS = 2000
const END_CHARS = 500
const BARE_LABEL = /^[A-Z]\w{1,20}-\w{1,40} ?:\s{0,8}$/
const HAS_WORDS = /\p{L}{2}/u
const PLACE_OF_RECORD = /^(?:Line|[ \d]{1,12}) \|/
const QUOTED = /(?<!\w)['"‘“]([^'"’”]{1,400})['"’”]/g
/** It follows a label or a verb, so it is not the program's own name. */
const WORD_BEFORE_ERROR = /(?:[:：] ?|\b(?:open|stat|lstat|mkdir|read|access|chdir|to|on) )([^\s:：]{1,400})[:：] ?$/

/** The line with a little text before it and, for a crash, the stack around it. */
export function nearbyText({ rule, passage: { text }, start, end }: Match): string {
  const isCrash = rule.kind === 'crash'
  return text.slice(Math.max(0, start - (rule.lead ? NEARBY_CHARS : 100)), isCrash ? end + NEARBY_CHARS : end)
}

export function isBuried(text: string, start: number): boolean {
  return text.length > SHORT_OUTPUT_CHARS && text.length - start > END_CHARS
}

/** The line, starting near the match if that is far into it. */
function matchedLine({ line, pattern }: Match): string {
  const at = line.search(pattern)
  return at > FAR_CHARS ? `…${line.slice(at - LEAD_CHARS)}` : line
}

/** The line before or after the match that explains it. */
function neighbourOf(
  { rule, passage: { text }, start, end }: Match,
  shape: FailureLine | undefined,
): string | undefined {
  const { lead } = rule
  const detail = shape?.endsReport ? undefined : rule.detail
  const after =
    detail && linesOf(text.slice(end, end + NEARBY_CHARS)).find(line => detail.test(withoutTaskPrefix(line)))
  if (after !== undefined) return after
  return lead && linesOf(text.slice(Math.max(0, start - NEARBY_CHARS), start)).findLast(line => lead.test(line))
}

/** `Invoke-RestMethod:` with a server's reply below it says nothing by itself. */
function afterBareLabel({ line, passage, end }: Match): string | undefined {
  if (!BARE_LABEL.test(line)) return undefined
  const later = linesOf(passage.text.slice(end, end + NEARBY_CHARS))
  return later.find(each => HAS_WORDS.test(each) && !PLACE_OF_RECORD.test(each))
}

/** The path in `cp: cannot stat 'a': No such file`, or in `open a: no such file`. Undefined if it is not clear. */
function pathIn(line: string, pattern: RegExp): string | undefined {
  const quoted = [...line.matchAll(QUOTED)]
  if (quoted.length > 0) return quoted.length === 1 ? quoted[0]![1] : undefined
  return WORD_BEFORE_ERROR.exec(line.slice(0, Math.max(0, line.search(pattern))))?.[1]
}

export const shapeOf = ({ rule, pattern }: Match): FailureLine | undefined =>
  rule.lines.find(each => each.pattern === pattern)

export function evidenceOf(match: Match): LineEvidence {
  const { rule, pattern, passage, start } = match
  const shape = shapeOf(match)
  const neighbour = neighbourOf(match, shape) ?? afterBareLabel(match)
  const excerpt = (neighbour ?? matchedLine(match)).trim()
  return {
    kind: 'line',
    excerpt,
    path: rule.namesPath ? pathIn(excerpt, pattern) : undefined,
    tellsNoCause: neighbour === undefined && (shape?.tellsNoCause === true || BARE_LABEL.test(match.line)),
    buried: isBuried(passage.text, start),
    // The shell also reports a crash, but then the program did run.
    fromShell:
      shape?.fromShell ?? (rule.kind !== 'crash' && isShellLabel(labelOf(match.line, passage.catalogue) ?? '')),
  }
}

/** Of two matches of one rule, whether the later tells the failure better. */
export function tellsBetter(later: Match, earlier: Match): boolean {
  const rankOf = ({ rule, pattern }: Match): number => rule.lines.findIndex(shape => shape.pattern === pattern)
  return rankOf(later) < rankOf(earlier)
}
