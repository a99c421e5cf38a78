// The facts that a block and a notice both state. Each is said once, and none is advice.
import { oneLine, recordedAsFailed, SIGPIPE_CODE, wrapperThatExited } from 'dsh-exit-core'
import type { Circumstances, Finding, Flow, JudgedStep, LineEvidence, Namer, Outcome, Step } from 'dsh-exit-core'

export interface Report extends Circumstances {
  findings: Finding[]
  outcome: Outcome
  flow: Flow | undefined
  namer: Namer
  /** What a step's code means, in a few words. */
  meaningOf: (step: Step, code: number) => string | undefined
  /** A sandbox is the likely cause. */
  denied: boolean | undefined
  /** The built-ins' messages that the user has changed. */
  messages: ReadonlyMap<string, string>
  excerptChars: number
}

const MAX_FINDINGS = 3
const MAX_NAME_CHARS = 60

export const shortName = (name: string): string => oneLine(name, MAX_NAME_CHARS)

export const idOf = ({ rule }: Finding): string => shortName(rule.id)

export const lineOf = ({ evidence }: Finding): LineEvidence | undefined =>
  evidence.kind === 'line' ? evidence : undefined

/** The step that the finding is surely about. */
export function subjectOf(finding: Finding): JudgedStep | undefined {
  return finding.rivals?.length ? undefined : finding.subject
}

/** `exited 2`, or `exited 2 in 1 of 3 runs`. */
function exitOf(subject: JudgedStep | undefined, code: number): string {
  // A cmdlet has no exit code.
  if (subject?.step.invocation.program.syntax?.style === 'cmdlet') return 'failed'
  const runs = subject && 'runs' in subject.ran ? subject.ran.runs : []
  const times = runs.filter(run => run.code === code).length
  return runs.length > 1 ? `exited ${code} in ${times} of ${runs.length} runs` : `exited ${code}`
}

/** For a finding with a line: the code that its likeliest step is recorded to have failed with. */
function failingCodeOf(finding: Finding): number | undefined {
  const { subject } = finding
  // After `./deploy >no/log` the shell has complained, and the program never ran.
  const line = lineOf(finding)
  if (subject?.ran.kind !== 'ran' || !recordedAsFailed(subject) || !line || line.fromShell) return undefined
  return subject.ran.runs.findLast(run => run.code !== 0)!.code
}

function withMeaning(exit: string, step: Step | undefined, code: number | undefined, report: Report): string {
  const meaning = step && code !== undefined ? report.meaningOf(step, code) : undefined
  return meaning ? `${exit} (${meaning})` : exit
}

/** `curl exited 7 (could not connect)`, for a finding whose line cannot be quoted. */
export function explainedExitOf(finding: Finding, report: Report): string | undefined {
  const exit = namedExitOf(finding, report)
  return exit && withMeaning(exit, finding.subject?.step, failingCodeOf(finding), report)
}

/** `pytest exited 1`, or `timeout exited 124`. */
export function namedExitOf(finding: Finding, { namer }: Report): string | undefined {
  const code = failingCodeOf(finding)
  if (code === undefined) return undefined
  const { step } = finding.subject!
  return `${wrapperThatExited(step, code)?.name ?? namer.name(step)} ${exitOf(finding.subject, code)}`
}

/** `"timeout 5 pytest" exited 124`. The code of a step in `bash -c '…'` is that of all of it. */
export function quotedExitOf(finding: Finding, { namer }: Report): string | undefined {
  const code = failingCodeOf(finding)
  if (code === undefined) return undefined
  const { step } = finding.subject!
  return `${namer.quotePart(step.span, step)} ${exitOf(finding.subject, code)}`
}

/** All that there is to say of a finding that has no line. Undefined for one that has. */
export function factWithoutLine({ subject, evidence }: Finding, report: Report): string | undefined {
  const { namer } = report
  const step = subject ? namer.quoteStep(subject.step) : 'A run'
  switch (evidence.kind) {
    case 'line':
      return undefined
    case 'missing-line':
      return `${step} is unconfirmed: the line that ends its good runs is missing.`
    case 'cut-short': {
      const wasKilled = subject?.ran.kind === 'ran' && subject.ran.runs.some(run => run.code === SIGPIPE_CODE)
      const isSure = wasKilled || evidence.reader.invocation.program.output?.endsPipeline
      const effect = isSure ? 'stopped it' : 'may have stopped it'
      return `${step} is unconfirmed: ${namer.name(evidence.reader)} ${effect} before its end.`
    }
    case 'status': {
      const { part, run, closedBy } = evidence
      const exit = `${namer.quotePart(part.span, part.step)} ${exitOf(subject, run.code)}`
      if (closedBy) return `${exit}, perhaps because ${namer.name(closedBy)} closed the pipe.`
      // The code of a group may be any of its steps'.
      return `${withMeaning(exit, subject?.ran.kind === 'ran' ? subject.step : undefined, run.code, report)}.`
    }
  }
}

/** A message that the user wrote, which is always shown as written. */
export function usersMessageOf(finding: Finding, { messages }: Report): string | undefined {
  return finding.from === 'user' ? finding.rule.message : messages.get(finding.rule.id)
}

/** Where a line is, if the model does not get it. */
export function placeOf(finding: Finding, { announced }: Report): string | undefined {
  const line = lineOf(finding)
  if (line?.location) return `cut from the output; see line ${line.location.line} of ${line.location.path}`
  return line && line.excerpt === undefined && announced ? 'in its unread output' : undefined
}

/** A line for each of the first findings, and then any likely cause. */
export function linesFor(report: Report, describe: (finding: Finding, index: number) => string): string[] {
  const { findings, denied, outcome } = report
  const lines = findings.slice(0, MAX_FINDINGS).map(describe)
  if (findings.length > MAX_FINDINGS) lines.push(`(${findings.length - MAX_FINDINGS} more not shown)`)
  if (denied) lines.push(`The likely cause is the sandbox: this call ran in ${shortName(outcome.sandbox!.mode)} mode.`)
  return lines
}
