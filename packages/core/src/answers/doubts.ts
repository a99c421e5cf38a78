// Could a step have failed without our seeing it? This file looks at the command, and at how each step ended.
import type { Reason } from '../plugin/verdict.ts'
import { keptOf } from '../shell/output/filters.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import { isDiscarded, isVisible, nameOf, readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { exitedZero, ruleForCode } from './candidates.ts'
import type { Candidate, Inquiry } from './candidates.ts'
import { shellCollapsesCodes } from './deciders.ts'
import { wrapperCode } from '../shell/programs/answer.ts'
import { doubtAboutUse, hidesErrors, isUsersProgram } from './proven.ts'
import { because } from './reasons.ts'
import { hasTimeLimit } from '../steps/ending.ts'

/** Whether we get to see the step's own code. */
function codeIsKnown({ step, runs }: Candidate, { flow }: Inquiry): boolean {
  if (wrapperCode(step) !== undefined) return false
  if (runs) return true
  if (shellCollapsesCodes(flow)) return false
  const { beforeLastStage, repeats } = step.position
  return !isDiscarded(step) && !beforeLastStage && !repeats
}

/** `sudo grep x f`, `xargs grep x`: the wrapper can fail with the code of the program's answer. */
const wrapperSharesCode = ({ invocation }: Step): boolean =>
  invocation.wrappers.some(({ wraps }) => wraps.collapsesTo || wraps.ownFailure !== 'distinct-code')

/** `grep x f 2>/dev/null` that exits 1: the code alone shows that there was no error, which would be 2. */
export function clearedByCode(candidate: Candidate, inquiry: Inquiry): boolean {
  const { step, rules, runs } = candidate
  if (exitedZero(candidate)) return true
  if (wrapperSharesCode(step) || rules.some(rule => rule.sharesCode?.(step))) return false
  // `which x`
  if (rules.some(rule => rule.errors === 'none')) return true
  if (!codeIsKnown(candidate, inquiry)) return false
  const answerCodes = rules.filter(rule => rule.errors === 'distinct').flatMap(rule => rule.codes)
  const codes = runs?.map(run => run.code) ?? [inquiry.exitCode]
  return codes.every(code => code === 0 || answerCodes.includes(code))
}

/** Its place in the command is a doubt, whatever it exited with. */
function doubtAboutPlace(candidate: Candidate, { flow }: Inquiry): Reason | undefined {
  const { invocation, position } = candidate.step
  const step = nameOf(candidate.step)
  // `grep() { …; }; grep x f`
  if (flow.shadowed.has(invocation.path)) return because('shadowed', { step })
  // `test -f a && ! grep x f`
  if (position.negated) return because('negated', { step })
  // `cat f & grep x f`
  if (position.discards.includes('background')) return because('background', { step })
  // `set -e; grep x f; ./deploy`
  if (candidate.answer && position.aborts) return because('ends-script', { step })
  // `v=$(grep x f) && test -f "$v"`
  const mayHaveAnswered = candidate.rules.length > 0 && !exitedZero(candidate)
  return position.assigned && mayHaveAnswered ? because('empty-assignment', { step }) : undefined
}

/** `./job | grep x`, where job is on record with a code that no rule explains. */
function doubtAboutRecord({ step, rules, runs }: Candidate): Reason | undefined {
  const failure = runs?.find(({ code, ending }) => ending !== 'ok' && !ruleForCode(step, rules, code))
  return failure && because('recorded-failure', { step: nameOf(step), code: failure.code })
}

/** Whether an empty variable would make the step read something else, or nothing. */
function dependsOnValues({ step, rules }: Candidate): boolean {
  const { output, errors } = step.invocation.program
  // `echo "$x"`
  if (output?.kind === 'arguments' && isVisible(step.streams.stdout)) return false
  // `test -z "$x"`
  if (rules.some(rule => rule.asksAboutValues?.(step))) return false
  return errors?.provenFlags !== undefined || rules.length > 0
}

