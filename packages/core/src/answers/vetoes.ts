// Does the output show, or could it hide, a complaint? Stdout may hold stderr too, so both are read.
import type { Reason } from '../plugin/verdict.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import { traceSources } from '../shell/output/sources.ts'
import { nameOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { exitedZero } from './candidates.ts'
import type { Candidate, Inquiry } from './candidates.ts'
import { clearedByCode } from './doubts.ts'
import { complaintIn, mayTellOfFailure, unexplainedLines } from './line-kinds.ts'
import { doubtAboutUse } from './proven.ts'
import { because } from './reasons.ts'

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
  // `cp a b`, but not `cp -v a b`
  if (invocation.program.output?.none && !invocation.flags.has('-v')) return false
  // `grep -c x f` prints 0.
  if (rules.some(rule => hasFlag(invocation, rule.printsWith))) return true
  // `grep -q x f`
  if (rules.some(rule => hasFlag(invocation, rule.quietWith))) return false
  // `grep a f && grep b f`: the first may have found something, and so may an earlier turn of a loop.
  if (candidate !== last || !answer || step.position.repeats) return true
  return !answer.printsNothing && !answer.prints
}

/** `ldd f 2>&1; grep x f`: any line of the output may be ldd's complaint. */
function hasUnlabelledErrors(candidate: Candidate, inquiry: Inquiry): boolean {
  return candidate.step.invocation.program.errors?.shown === 'unlabelled' && !clearedByCode(candidate, inquiry)
}

/** The steps that may have put a failure of any shape into stdout. */
function workersIn(candidates: Candidate[], flow: Flow): Candidate[] {
  const sources = traceSources(flow).stdout
  const producers = new Set(sources.producers)
  const merging = new Set(sources.stderrWriters)
  // `awk 'BEGIN { system("./job") }' 2>&1`: only its 0 clears it.
  const mayRunOthers = (candidate: Candidate): boolean =>
    merging.has(candidate.step) && doubtAboutUse(candidate, [], flow) !== undefined
  return candidates.filter(candidate => producers.has(candidate.step) || mayRunOthers(candidate))
}

/** The output of a step that does work is live, and its exit status does not overrule it. */
function vetoInWork(lines: string[], candidates: Candidate[], { flow, outcome, table }: Inquiry): Reason | undefined {
  const { catalogue } = table
  const workers = workersIn(candidates, flow)
  if (workers.length === 0) return undefined
  // `./ci.sh; grep x f` with "1 failed" is a failure. From `mytool check`, which has a rule, that may be the answer.
  const allAnswer = workers.every(({ rules }) => rules.length > 0)
  if (outcome.stdout.partial && !allAnswer) return because('output-missing')
  const line = lines.find(each => (allAnswer ? catalogue.signs.crash.test(each) : mayTellOfFailure(each, catalogue)))
  return line === undefined ? undefined : because('failure-line', { line })
}

function vetoInStdout(candidates: Candidate[], inquiry: Inquiry): Reason | undefined {
  const last = candidates.findLast(candidate => candidate.answer)
  const texts = candidates.filter(candidate => mayHavePrinted(candidate, last)).map(({ step }) => fixedText(step))
  const echoed = texts.join('\n')
  const isAnswer = (line: string): boolean => candidates.some(({ answer }) => answer?.prints?.test(line))
  const all = unexplainedLines(inquiry.outcome.stdout.text, candidates, inquiry)
  const lines = all.filter(line => !echoed.includes(line) && !isAnswer(line))
  if (lines.length === 0) return undefined

  // `echo ---; grep x f`: we know all that should be there.
  const isAllKnown = texts.every(text => text !== undefined)
  if (isAllKnown) return because('stray-line', { line: lines[0] })
  // `cat f 2>&1; grep x f`
  const complaint = complaintIn(lines, candidates, inquiry)
  if (complaint !== undefined) return because('complaint', { line: complaint })
  const unclear = candidates.find(candidate => hasUnlabelledErrors(candidate, inquiry))
  if (unclear) return because('unlabelled-errors', { step: nameOf(unclear.step) })
  return vetoInWork(lines, candidates, inquiry)
}

/** `cargo build && grep x f`, with both on record: stderr may be only a report of progress. */
function noStepFailed(candidates: Candidate[], inquiry: Inquiry): boolean {
  return candidates.some(exitedZero) && candidates.every(each => each.runs && clearedByCode(each, inquiry))
}

function vetoInStderr(candidates: Candidate[], inquiry: Inquiry): Reason | undefined {
  const lines = unexplainedLines(inquiry.outcome.stderr.text, candidates, inquiry)
  if (lines.length === 0) return undefined
  if (!noStepFailed(candidates, inquiry)) return because('stderr-line', { line: lines[0] })
  const { catalogue } = inquiry.table
  const isProgress = (line: string): boolean =>
    catalogue.signs.progress.test(line) && !mayTellOfFailure(line, catalogue)
  // `./run.sh | grep x` under a traceback: the script's 0 does not make that progress.
  const line = lines.find(each => !isProgress(each)) ?? complaintIn(lines, candidates, inquiry)
  return line === undefined ? undefined : because('stderr-line', { line })
}

/** `diff a b 2>&1`, a job or a persistent shell */
function stdoutMayHoldErrors(candidates: Candidate[], { outcome }: Inquiry): boolean {
  if (outcome.merged || outcome.channel === 'job') return true
  return candidates.some(({ step }) => step.streams.stderr.to === 'stdout')
}

/** Why the output forbids an annotation, or undefined if it does not. */
export function vetoIn(candidates: Candidate[], inquiry: Inquiry): Reason | undefined {
  const { stdout, stderr } = inquiry.outcome
  if (stderr.partial || (stdout.partial && stdoutMayHoldErrors(candidates, inquiry))) return because('output-missing')
  return vetoInStderr(candidates, inquiry) ?? vetoInStdout(candidates, inquiry)
}
