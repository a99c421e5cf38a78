// Of the steps that could have printed a line, which are the likeliest?
import { labelOf } from '../../shell/output/labels.ts'
import { nameOf } from '../../shell/step.ts'
import { suggests } from '../../shell/flow.ts'
import { recordedAsFailed, recordedAsOk } from '../../steps/judged.ts'
import type { JudgedStep } from '../../steps/judged.ts'
import { runsTests } from '../../steps/purpose.ts'
import type { StreamContext } from '../inspected.ts'
import { mayRunAnything } from './attribute.ts'
import type { Attribution } from './attribute.ts'
import type { Match } from './match.ts'
import { bestMentioned } from './mentions.ts'
import { passedItsTests, passingLinesAfter } from './passing-tests.ts'
import type { Step } from '../../shell/step.ts'

/** Of more steps than this that may have printed a line, only the first are looked at. */
const MAX_SUSPECTS = 16

/** `./run-tests | tee log` in a job has logged a traceback, and its OK may yet come. */
export function testsMayYetPass(suspects: JudgedStep[], { rule }: Match, { outcome, flow }: StreamContext): boolean {
  if (outcome.status.kind !== 'running' || rule.kind === 'summary' || rule.kind === 'warning') return false
  return suspects.every(({ step }) => runsTests(step, flow) || suggests(step, 'tests', flow))
}

/** The suspects that did not run tests which passed. */
export function withoutPassedTests(suspects: JudgedStep[], match: Match, context: StreamContext): JudgedStep[] {
  const others = suspects.filter(judged => !passedItsTests(judged, match, context))
  if (others.length === suspects.length || others.some(judged => judged.statusLost)) return others
  // `python test_a.py && python b.py` with "OK": the step that exited 0 itself is the less likely source.
  const hasRunner = suspects.some(({ step }) => step.invocation.program.output?.kind === 'tests')
  return !hasRunner && passingLinesAfter(match).length > 0 ? [] : others
}

/** Those that are recorded as failed, or else those that may have failed. Steps before a pipe come first. */
export function likeliest(suspects: JudgedStep[], { line }: Match): JudgedStep[] {
  const failed = suspects.filter(recordedAsFailed)
  const lost = suspects.filter(judged => judged.statusLost)
  const unrecorded = lost.filter(judged => !recordedAsOk(judged))
  const possible = [failed, unrecorded, lost].find(some => some.length > 0) ?? suspects
  // `git tag a; git tag b` with "fatal: tag 'b' already exists"
  const steps = possible.slice(0, MAX_SUSPECTS).map(({ step }) => step)
  const mentioned = bestMentioned(steps, line, false)
  const likely = mentioned.length > 0 ? possible.filter(({ step }) => mentioned.includes(step)) : possible
  const isPiped = ({ step }: JudgedStep): number => Number(step.position.discards[0] === 'pipe')
  return likely.toSorted((a, b) => isPiped(b) - isPiped(a)).slice(0, MAX_SUSPECTS)
}

/** The bystanders that are likelier than the steps which the line seems to be from. */
export function likelierBystanders(
  suspects: JudgedStep[],
  bystanders: JudgedStep[],
  match: Match,
  context: StreamContext,
): JudgedStep[] {
  const { kind } = match.rule
  if (kind === 'warning') return []
  // `./release.sh; git log | head`: git log is recorded as 0, and the script as failed.
  if (suspects.length > 0) return suspects.every(recordedAsOk) ? bystanders.filter(recordedAsFailed) : []
  // `./ci.sh | tail; pytest`: pytest passed, so "1 failed" is the script's.
  const lost = kind === 'summary' ? bystanders.filter(judged => judged.statusLost) : []
  return lost.filter(judged => !passedItsTests(judged, match, context))
}

/** The other steps that could have printed the line. If there are any, it must not be given to `subject` alone. */
export function rivalsOf(subject: JudgedStep, found: Attribution, match: Match, context: StreamContext): Step[] {
  const { flow, judge } = context
  if (found.bystanders.length > 0) return found.bystanders
  // The call's own shell complains of any part of the command.
  const isShells = labelOf(match.line, flow.catalogue) === flow.shell && !found.named
  if (isShells) return flow.steps.filter(step => step !== subject.step && step.streams.stdin.from !== 'pipe')
  const mentioned = bestMentioned(found.steps.slice(0, MAX_SUSPECTS), match.line, false)
  const rivals = (mentioned.includes(subject.step) ? mentioned : found.steps).map(judge)
  // A known program that exits 0 prints no failure line. A script may, and so may a test.
  const mayPrintFailure = (rival: JudgedStep): boolean =>
    (rival.statusLost && !recordedAsOk(rival)) ||
    (match.rule.kind !== 'summary' && runsTests(rival.step, flow)) ||
    mayRunAnything(rival.step, match, context)
  const isOther = (rival: JudgedStep): boolean => nameOf(rival.step) !== nameOf(subject.step)
  const others = rivals.filter(rival => isOther(rival) && (match.rule.kind === 'warning' || mayPrintFailure(rival)))
  return others.map(({ step }) => step)
}