/** A program can exit 0 after reading the wrong input, or none. */
function doubtAboutInput(candidate: Candidate, { flow, table }: Inquiry): Reason | undefined {
  const { invocation } = candidate.step
  const { errors, syntax } = invocation.program
  const step = nameOf(candidate.step)
  // `curl -sS url | grep x` exits 0 on a 500.
  if (errors?.exitsZeroUnless && !hasFlag(invocation, errors.exitsZeroUnless))
    return because('fails-with-zero', { step })
  // `ack | grep x` prints its usage into the pipe.
  const needsScript = syntax?.needsScriptUnless && !hasFlag(invocation, syntax.needsScriptUnless)
  if (needsScript && invocation.scripts.length === 0) return because('no-pattern', { step })
  // `grep -r x --include="*.{py,js}"`
  const misreading = table.catalogue.misreadings.find(({ applies }) => applies(candidate.step, flow))
  if (misreading) return because('misread-argument', { step, text: misreading.what })
  // `cat $LOG | grep x`. The user vouches for `mytool "$x"`, but not for `mytool $x`, which may lose its operand.
  const word = invocation.unknownWords.find(each => each.bare || !isUsersProgram(candidate))
  if (!word || !dependsOnValues(candidate)) return undefined
  return because('unknown-value', { step, word: word.value || 'a value' })
}

/** `git log 2>&1 | tail -3` that prints nothing: the filter passes lines on, so there was no complaint. */
function filterShowedNoComplaint(step: Step, { flow, outcome: { stdout } }: Inquiry): boolean {
  if (step.streams.stderr !== step.streams.stdout) return false
  const kept = keptOf(step, step.streams.stderr, flow)
  const keepsSome = kept === 'all' || (kept !== undefined && Object.values(kept)[0]! > 0)
  const isShown = readersOf(step).at(-1)?.streams.stdout.to === 'stdout'
  const isEmpty = !stdout.partial && stdout.text.trim() === ''
  return keepsSome && isShown && isEmpty
}

function complaintWouldShow(step: Step, inquiry: Inquiry): boolean {
  // `grep -s`
  if (hidesErrors(step.invocation, step.invocation.program)) return false
  const { stderr } = step.streams
  return stderr.to === 'pipe' ? filterShowedNoComplaint(step, inquiry) : isVisible(stderr)
}

/** `echo hi` cannot fail, but `echo hi >f` and `sudo echo hi` can. */
function cannotFail({ invocation, streams }: Step): boolean {
  const { program, wrappers } = invocation
  return program.errors?.shown === 'never-fails' && streams.stdout.to !== 'file' && wrappers.length === 0
}

/** Whether a complaint would have reached us. */
function doubtAboutErrors(candidate: Candidate, inquiry: Inquiry): Reason | undefined {
  const { streams } = candidate.step
  const step = nameOf(candidate.step)
  // `timeout 5 cat f | grep x`
  if (hasTimeLimit(candidate.step) && !codeIsKnown(candidate, inquiry)) return because('may-have-timed-out', { step })
  // `grep x 2>/dev/null <missing`
  if (streams.setupHidden) return because('hidden-setup', { step })
  if (cannotFail(candidate.step) || clearedByCode(candidate, inquiry)) return undefined
  // `cat f 2>/dev/null | grep x`
  return complaintWouldShow(candidate.step, inquiry) ? undefined : because('hidden-errors', { step })
}

/** `./run.sh 2>&1 | grep x`: a crash in the script goes into the filter, and the script still exits 0. */
function doubtAboutZero({ step }: Candidate, inquiry: Inquiry): Reason | undefined {
  const mayHideCrash = inquiry.table.catalogue.carriesOn(step) && !complaintWouldShow(step, inquiry)
  return mayHideCrash ? because('carries-on', { step: nameOf(step) }) : undefined
}

/** Why this step could have failed unseen, or undefined if it could not. */
export function doubtAbout(candidate: Candidate, inquiry: Inquiry): Reason | undefined {
  if (candidate.isHandledProbe) return doubtAboutPlace(candidate, inquiry)
  const doubt =
    doubtAboutPlace(candidate, inquiry) ?? doubtAboutRecord(candidate) ?? doubtAboutInput(candidate, inquiry)
  if (doubt) return doubt
  if (exitedZero(candidate)) return doubtAboutZero(candidate, inquiry)
  // `export A=1; ./job; grep x f`: whatever A does, the record shows that grep had no error.
  const exported = candidate.runs && clearedByCode(candidate, inquiry) ? [] : inquiry.flow.exported
  return doubtAboutUse(candidate, exported, inquiry.flow) ?? doubtAboutErrors(candidate, inquiry)
}
