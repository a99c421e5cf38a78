// Which lines of the text does a rule match?
import type { Outcome } from '../../outcome/outcome.ts'
import { programName } from '../../shell/programs/catalogue.ts'
import { withoutHarmlessRecords } from '../../shell/output/error-records.ts'
import { isShellLabel, withoutExeInLabels } from '../../shell/output/labels.ts'
import type { StreamName } from '../../shell/output/sources.ts'
import { createScanner } from '../../text/scanner.ts'
import type { Scanner } from '../../text/scanner.ts'
import { plain } from '../../text/text.ts'
import type { FailureCatalogue, FailureRule } from '../rule.ts'

/** The catalogue, prepared for scanning. */
export interface Matcher {
  catalogue: FailureCatalogue
  scannerFor: (command: string) => Scanner<FailureRule>
}

/** A stream, or a part of one. */
export interface Passage {
  text: string
  stream: StreamName
  /** More of the stream follows, so a rule that needs all of it has to wait. */
  unfinished: boolean
}

/** A passage as the rules saw it, without colour. */
export interface ScannedPassage {
  text: string
  stream: StreamName
  /** The rest of the call's output. */
  elsewhere: string
  command: string
  catalogue: FailureCatalogue
  /** How many of its lines match the pattern. */
  countOf: (pattern: RegExp) => number
}

/** One rule's match on one line. */
export interface Match {
  rule: FailureRule
  pattern: RegExp
  line: string
  passage: ScannedPassage
  /** Where the line starts and ends in the passage. */
  start: number
  end: number
}

const NEAR_CHARS = 300

export function createMatcher(catalogue: FailureCatalogue): Matcher {
  const commands = catalogue.rules.flatMap(rule => rule.when?.command ?? [])
  const anyCommand = new RegExp(commands.map(pattern => pattern.source).join('|'), 'i')
  const usual = createScanner(catalogue.rules.filter(rule => !rule.when?.command))
  let whole: Scanner<FailureRule> | undefined
  const scannerFor = (command: string): Scanner<FailureRule> =>
    anyCommand.test(command) ? (whole ??= createScanner(catalogue.rules)) : usual
  return { catalogue, scannerFor }
}

export function isFirstLine({ passage: { text }, start }: Match): boolean {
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

function outputAllows(rule: FailureRule, outcome: Outcome, texts: string[], unfinished: boolean): boolean {
  const { shell, command, output, notOutput } = rule.when ?? {}
  if (unfinished && rule.kind === 'warning' && (notOutput ?? rule.passEnd)) return false
  if (shell && shell !== outcome.shell) return false
  if (command && !command.test(outcome.command ?? '')) return false
  if (output && !texts.some(text => output.test(text))) return false
  return !texts.some(text => notOutput?.test(text))
}

/** The output that is not in the passage. */
export function otherText({ stdout, stderr }: Outcome, { stream, unfinished }: Passage): string {
  if (unfinished) return plain(`${stdout.text}\n${stderr.text}`)
  return plain(stream === 'stdout' ? stderr.text : stdout.text)
}

/** For each line that matches, its matches in the catalogue's order. */
export function matchCatalogue(passage: Passage, outcome: Outcome, { catalogue, scannerFor }: Matcher): Match[][] {
  const { command = '', shell } = outcome
  const signed = withoutExeInLabels(plain(passage.text))
  const text = shell === 'pwsh' ? withoutHarmlessRecords(signed, catalogue.phrases.trouble) : signed
  const hits = scannerFor(command)(text, label => {
    const name = programName(label.trimEnd(), catalogue)
    return name !== '' && (mentions(command, name) || isShellLabel(name))
  })
  if (hits.length === 0) return []

  const elsewhere = otherText(outcome, passage)
  const allowed = new Map<FailureRule, boolean>()
  function applies(rule: FailureRule, line: string, start: number): boolean {
    if (rule.when?.notLine?.test(line)) return false
    if (!allowed.has(rule)) allowed.set(rule, outputAllows(rule, outcome, [text, elsewhere], passage.unfinished))
    return allowed.get(rule)! && !rule.when?.notAfter?.test(text.slice(Math.max(0, start - NEAR_CHARS), start))
  }
  const countOf = (pattern: RegExp): number =>
    hits.filter(hit => hit.matches.some(each => each.pattern === pattern)).length
  const scanned: ScannedPassage = { text, stream: passage.stream, elsewhere, command, catalogue, countOf }

  return hits.map(({ matches, line, start, end }) => {
    const applying = matches.filter(({ rule }) => applies(rule, line, start))
    return applying.map(({ rule, pattern }) => ({ rule, pattern, line, passage: scanned, start, end }))
  })
}
