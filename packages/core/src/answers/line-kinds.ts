// What one line of output is: part of an answer, a complaint, or a sign of a failure.
import { isShellLabel, labelOf } from '../shell/output/labels.ts'
import type { Step } from '../shell/step.ts'
import { linesOf, plain } from '../text/text.ts'
import type { Candidate, Inquiry } from './candidates.ts'
import type { AnswerCatalogue } from './rule.ts'
import { withoutRecords } from '../shell/output/error-records.ts'

const MAX_LINE_CHARS = 2000
/** What `set -x` prints before each step. */
const TRACE = /^\++ /
/** A name as short as `cd` or `ls` ends too many other words. */
const MIN_NAME_CHARS = 3

const isTimed = ({ position, invocation }: Step): boolean =>
  position.timed || invocation.wrappers.some(({ wraps }) => wraps.times)

/** The lines that are no part of an answer, a timing or a trace. */
export function unexplainedLines(text: string, candidates: Candidate[], { flow, table }: Inquiry): string[] {
  if (text === '') return []
  const rules = new Set(candidates.flatMap(candidate => candidate.rules))
  const harmless = [...rules].flatMap(rule => rule.harmless ?? [])
  if (candidates.some(({ step }) => isTimed(step))) harmless.push(table.catalogue.signs.timing)
  if (flow.traces) harmless.push(TRACE)
  const isExplained = (line: string): boolean =>
    line.length <= MAX_LINE_CHARS && harmless.some(pattern => pattern.test(line))
  const errorIds = [...rules].flatMap(rule => rule.errorId ?? [])
  return linesOf(withoutRecords(plain(text), errorIds)).filter(line => !isExplained(line))
}

/** `bash: …`, `cat: …`, `fatal: …` */
function isSignedComplaint(line: string, names: string[], catalogue: AnswerCatalogue): boolean {
  const label = labelOf(line, catalogue)
  if (label === undefined) return false
  const lower = label.toLowerCase()
  return isShellLabel(label) || names.includes(lower) || catalogue.signs.complaintLabels.includes(lower)
}

/** `names` are those of the command's programs. */
function isComplaint(line: string, names: string[], catalogue: AnswerCatalogue): boolean {
  const { signs, phrases } = catalogue
  if (isSignedComplaint(line, names, catalogue) || signs.complaint.test(line)) return true
  if (phrases.fileErrors.some(error => line.includes(error))) return true
  // `printf x; cat missing 2>&1` prints "xcat: …".
  const holdsName = names.some(name => name.length >= MIN_NAME_CHARS && line.includes(`${name}: `))
  return holdsName && phrases.trouble.test(line)
}

/** The first of the lines that reads like a complaint of one of the steps. */
export function complaintIn(lines: string[], candidates: Candidate[], { table }: Inquiry): string | undefined {
  const invocations = candidates.map(({ step }) => step.invocation)
  const programs = invocations.flatMap(invocation => [invocation, ...invocation.wrappers])
  const names = [...new Set(programs.map(({ name }) => name))]
  const unlabelled = [...new Set(invocations.flatMap(({ program }) => program.errors?.unlabelled ?? []))]
  return lines.find(line => isComplaint(line, names, table.catalogue) || unlabelled.some(pattern => pattern.test(line)))
}

/** "1 failed", "KeyError: 'a'", "a.c:1:1: error: …", but not "3 passed, 0 failed" */
export function mayTellOfFailure(line: string, { signs }: AnswerCatalogue): boolean {
  return signs.crash.test(line) || signs.failure.test(line.replace(signs.noFailure, ''))
}
