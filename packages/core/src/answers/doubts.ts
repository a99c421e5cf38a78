// Could any step have failed without our seeing it? This file looks at the command and any recorded statuses.
import { keptOf } from '../shell/filters.ts'
import { hasFlag } from '../shell/flags.ts'
import { asksAboutItself, isDiscarded, isVisible, nameOf, readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { oneLine } from '../text/text.ts'
import { isCollapsed, ruleForCode } from './candidates.ts'
import type { Candidate, Exit } from './candidates.ts'
import { hidesErrors, whyArgumentsAreUnproven, whySettingsAreUnproven, whyWrappersAreUnproven } from './proven.ts'

export type Question = (candidate: Candidate, exit: Exit) => string | undefined

const MAX_WORD_CHARS = 40

export const recordedAsZero = ({ codes }: Candidate): boolean => codes?.every(code => code === 0) ?? false

const isUsers = ({ rules }: Candidate): boolean => rules.some(rule => rule.fromUser)

/** Whether we get to see the step's own code. */
function codeIsKnown({ step, codes }: Candidate, { flow }: Exit): boolean {
  if (isCollapsed(step, flow)) return false
  return codes !== undefined || !(isDiscarded(step) || step.position.beforeLastStage || step.position.repeats)
}

/** Whether the exit code alone shows that the step had no error. */
export function clearedByCode(candidate: Candidate, exit: Exit): boolean {
  const { step, rules, codes } = candidate
  if (recordedAsZero(candidate)) return true
  if (step.invocation.wrappers.some(({ wraps }) => wraps.collapsesTo || wraps.ownFailure !== 'distinct-code'))
    return false
  if (rules.some(rule => rule.errors === 'none')) return true
  const isAnswer = (code: number): boolean =>
    code === 0 || rules.some(rule => rule.errors === 'distinct' && rule.codes.includes(code))
  return codeIsKnown(candidate, exit) && (codes ?? [exit.code]).every(isAnswer)
}

/** Doubts that no status can settle. */
const whyPlaceIsUnsafe: Question = ({ step, rules, answer, codes }, { flow, code }) => {
  const { invocation, position } = step
  const name = nameOf(step)
  if (flow.shadowed.has(invocation.path)) return `${name} is a function or an alias here`
  if (position.negated) return `the ! may have turned ${name}'s success into the ${code}`
  if (position.discards.includes('background')) return `${name} runs in the background`
  if (answer && position.aborts) return `${name} may have ended the script early`
  const mayHaveAnswered = rules.length > 0 && (codes?.some(Boolean) ?? true)
  return position.assigned && mayHaveAnswered ? `${name} may have left an assignment without its value` : undefined
}

/** A program can exit 0 after reading the wrong input, or none. */
const whyInputIsUnsure: Question = candidate => {
  const { step, rules } = candidate
  const { invocation, streams } = step
  const { errors, output, syntax } = invocation.program
  const name = nameOf(step)
  if (errors?.exitsZeroUnless && !hasFlag(invocation, errors.exitsZeroUnless))
    return `${name} can fail and still exit 0`
  // Without a pattern, some searches print their usage on stdout, where a pipe hides it.
  const needsScript = syntax?.needsScriptUnless && !hasFlag(invocation, syntax.needsScriptUnless)
  if (needsScript && invocation.scripts.length === 0) return `${name} was given no pattern`

  const onlyShows = output?.kind === 'arguments' && isVisible(streams.stdout)
  const knownProgram = errors?.provenFlags !== undefined || rules.length > 0
  if (onlyShows || !knownProgram || rules.some(rule => rule.asksAboutValues?.(step))) return undefined
  const word = invocation.unknownWords.find(each => each.bare || !isUsers(candidate))
  return (
    word && `${name} is given ${oneLine(word.value, MAX_WORD_CHARS) || 'a value'}, which may be empty or hold a flag`
  )
}

const whyRecordForbids: Question = ({ step, rules, codes }, exit) => {
  const failure = codes?.find(code => code !== 0 && !ruleForCode(step, rules, code, exit))
  return failure === undefined ? undefined : `${nameOf(step)} exited ${failure}`
}

/** The end of input is `while read`'s answer. */
const readsLoopInput = ({ invocation, position }: Step): boolean =>
  invocation.name === 'read' && position.discards[0] === 'condition'

/** Whether the step is used only in ways that are known to complain when they fail. */
const whyUnproven: Question = (candidate, { flow, code, outcome }) => {
  const { step, rules } = candidate
  const { invocation } = step
  const name = nameOf(step)
  if (isUsers(candidate))
    return invocation.wrappers.some(({ wraps }) => !wraps.foreign) ? whyWrappersAreUnproven(step) : undefined
  // A program that is there can tell its version.
  const trivial = readsLoopInput(step) || (asksAboutItself(step) && invocation.flags.has('--version'))
  const { errors } = invocation.program
  const complains = errors?.provenFlags !== undefined && (errors.shown !== undefined || rules.length > 0)
  if (invocation.origin !== 'system' || !(complains || trivial)) {
    if (isDiscarded(step)) return `${name} can fail without a word, and its status was discarded`
    return `the ${code} may be ${name}'s, which is not a known answer`
  }
  // With statuses at hand, the user has chosen to trust the environment, as they must after `source`.
  const settings =
    errors?.shown === 'by-shell' ? [] : invocation.environment.concat(outcome.statuses ? [] : flow.exported)
  const checked = trivial || (invocation.args.length === 1 && invocation.flags.has('--help'))
  return (
    whyWrappersAreUnproven(step) ??
    (checked ? undefined : whyArgumentsAreUnproven(step)) ??
    whySettingsAreUnproven(settings, step, flow)
  )
}

/** Its stderr is visible, or goes through filters that pass lines on, and out of which nothing came. */
function stderrWouldShow(step: Step, { flow, outcome: { stdout } }: Exit): boolean {
  const { stderr } = step.streams
  if (stderr.to !== 'pipe') return isVisible(stderr)
  const kept = keptOf(step, stderr, flow)
  const keepsSome = kept === 'all' || (kept !== undefined && Object.values(kept)[0]! > 0)
  const isShown = stderr === step.streams.stdout && readersOf(step).at(-1)?.streams.stdout.to === 'stdout'
  return keepsSome && isShown && !stdout.partial && stdout.text.trim() === ''
}

/** Whether a complaint would have reached us. */
const whyErrorsCouldHide: Question = (candidate, exit) => {
  const { step, answer } = candidate
  const { invocation, streams } = step
  const name = nameOf(step)
  const interrupts = invocation.wrappers.some(({ wraps }) => wraps.interrupts)
  if (interrupts && !codeIsKnown(candidate, exit)) return `${name} may have timed out unseen`
  if (streams.setupHidden) return `a redirection or expansion for ${name} could have failed with its error hidden`
  // Writing to a file can always fail.
  const cannotFail = invocation.program.errors?.shown === 'never-fails' && streams.stdout.to !== 'file'
  if ((cannotFail && invocation.wrappers.length === 0) || clearedByCode(candidate, exit)) return undefined
  if (stderrWouldShow(step, exit) && !hidesErrors(invocation, invocation.program)) return undefined
  if (isDiscarded(step)) return `${name}'s errors are hidden, so it may have failed`
  return `${name}'s errors are hidden, so the ${exit.code} may be ${name}'s${answer ? ' error' : ''}`
}

/** Why this step could have failed unseen, or undefined if it could not. */
export const whyFailureCouldHide: Question = (candidate, exit) => {
  const doubt =
    whyPlaceIsUnsafe(candidate, exit) ?? whyRecordForbids(candidate, exit) ?? whyInputIsUnsure(candidate, exit)
  if (doubt || recordedAsZero(candidate)) return doubt
  return whyUnproven(candidate, exit) ?? whyErrorsCouldHide(candidate, exit)
}
