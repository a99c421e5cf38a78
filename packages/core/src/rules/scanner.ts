// Finds the lines that rules match. A pattern runs only on the few lines that hold one of its cues.
import { createCueFinder, isBreak } from './cues.ts'

export interface LineRule {
  /** Every match contains one of these. A final `\n` is the line's end. One under four characters costs a pass of its own. */
  cues: readonly string[]
  /** Also try lines that start `name: `, where the caller accepts the name. */
  labelled?: true
  pattern: RegExp
}

export interface Hit<Rule> {
  /** Every rule that matches the line, in table order. */
  rules: Rule[]
  line: string
  /** Where the line starts and ends in the text. */
  start: number
  end: number
}

export type Scanner<Rule> = (text: string, acceptsLabel: (name: string) => boolean) => Hit<Rule>[]

/** A longer line is seen through windows of this size, each starting a little before a cue. */
const MAX_LINE_CHARS = 1000
const LEAD_CHARS = 500
const MAX_LABEL_CHARS = 120
/** Of a rule that matches very many lines, this many of the first hits are kept, and the last. */
const MAX_HITS_PER_RULE = 40
/** What a task runner puts before each line of a task: `[lint] `, `web:test: `, `pkg/a test: `, `#7 0.42 `, `db-1  | `. */
const TASK_PREFIX =
  /^(?:\[[\w:./@-]{1,60}\] |[\w@/.-]{1,60}[: ][a-z][\w:-]{0,40}: |#\d{1,3} \d{1,5}\.\d{1,3} |[a-z][\w.-]{0,60} {1,30}\| )/

/** The start of the line, or -1 if that is more than `limit` back. */
function lineStart(text: string, at: number, limit: number): number {
  for (let start = at; at - start <= limit; start--)
    if (start === 0 || isBreak(text.charCodeAt(start - 1))) return start
  return -1
}

function lineEnd(text: string, at: number, limit: number): number {
  while (at < limit && at < text.length && !isBreak(text.charCodeAt(at))) at++
  return at
}

function findLabels(
  text: string,
  colon: string,
  acceptsLabel: (name: string) => boolean,
  onLabel: (at: number) => void,
): void {
  for (let at = text.indexOf(colon); at >= 0; at = text.indexOf(colon, at + 1)) {
    // A label is one word, though French puts a space after it.
    let start = at
    while (
      start > 0 &&
      at - start < MAX_LABEL_CHARS &&
      (text.charCodeAt(start - 1) > 32 || (start === at && text[start - 1] === ' '))
    )
      start--
    if ((start === 0 || isBreak(text.charCodeAt(start - 1))) && acceptsLabel(text.slice(start, at))) onLabel(at)
  }
}

export function createScanner<Rule extends LineRule>(rules: readonly Rule[]): Scanner<Rule> {
  const findCues = createCueFinder(
    rules.flatMap((rule, owner) =>
      rule.cues.map(cue => ({ text: cue.replace(/\n$/, ''), endsLine: cue.endsWith('\n'), owner })),
    ),
  )
  const labelled = rules.flatMap((rule, index) => (rule.labelled ? [index] : []))

  function match(line: string, cued: number[]): Rule[] {
    const bare = line.replace(TASK_PREFIX, '')
    const matching = cued.filter(
      index => rules[index]!.pattern.test(line) || (bare !== line && rules[index]!.pattern.test(bare)),
    )
    return (matching.length > 1 ? matching.sort((a, b) => a - b) : matching).map(index => rules[index]!)
  }

  return (text, acceptsLabel) => {
    // A mark is a position and a rule in one number, so that marks sort by position.
    const marks: number[] = []
    const mark = (at: number, rule: number): void => {
      marks.push(at * rules.length + rule)
    }
    findCues(text, mark)
    for (const colon of [': ', '：'])
      findLabels(text, colon, acceptsLabel, at => labelled.forEach(rule => mark(at, rule)))
    if (marks.length === 0) return []
    marks.sort((a, b) => a - b)

    const hits: Hit<Rule>[] = []
    const tallies = new Map<Rule, { count: number; last: number }>()
    for (let next = 0; next < marks.length;) {
      const at = Math.floor(marks[next]! / rules.length)
      const found = lineStart(text, at, LEAD_CHARS)
      const start = found < 0 ? at - LEAD_CHARS : found
      const end = lineEnd(text, at + 1, start + MAX_LINE_CHARS)
      // A cue near a cut end is left to the next window.
      const reach = end === start + MAX_LINE_CHARS ? end - MAX_LABEL_CHARS : end
      const cued: number[] = []
      for (; next < marks.length && marks[next]! < reach * rules.length; next++) {
        const rule = marks[next]! % rules.length
        if (!cued.includes(rule)) cued.push(rule)
      }
      // The ellipsis keeps `^` from matching in the middle of a line.
      const line = (found < 0 ? '…' : '') + text.slice(start, end)
      const matched = match(line, cued)
      if (matched.length === 0) continue
      const hit = { rules: matched, line, start, end }
      const tally = tallies.get(matched[0]!) ?? { count: 0, last: 0 }
      tallies.set(matched[0]!, tally)
      if (++tally.count > MAX_HITS_PER_RULE) hits[tally.last] = hit
      else tally.last = hits.push(hit) - 1
    }
    return hits
  }
}
