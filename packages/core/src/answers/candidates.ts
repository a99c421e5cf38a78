// Which steps may have run, and which of them could have produced the exit code?
import type { Outcome } from '../outcome/outcome.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { SIGPIPE_CODE } from '../steps/ending.ts'
import { judgeSteps, recordedAsFailed } from '../steps/judged.ts'
import type { JudgedStep, Ran, StepRun } from '../steps/judged.ts'
import { plain } from '../text/text.ts'
import { decidersOf, shellCollapsesCodes } from './deciders.ts'
import { answerWith, unsigned, wrapperCode } from '../shell/programs/answer.ts'
import type { AnswerRule } from './rule.ts'
import type { AnswerTable } from './table.ts'
import { readingOf } from '../steps/handling.ts'
import { tidies } from '../steps/purpose.ts'
import { isVisible } from '../shell/step.ts'

/** A command that did not exit 0, with all that we know of it. */
export interface Inquiry {
  outcome: Outcome
  flow: Flow
  /** The code in the exit marker. */
  exitCode: number
  table: AnswerTable
}

/** A step that may have run. */
export interface Candidate {
  step: Step
  /** The rules that apply to it, whatever it exited with. */
  rules: AnswerRule[]
  /** How it ended each time, if that is on record. */
  runs: StepRun[] | undefined
  /** `python -c "import x" 2>/dev/null || echo missing`: the command says what it found, and uses nothing of it. */
  isHandledProbe: boolean
  /** The rule by which it could have produced the exit code. */
  answer: AnswerRule | undefined
}

export const exitedZero = ({ runs }: Candidate): boolean => runs?.every(run => run.ending === 'ok') ?? false

/** The rule that explains the code. Behind xargs, what `diff` prints could be an answer beside an error. */
export function ruleForCode(step: Step, rules: AnswerRule[], code: number): AnswerRule | undefined {
  const isCollapsed = wrapperCode(step) !== undefined
  return answerWith(code, step, isCollapsed ? rules.filter(rule => rule.printsNothing) : rules)
}

/** `robocopy a b` in PowerShell exits 1 for 1 and for 8, and only its output can tell which it was. */
function ruleForCollapsedCode(rules: AnswerRule[], { outcome }: Inquiry): AnswerRule | undefined {
  return rules.find(rule => rule.proof?.test(plain(outcome.stdout.text)) ?? rule.codes.includes(1))
}

/** `last` is how the step last ended, if that is on record. */
function answerOf(
  step: Step,
  rules: AnswerRule[],
  last: StepRun | undefined,
  inquiry: Inquiry,
): AnswerRule | undefined {
  const { flow, exitCode } = inquiry
  const isCollapsed = shellCollapsesCodes(flow) && exitCode === 1
  if (!last) return isCollapsed ? ruleForCollapsedCode(rules, inquiry) : ruleForCode(step, rules, exitCode)
  // `rg x missing 2>$null` in PowerShell exits 1, and the record has rg's 2.
  if (isCollapsed) return ruleForCode(step, rules, last.code)
  // `set -o pipefail; seq 999999 | head -1`: head exits 0, and answers for seq's 141.
  const isItsCode = unsigned(last.code) === unsigned(exitCode) || exitCode === SIGPIPE_CODE
  return isItsCode ? ruleForCode(step, rules, exitCode) : undefined
}

/** A step that SIGPIPE stopped may have been about to fail, so its record tells nothing. */
function runsOf(ran: Ran): StepRun[] | undefined {
  if (ran.kind !== 'ran') return undefined
  const wasStopped = ran.runs.some(({ code, ending }) => ending === 'closed-pipe' && code === SIGPIPE_CODE)
  return wasStopped ? undefined : ran.runs
}

/** `grep x f` prints what it finds. */
export function printsOnSuccess(step: Step, rules: AnswerRule[]): boolean {
  if (step.streams.stdout.to !== 'stdout') return false
  return rules.some(rule => rule.printsOnSuccess && !hasFlag(step.invocation, rule.muteWith))
}

function isHandledProbe(judged: JudgedStep, flow: Flow): boolean {
  const { step } = judged
  if (!recordedAsFailed(judged) || !['probe', 'about-itself'].includes(judged.intent) || tidies(step, flow))
    return false
  // `cd app 2>/dev/null && ls || echo none; grep x f` would search another folder.
  if (step.invocation.program.output?.kind === 'progress') return false
  const { handling, isHandled } = readingOf(step, flow)
  const { stdout } = step.streams
  return (
    isHandled && (handling === 'reported' || handling === 'tested') && (isVisible(stdout) || stdout.to === 'nowhere')
  )
}

export function findCandidates(inquiry: Inquiry): Candidate[] {
  const { outcome, flow, table } = inquiry
  const judge = judgeSteps(flow, outcome)
  const deciders = decidersOf(flow, judge)
  const unsuccessful = new Set<Step | undefined>()
  const candidates: Candidate[] = []
  for (const step of flow.steps) {
    const { ran } = judge(step)
    // `grep x f && ./build` with no output: grep found nothing, so build did not run.
    const wasSkipped = ran.kind === 'skipped' || (ran.kind === 'unknown' && unsuccessful.has(step.position.after))
    if (wasSkipped) {
      unsuccessful.add(step)
      continue
    }
    const rules = table.rulesFor(step, flow)
    // `xargs -r grep x` succeeds in silence when it has nothing to run.
    const wouldHavePrinted = printsOnSuccess(step, rules) && wrapperCode(step) === undefined
    if (wouldHavePrinted && outcome.stdout.text === '') unsuccessful.add(step)
    const runs = runsOf(ran)
    const answer = deciders.has(step) ? answerOf(step, rules, runs?.at(-1), inquiry) : undefined
    candidates.push({ step, rules, runs, answer, isHandledProbe: isHandledProbe(judge(step), flow) })
  }
  return candidates
}
