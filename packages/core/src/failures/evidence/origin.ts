// Is a line a step's own words about this run, or text that is only shown?
import type { Outcome } from '../../outcome/outcome.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import { SYNTAX_ERROR } from '../../shell/syntax/limits.ts'
import { isProducer } from '../../shell/output/sources.ts'
import { inlineCode, readersOf, stopsReading } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { recordedAsFailed } from '../../steps/judged.ts'
import type { JudgedStep } from '../../steps/judged.ts'
import { runsTests } from '../../steps/purpose.ts'
import type { Facts } from '../decide.ts'
import type { StreamContext } from '../inspected.ts'
import type { OriginId } from '../reasons.ts'
import { isCatchAll } from '../rule.ts'
import { runsProgramOf } from './attribute.ts'
import { nearbyText } from './excerpt.ts'
import type { Match } from './match.ts'
import { passingLinesAfter } from './passing-tests.ts'

export interface Origin {
  is: Facts['origin']
  because?: OriginId
}

/** A line, and the step that is likeliest to have printed it. */
export interface Suspicion {
  match: Match
  judged: JudgedStep
  /** The line names the step, as `cat: a: No such file` does. */
  named: boolean
}

const INDENTED = /^ {4}/

const own = (because: OriginId): Origin => ({ is: 'own', because })
export const unsure = (because: OriginId): Origin => ({ is: 'unsure', because })
export const stored = (because: OriginId): Origin => ({ is: 'stored', because })

/** Source code, diffs and numbered matches rarely hold a diagnostic as a line of its own. */
function couldDisplay({ invocation }: Step, line: string, { catalogue }: Flow): boolean {
  const { program, args, files } = invocation
  const isSource = (path: string): boolean => catalogue.phrases.sourceFile.test(path)
  // `grep -n x old.log`
  if (program.searches && hasFlag(invocation, catalogue.phrases.decoratingFlags)) return false
  // `git log` indents a message, and `git show main:ci.log` prints a file as it is.
  const raw = program.output?.decoratedUnless
  if (raw) return INDENTED.test(line) || args.some(({ value }) => raw.test(value) && !isSource(value))
  // `cat src/a.py`
  return files.length === 0 || !files.every(isSource)
}

/** The viewers that the line has to be told from. */
function viewersBeside({ match, judged, named }: Suspicion, { viewers, flow }: StreamContext): Step[] {
  // `wc a.txt; cat old.log`: wc's complaint is told by its operand. A log may hold any producer's name.
  if (named && !isProducer(judged.step, flow)) return []
  const isOwnOutput = match.rule.only === 'programs, also viewers'
  return isOwnOutput ? viewers.filter(viewer => viewer !== judged.step) : viewers
}

/** `cat old.log; ./bad 2>&1 | tail`: that the step failed does not make the line its own. */
function originBesideFailure(suspicion: Suspicion, context: StreamContext): Origin {
  const { match, judged } = suspicion
  const mayBeDisplayed = viewersBeside(suspicion, context).some(each => couldDisplay(each, match.line, context.flow))
  if (!mayBeDisplayed) return own('on-stdout')
  // `cat old.log; pytest | tail`: the rule and the record agree that pytest failed.
  return runsProgramOf(judged.step, match.rule) ? own('beside-viewer') : stored('displayed')
}

/** `cat old.log; pytest | tail`. Undefined if no viewer is likely to have shown the line. */
function originBesideViewers(suspicion: Suspicion, reachesStdout: boolean, context: StreamContext): Origin | undefined {
  const { match, judged, named } = suspicion
  const { rule, line } = match
  const { flow } = context
  const viewers = viewersBeside(suspicion, context)
  if (viewers.length === 0) return undefined

  const mayHaveFailed = (judged.statusLost && reachesStdout) || rule.failsWithZero === true
  if (!viewers.some(viewer => couldDisplay(viewer, line, flow))) {
    // `git diff; pytest | tail`
    const isClear = named || (rule.kind === 'summary' && mayHaveFailed)
    return isClear ? undefined : unsure('beside-viewer')
  }
  const isSpecific = named || !isCatchAll(rule)
  const isCredible = mayHaveFailed && isSpecific && passingLinesAfter(match).length === 0
  return isCredible ? unsure('beside-viewer') : stored('displayed')
}

/** Inline code that starts no program prints another tool's line only as data. Its own crash names it in the stack. */
function originInInlineCode({ match, judged }: Suspicion, reachesStdout: boolean, flow: Flow): Origin | undefined {
  const { rule } = match
  const code = inlineCode(judged.step)
  const idioms = flow.catalogue.phrases.code
  if (code === undefined || idioms.runsCommands.test(code) || idioms.ownFrame.test(nearbyText(match))) return undefined
  const isAnothers = rule.kind === 'summary' || (rule.programs !== undefined && !runsProgramOf(judged.step, rule))
  // `python -c "print(open('old.log').read())"`
  if ((isAnothers || !reachesStdout) && idioms.readsFile.test(code)) return stored('displayed')
  // `python -c "try: f() …  except E as e: print(e)"`
  return rule.general && idioms.catches.test(code) ? unsure('may-be-caught') : undefined
}

