// Says what a non-zero exit code means, if it is an answer. In any doubt it gives the reason instead.
import { splitLastLine } from '../outcome/markers.ts'
import type { Outcome } from '../outcome/outcome.ts'
import { SHELL_TOOLS } from '../outcome/tools.ts'
import type { Reason } from '../plugin/verdict.ts'
import { appliesTo } from '../shell/programs/answer.ts'
import { isProducer } from '../shell/output/sources.ts'
import { isVisible } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { exitedZero, findCandidates, printsOnSuccess } from './candidates.ts'
import type { Candidate, Inquiry } from './candidates.ts'
import { shellCollapsesCodes } from './deciders.ts'
import { doubtAbout } from './doubts.ts'
import { vetoIn } from './vetoes.ts'
import { couldImitate } from './marker.ts'
import { because } from './reasons.ts'
import type { AnswerRule, SandboxLimit } from './rule.ts'
import { limitsOn } from './sandbox-limits.ts'
import type { AnswerTable } from './table.ts'
import { analysisOf } from '../outcome/outcome.ts'

/** A step that could have produced the exit code, as its answer. */
export interface Answerer {
  step: Step
  rule: AnswerRule
  /** What the code means, with the step's flags. */
  meaning: string
  /** A wrapper may have run it several times, with other results. */
  oneRunOfMany: boolean
  /** Its own code, where PowerShell has turned that into the exit code 1. */
  ownCode: number | undefined
}

export interface Explanation {
  exitCode: number
  answerers: Answerer[]
  /** The command has several steps. */
  compound: boolean
  /** Steps of which we know only that they exited 0, so the annotation cannot say that there was no error. */
  unseen: Step[]
  sandboxLimits: SandboxLimit[]
}

export interface Explained {
  /** Absent if the exit is not surely an answer. */
  explanation?: Explanation
  reason: Reason
}

/** The inquiry into a result, or why there is none. */
function open(outcome: Outcome, table: AnswerTable): Inquiry | Reason {
  const { status, command, inherited } = outcome
  if (status.kind === 'none') return because('no-exit-code')
  if (status.kind !== 'exited') return because(status.kind)
  if (status.code === 0) return because('exit-zero')
  if (command === undefined || !SHELL_TOOLS.includes(outcome.tool)) return because('not-a-shell')

  const flow = analysisOf(outcome, table.catalogue)
  if (!flow.known) return because('unreadable', { text: flow.reason })
  // `trap 'exit 1' EXIT`, in this call or in an earlier one of a persistent shell
  const altered = flow.altered ?? inherited?.altered
  if (altered) return because('shell-altered', { text: altered })
  return { outcome, flow, exitCode: status.code, table }
}

/** `ls | xargs -n1 grep -q x` exits 123 if one file has no match, whatever the others have. */
function mayBeOneRunOfMany({ step, rules }: Candidate, { outcome }: Inquiry): boolean {
  const noRunSucceeded = printsOnSuccess(step, rules) && outcome.stdout.text === ''
  return step.invocation.wrappers.some(({ wraps }) => wraps.feeds) && !noRunSucceeded
}

function asAnswerer(candidate: Candidate, inquiry: Inquiry): Answerer | undefined {
  const { step, answer: rule, runs } = candidate
  if (!rule) return undefined
  const code = runs?.at(-1)?.code
  const wasChanged = shellCollapsesCodes(inquiry.flow) && code !== inquiry.exitCode
  return {
    step,
    rule,
    meaning: rule.reasonFor?.(step) ?? rule.reason,
    oneRunOfMany: mayBeOneRunOfMany(candidate, inquiry),
    ownCode: wasChanged ? code : undefined,
  }
}

/** The first reason to think that something besides the answer went wrong. */
function objectionTo(candidates: Candidate[], inquiry: Inquiry): Reason | undefined {
  for (const candidate of candidates) {
    const doubt = doubtAbout(candidate, inquiry)
    if (doubt) return doubt
  }
  const veto = vetoIn(candidates, inquiry)
  if (veto) return veto
  const { statusFromText, text } = inquiry.outcome
  return statusFromText && couldImitate(splitLastLine(text).last, candidates) ? because('imitated-marker') : undefined
}

/** `make 2>&1 | grep x`: a recipe can fail inside a make that exits 0, and the filter would drop its words. */
function workedUnseen(candidate: Candidate, flow: Flow): boolean {
  const { stdout, stderr } = candidate.step.streams
  return exitedZero(candidate) && isProducer(candidate.step, flow) && !(isVisible(stdout) && isVisible(stderr))
}

/** Tells a user whose rule has the right code that it was the command which did not fit. */
function whyNoAnswer(candidates: Candidate[], { table, flow, exitCode }: Inquiry): Reason {
  const recorded = candidates.flatMap(({ runs = [] }) => runs.map(run => run.code))
  for (const rule of table.extras) {
    const code = rule.codes.find(each => each === exitCode || recorded.includes(each))
    const fitsSomeStep = flow.steps.some(step => appliesTo(rule, step, flow))
    if (code && !fitsSomeStep) return because('command-differs', { code, line: rule.commands[0] })
  }
  return because('no-answer', { code: exitCode })
}

export function explainExit(outcome: Outcome, table: AnswerTable): Explained {
  const inquiry = open(outcome, table)
  if ('id' in inquiry) return { reason: inquiry }
  const { flow, exitCode } = inquiry

  const candidates = findCandidates(inquiry)
  const answerers = candidates.flatMap(candidate => asAnswerer(candidate, inquiry) ?? [])
  if (answerers.length === 0) return { reason: whyNoAnswer(candidates, inquiry) }
  if (answerers.some(({ step, rule }) => table.ignores(rule.id, step))) return { reason: because('ignored') }
  const objection = objectionTo(candidates, inquiry)
  if (objection) return { reason: objection }

  const steps = candidates.map(({ step }) => step)
  const explanation = {
    exitCode,
    answerers,
    compound: flow.steps.length > 1,
    unseen: candidates.filter(candidate => workedUnseen(candidate, flow)).map(({ step }) => step),
    sandboxLimits: limitsOn(steps, outcome, table.catalogue.sandboxLimits),
  }
  return { explanation, reason: because('answer', { code: exitCode, text: answerers[0]!.rule.source }) }
}
