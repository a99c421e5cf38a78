// Tests that pass often log errors on purpose. Did a step run tests that passed?
import { suggests } from '../../shell/flow.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { recordedAsFailed, recordedAsOk } from '../../steps/judged.ts'
import type { JudgedStep } from '../../steps/judged.ts'
import { runsTests } from '../../steps/purpose.ts'
import { linesOf } from '../../text/text.ts'
import type { StreamContext } from '../inspected.ts'
import type { SuccessLine } from '../rule.ts'
import type { Match, ScannedPassage } from './match.ts'

/** The last line by which one runner's tests passed. */
export interface PassingLine {
  success: SuccessLine
  /** Its offset. Infinity if it is in the other stream, whose order we do not know. */
  at: number
}

const END_CHARS = 500

const globalPatterns = new WeakMap<RegExp, RegExp>()
const passingLines = new WeakMap<ScannedPassage, PassingLine[]>()

/** The pattern's matches, as lines of the text, up to `limit` of them. */
export function linesMatching(pattern: RegExp, text: string, limit: number = Infinity): RegExpExecArray[] {
  if (!globalPatterns.has(pattern)) globalPatterns.set(pattern, new RegExp(pattern.source, `${pattern.flags}gm`))
  // Not `matchAll`, which copies the regex each time.
  const global = globalPatterns.get(pattern)!
  const found: RegExpExecArray[] = []
  global.lastIndex = 0
  for (let match = global.exec(text); match; match = global.exec(text)) {
    if (found.push(match) >= limit || match[0] === '') break
  }
  return found
}

function findPassingLines({ text, elsewhere, command, catalogue }: ScannedPassage): PassingLine[] {
  return catalogue.successes.flatMap(success => {
    const { passed } = success
    if (!passed) return []
    // `echo "3 passed"` does not count.
    const lastIn = (output: string): number | undefined =>
      linesMatching(passed, output).findLast(line => !command.includes(line[0]))?.index
    const at = lastIn(elsewhere) === undefined ? lastIn(text) : Infinity
    return at === undefined ? [] : [{ success, at }]
  })
}

/** The lines by which tests passed, after this match or in the other stream. */
export function passingLinesAfter({ passage, start }: Match): PassingLine[] {
  if (!passingLines.has(passage)) passingLines.set(passage, findPassingLines(passage))
  return passingLines.get(passage)!.filter(line => line.at > start)
}

/** `cat notes`, also where its output is not in this stream. */
const showsFile = ({ invocation }: Step): boolean =>
  invocation.files.length > 0 && invocation.program.output?.kind === 'stored'

/** Whether the passing line can be this step's. */
export function mayHavePrinted(step: Step, { success }: PassingLine, context: StreamContext): boolean {
  const { flow, producers, viewers } = context
  const isItsRunner = (each: Step): boolean => success.commands.includes(each.invocation.command)
  // `pytest`, `npm test`
  if (isItsRunner(step) || runsTests(step, flow)) return true
  // `./gen; pytest`
  if (flow.steps.some(isItsRunner)) return false
  // `make all`, `python test_a.py`
  if (step.invocation.program.output?.kind === 'tasks' || suggests(step, 'tests', flow)) return true
  // `python check.py | tail`, with nobody else to print it
  const isOnlyProducer = producers.length === 1 && producers[0] === step
  return isOnlyProducer && viewers.length === 0 && !flow.steps.some(showsFile)
}

/** `pytest -rP | tail` shows a test's own "1 failed", and then the verdict on the whole run. */
function wholeRunPassed(step: Step, match: Match, { producers }: StreamContext): boolean {
  if (step.position.repeats || producers.length !== 1) return false
  const isVerdict = ({ success, at }: PassingLine): boolean =>
    success.final === true && at < Infinity && success.commands.includes(step.invocation.command)
  return passingLinesAfter(match).some(isVerdict)
}

/** `./run-specs | tail` has the line in the title of a case that passed, or ends in "3 specs, 0 failed". */
function scriptSaysSo(step: Step, { line, passage, end }: Match, flow: Flow): boolean {
  if (!suggests(step, 'tests', flow)) return false
  const { casePassed, allPassed } = flow.catalogue.phrases.tests
  const lastLine = linesOf(passage.text.slice(Math.max(end, passage.text.length - END_CHARS))).at(-1) ?? ''
  return casePassed.test(line) || (allPassed.test(lastLine) && !passage.command.includes(lastLine))
}

/** Whether the step ran tests which passed, and so may have printed the line on purpose. */
export function passedItsTests(judged: JudgedStep, match: Match, context: StreamContext): boolean {
  const { step, statusLost } = judged
  const { rule } = match
  if (rule.kind === 'warning' || rule.failsWithZero || recordedAsFailed(judged)) return false
  const isRunner = step.invocation.program.output?.kind === 'tests'
  // `pytest` alone exits 0. A task such as `npm test` may swallow its runner's status.
  if (rule.kind === 'summary') return isRunner && (!statusLost || wholeRunPassed(step, match, context))
  if (isRunner && recordedAsOk(judged)) return true
  if (!statusLost && runsTests(step, context.flow)) return true
  if (scriptSaysSo(step, match, context.flow)) return true
  return passingLinesAfter(match).some(line => mayHavePrinted(step, line, context))
}