/** Stdout holds results and displayed text too, so a line there needs more than a line on stderr. */
function originOnStdout(suspicion: Suspicion, context: StreamContext): Origin {
  const { match, judged, named } = suspicion
  const { rule } = match
  const { outcome, flow, viewers, stderrWriters } = context
  const isMerged = outcome.merged || stderrWriters.includes(judged.step)
  const reachesStdout = named || !rule.stderr || isMerged
  if (reachesStdout && recordedAsFailed(judged)) return originBesideFailure(suspicion, context)
  // `cat old.log; python a.py` with a RuntimeWarning, which Python would have put on stderr
  if (rule.kind === 'warning' && !reachesStdout && viewers.length > 0) return stored('displayed')
  const asData =
    originInInlineCode(suspicion, reachesStdout, flow) ?? originBesideViewers(suspicion, reachesStdout, context)
  if (asData) return asData
  if (rule.kind === 'warning' || rule.failsWithZero) return own('on-stdout')
  // `pytest | tail`, or `python a.py | tail` with a traceback that has not come through stderr
  if (judged.statusLost) return reachesStdout ? own('status-lost') : unsure('wrong-stream')
  // `./report` prints "KeyError: 1" and exits 0.
  const isResult = rule.general && (!named || viewers.includes(judged.step))
  return isResult ? stored('is-data') : unsure('own-zero')
}

/** Why a line that any program may print is weak evidence here. */
function doubtOfGeneralLine({ match: { rule }, judged }: Suspicion, flow: Flow): Origin | undefined {
  if (!rule.general || rule.failsWithZero || recordedAsFailed(judged)) return undefined
  // `./deploy` prints "KeyError: 1" and exits 0.
  if (!judged.statusLost) return unsure('own-zero')
  // `npm test 2>&1 | tail` prints "TypeError: no".
  return rule.kind === 'crash' && runsTests(judged.step, flow) ? unsure('may-be-logged') : undefined
}

/** `node --test 2>&1 | head -30`: a test may have logged the error, and the line that would tell is cut off. */
function doubtOfUnseenEnd({ match: { rule }, judged, named }: Suspicion, flow: Flow): Origin | undefined {
  const { step } = judged
  const mayBeLogged = rule.kind === 'crash' || rule.kind === 'complaint'
  if (!mayBeLogged || named || recordedAsFailed(judged) || !runsTests(step, flow)) return undefined
  return readersOf(step).some(stopsReading) ? unsure('may-be-logged') : undefined
}

/** A program that catches an error can print it and go on. */
function doubtOfCaughtError({ match, judged }: Suspicion, { flow, outcome }: StreamContext): Origin | undefined {
  const { rule } = match
  const mayBeCaught = rule.kind === 'crash' || rule.kind === 'complaint'
  if (!mayBeCaught || rule.failsWithZero || recordedAsFailed(judged) || !isProducer(judged.step, flow)) return undefined
  // `python -c "try: f() … except E: traceback.print_exc()"`
  const code = inlineCode(judged.step) ?? ''
  if (flow.catalogue.phrases.code.printsCaught.test(code)) return unsure('may-be-caught')
  // `./build.sh` complains on stderr, prints its results, and exits 0.
  const wentOn = !judged.statusLost && outcome.status.kind === 'exited' && outcome.stdout.text.trim() !== ''
  return wentOn ? unsure('went-on') : undefined
}

export function originOf(suspicion: Suspicion, context: StreamContext): Origin {
  const origin = suspicion.match.passage.stream === 'stderr' ? own('on-stderr') : originOnStdout(suspicion, context)
  if (origin.is !== 'own') return origin
  const { flow } = context
  return (
    doubtOfGeneralLine(suspicion, flow) ??
    doubtOfUnseenEnd(suspicion, flow) ??
    doubtOfCaughtError(suspicion, context) ??
    origin
  )
}

/** For a result with no command, or one that was not analysed for the reason `why`. Undefined: the rule does not apply. */
export function originWithoutCommand(match: Match, { shell, channel }: Outcome, why: string): Origin | undefined {
  const { rule } = match
  const onStdout = match.passage.stream === 'stdout'
  const needsStep = rule.only !== undefined || rule.when?.statusLost === true
  if (needsStep || (rule.general && onStdout)) return undefined
  const mayBeLogged = rule.kind !== 'summary' && rule.kind !== 'warning'
  if (mayBeLogged && passingLinesAfter(match).length > 0) return { is: 'logged-by-tests', because: 'tests-passed' }
  // Some PowerShell is beyond our reader, so there the stream has to be enough.
  if (shell === 'pwsh' && !onStdout) return own('on-stderr')
  // `sh -c "for"`: a complaint about the command's own form is credible if our parser has the same one.
  if (rule.kind === 'mistake' && why === SYNTAX_ERROR) return unsure('no-analysis')
  const mayBeAnything = shell === 'bash' && onStdout && channel === 'process'
  return mayBeAnything ? stored('no-analysis') : unsure('no-analysis')
}
