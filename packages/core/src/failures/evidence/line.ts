// A matching line as evidence: gathers the facts that the table asks for.
import { nameOf } from '../../shell/step.ts'
import { hasTimeLimit } from '../../steps/ending.ts'
import { recordedAsFailed, recordedAsOk, wasMadeGood } from '../../steps/judged.ts'
import type { JudgedStep } from '../../steps/judged.ts'
import { decide } from '../decide.ts'
import type { Facts } from '../decide.ts'
import { guessEnding } from '../infer/guess-ending.ts'
import type { Inspected, StreamContext } from '../inspected.ts'
import { reason } from '../reasons.ts'
import { attribute } from './attribute.ts'
import { nearbyText, shapeOf } from './excerpt.ts'
import { isAboutClosedPipe, isSuperseded, repeatsCommand, reportsAnswer, saysNothingToDo } from './harmless.ts'
import type { Match } from './match.ts'
import { originOf, originWithoutCommand, stored, unsure } from './origin.ts'
import type { Origin } from './origin.ts'
import { likelierBystanders, likeliest, rivalsOf, testsMayYetPass, withoutPassedTests } from './suspects.ts'
import type { Ruling } from '../finding.ts'

const NEAR_CHARS = 400
const TESTS_PASSED: Origin = { is: 'logged-by-tests', because: 'tests-passed' }

/** For a line that is ruled on by its origin alone. */
function ruleByOrigin({ rule }: Match, origin: Origin, more?: string): Ruling {
  const row = decide({ evidence: rule.kind, origin: origin.is, ending: 'unknown', intent: 'needed' })
  return { row, reason: reason(row.id, origin.because, more) }
}

function endingFor(judged: JudgedStep, match: Match, context: StreamContext): Facts['ending'] {
  if (wasMadeGood(judged)) return 'made-good'
  if (recordedAsFailed(judged)) return 'failed'
  return recordedAsOk(judged) ? 'ok' : guessEnding(judged, match, context)
}

/** `timeout -s INT 5 python a.py` ends in KeyboardInterrupt, and `make serve & kill $!` in "Terminated". */
function isInterruption(judged: JudgedStep, match: Match, { flow }: StreamContext): boolean {
  const { rule, passage, start, end } = match
  if (rule.kind === 'warning' || !(hasTimeLimit(judged.step) || judged.intent === 'stopped')) return false
  // npm tells of the signal a few lines from its summary.
  const isSummaryOfStop = rule.kind === 'summary' && judged.intent === 'stopped'
  const text = isSummaryOfStop
    ? passage.text.slice(Math.max(0, start - NEAR_CHARS), end + NEAR_CHARS)
    : nearbyText(match)
  return flow.catalogue.phrases.interrupted.test(text)
}

/** All the facts but the line's origin. */
function factsAbout(judged: JudgedStep, match: Match, context: StreamContext): Omit<Facts, 'origin'> {
  const { kind, failsWithZero = false } = match.rule
  const evidence = isInterruption(judged, match, context) ? 'interruption' : kind
  const saysAbsent = shapeOf(match)?.saysAbsent === true
  return { evidence, ending: endingFor(judged, match, context), intent: judged.intent, failsWithZero, saysAbsent }
}

function ruleOnSuspects(suspects: JudgedStep[], match: Match, named: boolean, context: StreamContext): Ruling {
  // What the table would say of each, if the line were surely its own.
  const trials = suspects.map(judged => {
    const facts = factsAbout(judged, match, context)
    return { judged, facts, row: decide({ ...facts, origin: 'own' }) }
  })
  const blamed = trials.filter(({ row }) => row.level !== 'nothing')
  if (blamed.length === 0) return { row: trials[0]!.row, reason: reason(trials[0]!.row.id) }

  const { judged, facts } = blamed[0]!
  const found = originOf({ match, judged, named }, context)
  // `git fetch; make || true`: one of the two provides for it.
  const differs = trials.some(({ row }) => row.level !== blamed[0]!.row.level)
  const origin = found.is === 'own' && differs ? unsure('several-steps') : found
  const row = decide({ ...facts, origin: origin.is })
  const isAlone = blamed.every(other => nameOf(other.judged.step) === nameOf(judged.step))
  const namesakes = suspects.filter(other => nameOf(other.step) === nameOf(judged.step))
  const mayHaveFailed = recordedAsFailed(judged) || (judged.statusLost && !recordedAsOk(judged))
  return {
    row,
    reason: reason(row.id, origin.because),
    subject: isAlone ? judged : undefined,
    rivals: suspects.map(({ step }) => step),
    hasNamesakes: namesakes.length > 1,
    mayHaveFailed,
  }
}

/** Undefined if the rule does not apply to the command, so that a later rule may take the line. */
export function ruleOnLine(match: Match, inspected: Inspected): Ruling | undefined {
  if (isSuperseded(match)) return ruleByOrigin(match, stored('superseded'))
  const flow = inspected.analysis()
  if (!flow.known) {
    const origin = originWithoutCommand(match, inspected.outcome, flow.reason)
    return origin && ruleByOrigin(match, origin, flow.reason)
  }
  const context = inspected.context(match.passage.stream)!
  const attribution = attribute(match, context)
  if (!attribution) return undefined
  if (attribution.steps.length === 0) return ruleByOrigin(match, stored('displayed'))
  if (repeatsCommand(match, context)) return ruleByOrigin(match, stored('repeats-command'))
  const isAnswer = saysNothingToDo(match, context) || reportsAnswer(match, attribution.steps, context)
  if (isAnswer) return ruleByOrigin(match, { is: 'nothing-to-do' })
  if (isAboutClosedPipe(match, flow)) return ruleByOrigin(match, { is: 'closed-pipe' })

  const all = attribution.steps.map(context.judge)
  if (testsMayYetPass(all, match, context)) return ruleByOrigin(match, { ...TESTS_PASSED, because: 'tests-running' })
  const bystanders = attribution.bystanders.map(context.judge)
  const suspects = withoutPassedTests(all, match, context)
  const instead = likelierBystanders(suspects, bystanders, match, context)
  if (suspects.length + instead.length === 0) return ruleByOrigin(match, TESTS_PASSED)
  // Where a bystander is the likelier, the first suspects become its rivals.
  const everyone = [...attribution.steps, ...attribution.bystanders]
  const found = instead.length > 0 ? { steps: everyone, bystanders: [], named: false } : attribution
  const ruling = ruleOnSuspects(likeliest(instead.length > 0 ? instead : suspects, match), match, found.named, context)
  const { subject } = ruling
  const rivals = subject ? rivalsOf(subject, found, match, context) : [...(ruling.rivals ?? []), ...found.bystanders]
  return { ...ruling, rivals }
}
