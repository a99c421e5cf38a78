// Step 1: which lines of the text does a rule match?
import type { Outcome } from '../outcome/outcome.ts'
import { programName } from '../shell/catalogue.ts'
import { isShellLabel } from '../shell/labels.ts'
import type { StreamName } from '../shell/sources.ts'
import { createScanner } from '../text/scanner.ts'
import type { Scanner } from '../text/scanner.ts'
import { plain } from '../text/text.ts'
import type { FailureCatalogue, FailureRule } from './rule.ts'

/** The catalogue, prepared for scanning. */
export interface Matcher {
  catalogue: FailureCatalogue
  scan: Scanner<FailureRule>
  /** Any line with which a test run passes. */
  passed: RegExp
}

/** A stream, or a part of one. */
export interface Passage {
  text: string
  stream: StreamName
  /** More of the stream follows, so a rule that needs all of it has to wait. */
  unfinished: boolean
}

/** One rule's match on one line. */
export interface Match {
  rule: FailureRule
  pattern: RegExp
  line: string
  stream: StreamName
  /** The passage without colour, and where the line starts and ends in it. */
  text: string
  start: number
  end: number
  /** Whether a passing test summary follows the line, or is in the other stream. */
  testsPassed: () => boolean
}

export function createMatcher(catalogue: FailureCatalogue): Matcher {
  const passed = new RegExp(catalogue.successes.map(({ pattern }) => pattern.source).join('|'), 'gm')
  return { catalogue, scan: createScanner(catalogue.rules), passed }
}

export function isFirstLine({ text, start }: Match): boolean {
  return start < 1000 && !text.slice(0, start).trimStart().includes('\n')
}

/** Whether `name` is a word of the command, or the end of a path in it. */
function mentions(command: string, name: string): boolean {
  for (let at = command.indexOf(name); at >= 0; at = command.indexOf(name, at + 1)) {
    const startsWord = !/[\w.-]/.test(command[at - 1] ?? '')
    const endsWord = !/[a-z/=:_-]/i.test(command[at + name.length] ?? '')
    if (startsWord && endsWord) return true
  }
  return false
}

function conditionsHold(rule: FailureRule, outcome: Outcome, texts: string[], unfinished: boolean): boolean {
  const { shell, output, notOutput, command, notCommand } = rule.when ?? {}
  if (unfinished && rule.kind === 'warning' && (notOutput ?? rule.passEnd)) return false
  if (shell && shell !== outcome.shell) return false
  if (command && !command.test(outcome.command ?? '')) return false
  if (notCommand?.test(outcome.command ?? '')) return false
  if (output && !texts.some(text => output.test(text))) return false
  return !texts.some(text => notOutput?.test(text))
}

/** The output that is not in the passage. */
function otherText({ stdout, stderr }: Outcome, { stream, unfinished }: Passage): string {
  if (unfinished) return plain(`${stdout.text}\n${stderr.text}`)
  return plain(stream === 'stdout' ? stderr.text : stdout.text)
}

/** For each line that matches, its matches in the catalogue's order. */
export function matchCatalogue(passage: Passage, outcome: Outcome, { catalogue, scan, passed }: Matcher): Match[][] {
  const text = plain(passage.text)
  const hits = scan(text, label => {
    const name = programName(label.trimEnd(), catalogue)
    return name !== '' && (mentions(outcome.command ?? '', name) || isShellLabel(name))
  })
  if (hits.length === 0) return []

  const elsewhere = otherText(outcome, passage)
  let lastPassAt: number | undefined
  function lastPass(): number {
    if (elsewhere.search(passed) >= 0) return Infinity
    return [...text.matchAll(passed)].at(-1)?.index ?? -1
  }
  const applicable = new Map<FailureRule, boolean>()
  function applies(rule: FailureRule): boolean {
    if (!applicable.has(rule))
      applicable.set(rule, conditionsHold(rule, outcome, [text, elsewhere], passage.unfinished))
    return applicable.get(rule)!
  }

  const { stream } = passage
  return hits.map(({ matches, line, start, end }) => {
    const testsPassed = (): boolean => (lastPassAt ??= lastPass()) > start
    return matches
      .filter(({ rule }) => applies(rule))
      .map(({ rule, pattern }) => ({ rule, pattern, line, stream, text, start, end, testsPassed }))
  })
}
