// Does the output show, or could it hide, a complaint? Stdout may hold stderr too, so both are read.
import type { Catalogue } from '../shell/catalogue.ts'
import { hasFlag } from '../shell/flags.ts'
import { isShellLabel, labelOf } from '../shell/labels.ts'
import { nameOf } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import { linesOf, plain, quote } from '../text/text.ts'
import type { Candidate, Exit } from './candidates.ts'
import { clearedByCode, recordedAsZero } from './doubts.ts'

const MAX_LINE_CHARS = 2000
const MAX_QUOTED_CHARS = 120
const TIMING = /^(?:real|user|sys)\s+\d[\dms.,]*$|^[\d.]+user [\d.]+system |^\d+inputs\+\d+outputs /
const TRACE = /^\++ /
const COMPLAINT = /bash: line \d|^(?:Failed to|Cannot|Can't|Could not|Unable to) /
const COMPLAINT_LABEL = /^(?:warning|usage|err|parse error)$/
const TROUBLE = /\b(?:cannot|invalid|illegal|unexpected|failed|error)\b/

const isTimed = ({ position, invocation }: Step): boolean =>
  position.timed || invocation.wrappers.some(({ wraps }) => wraps.times)

/** The lines that are no part of an answer, a timing or a trace. */
function unexplainedLines(text: string, candidates: Candidate[], flow: Flow): string[] {
  if (text === '') return []
  const harmless = candidates.flatMap(({ rules }) => rules.flatMap(rule => rule.harmless ?? []))
  if (candidates.some(({ step }) => isTimed(step))) harmless.push(TIMING)
  if (flow.traces) harmless.push(TRACE)
  return linesOf(plain(text)).filter(
    line => line.length > MAX_LINE_CHARS || !harmless.some(pattern => pattern.test(line)),
  )
}

/** `names` are those of the command's programs. */
function isComplaint(line: string, names: string[], catalogue: Catalogue): boolean {
  const { complaintWords, fileErrors } = catalogue.phrases
  const label = labelOf(line, catalogue)
  if (label !== undefined) {
    const lower = label.toLowerCase()
    if (isShellLabel(label) || names.includes(lower) || COMPLAINT_LABEL.test(lower)) return true
    if (complaintWords.some(word => word.toLowerCase() === lower)) return true
  }
  if (fileErrors.some(error => line.includes(error)) || COMPLAINT.test(line)) return true
  // A complaint can follow output that has no final line break.
  return names.some(name => name.length > 2 && line.includes(`${name}: `)) && TROUBLE.test(line)
}

/** The text of an `echo` with nothing to expand. */
export function fixedText({ invocation: { program, args } }: Step): string | undefined {
  if (program.output?.kind !== 'arguments') return undefined
  if (args.some(word => !word.literal || /[\\%*?{~]/.test(word.value))) return undefined
  return args.map(word => word.value).join(' ')
}

/** Whether a step's own output may be in stdout. `last` is the last step that could have answered. */
function mayHavePrinted(candidate: Candidate, last: Candidate | undefined): boolean {
  const { step, answer, rules } = candidate
  const { invocation } = step
  if (step.streams.stdout.to !== 'stdout') return false
  if (invocation.program.output?.none && !invocation.flags.has('-v')) return false
  const quiet = hasFlag(invocation, ['-q', '--quiet']) && !hasFlag(invocation, ['--json', '--stats'])
  if (quiet && rules.some(rule => rule.printsOnSuccess)) return false
  if (candidate !== last || !answer || step.position.repeats) return true
  return !(answer.printsNothing || answer.prints) || hasFlag(invocation, answer.printsWith)
}

/** The first of the lines that reads like a complaint of one of the steps. */
function complaintIn(lines: string[], candidates: Candidate[], { catalogue }: Flow): string | undefined {
  const invocations = candidates.map(({ step }) => step.invocation)
  const names = [...new Set(invocations.flatMap(({ name, wrappers }) => [name, ...wrappers.map(each => each.name)]))]
  const unlabelled = invocations.flatMap(({ program }) => program.errors?.unlabelled ?? [])
  return lines.find(line => isComplaint(line, names, catalogue) || unlabelled.some(pattern => pattern.test(line)))
}

function vetoInStdout(candidates: Candidate[], exit: Exit): string | undefined {
  const { outcome, flow } = exit
  const last = candidates.findLast(candidate => candidate.answer)
  const fixed = candidates.filter(candidate => mayHavePrinted(candidate, last)).map(({ step }) => fixedText(step))
  const echoed = fixed.join('\n')
  const isAnswer = (line: string): boolean => candidates.some(({ answer }) => answer?.prints?.test(line))
  const lines = unexplainedLines(outcome.stdout.text, candidates, flow).filter(
    line => !echoed.includes(line) && !isAnswer(line),
  )
  if (lines.length === 0) return undefined
  if (!fixed.includes(undefined))
    return `no step prints ${quote(lines[0]!, MAX_QUOTED_CHARS)} when it gives that answer`
  const complaint = complaintIn(lines, candidates, flow)
  if (complaint !== undefined) return `the output has ${quote(complaint, MAX_QUOTED_CHARS)}`
  const unclear = candidates.find(
    each => each.step.invocation.program.errors?.shown === 'unlabelled' && !clearedByCode(each, exit),
  )
  return unclear && `a complaint from ${nameOf(unclear.step)} could not be told from the rest of the output`
}

/** Any line is a veto, unless the statuses show that no step failed. Then it may be a program's report of progress. */
function vetoInStderr(candidates: Candidate[], exit: Exit): string | undefined {
  const { outcome, flow } = exit
  const lines = unexplainedLines(outcome.stderr.text, candidates, flow)
  if (lines.length === 0) return undefined
  const noneFailed =
    candidates.some(recordedAsZero) && candidates.every(each => each.codes && clearedByCode(each, exit))
  const line = noneFailed
    ? (complaintIn(lines, candidates, flow) ?? lines.find(each => flow.catalogue.phrases.trouble.test(each)))
    : lines[0]
  return line === undefined ? undefined : `stderr has ${quote(line, MAX_QUOTED_CHARS)}`
}

/** Why the output forbids an annotation, or undefined if it does not. */
export function vetoIn(candidates: Candidate[], exit: Exit): string | undefined {
  const { stdout, stderr, merged, channel } = exit.outcome
  const mayHoldStderr =
    merged || channel === 'job' || candidates.some(({ step }) => step.streams.stderr.to === 'stdout')
  if (stderr.partial || (stdout.partial && mayHoldStderr))
    return 'some of the output is missing, and may have held an error'
  return vetoInStderr(candidates, exit) ?? vetoInStdout(candidates, exit)
}
