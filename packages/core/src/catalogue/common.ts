// What the families share: the parts that entries and rules of one sort have in common.
import type { FailureRule } from '../failures/rule.ts'
import type { Errors, Program, Use } from '../shell/programs/program.ts'
import { isDiscarded } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { LineShape } from '../text/scanner.ts'
import { escapeRegExp } from '../text/text.ts'
import type { Neighbours } from '../shell/programs/answer.ts'

type Sort = Pick<FailureRule, 'action' | 'kind' | 'message' | 'stderr' | 'task'>

export const TESTS_FAILED: Sort = { action: 'error', kind: 'summary', task: 'tests', message: 'Tests failed.' }
export const NO_TESTS: Sort = { action: 'context', kind: 'warning', task: 'tests', message: 'No test ran.' }
export const BUILD_FAILED: Sort = { action: 'error', kind: 'summary', task: 'builds', message: 'The build failed.' }
export const CHECK_FAILED: Sort = { action: 'error', kind: 'summary', task: 'checks', message: 'A check found errors.' }
export const TASK_FAILED: Sort = { action: 'error', kind: 'summary', message: 'A task failed.' }
export const INSTALL_FAILED: Sort = { action: 'error', kind: 'summary', stderr: true, message: 'An install failed.' }
export const CRASHED: Sort = { action: 'error', kind: 'crash', stderr: true, message: 'A program printed a crash.' }
export const NOTHING_RAN: Omit<Sort, 'message'> = { action: 'context', kind: 'warning' }

/** A list, written with spaces between its words. */
export const words = (text: string): string[] => text.trim().split(/\s+/)

/** A program that finds another in the project or a registry, and runs it. */
export const LAUNCHER: Pick<Program, 'syntax' | 'wraps'> = {
  syntax: { valueFlags: words('-p --package --with --from --python --project --directory --extra --group -n --name') },
  wraps: { start: { operands: 0 }, ownFailure: 'visible', foreign: true },
}

/** A program that signs each complaint with its name, with any of these flags. */
export const labelled = (flags = ''): Errors => ({ shown: 'labelled', provenFlags: flags ? words(flags) : [] })

/** A program that complains in free text, with any of these flags. */
export const unlabelled = (flags = ''): Errors => ({ ...labelled(flags), shown: 'unlabelled' })

/** Regex source that matches any of the phrases. */
export const anyOf = (phrases: readonly string[]): string => `(?:${phrases.map(escapeRegExp).join('|')})`

/** A line that holds one of the phrases, anywhere. */
export const phrases = (cues: readonly string[]): LineShape => ({ cues, pattern: new RegExp(anyOf(cues)) })

export const hasOperand = ({ invocation: { operands } }: Step): boolean => operands.length > 0 && !operands.includes('')

/** The shell makes several words of `{a,b}` and of a glob. `HEAD^{tree}` and `@{1}` stay one. */
const SEVERAL_WORDS = /[*?]|\{[^{}]*,/

/** For a program that takes one operand too many as a "no", without a word. */
export const hasAtMost =
  (count: number): ((step: Step) => boolean) =>
  ({ invocation: { operands } }) =>
    operands.length <= count && !operands.some(operand => SEVERAL_WORDS.test(operand))

/** Whether the step is given one of these operands, such as a task's name. */
export const isGiven =
  (operand: RegExp): ((step: Step) => boolean) =>
  step =>
    step.invocation.operands.some(each => operand.test(each))

/** The number that the last of these flags was given. NaN if it is no plain number. */
export function countOf({ values }: Use, flags: string[], fallback: number): number {
  const count = flags.flatMap(flag => values[flag] ?? []).at(-1)
  if (count === undefined) return fallback
  return /^\d+$/.test(count) ? Number(count) : NaN
}

/** Its scripts are typed out in the command, and none matches `unsafe`. */
export function scriptsAvoid(unsafe: RegExp): (use: Use) => boolean {
  return ({ args, scripts }) =>
    scripts.length > 0 &&
    scripts.every(script => !unsafe.test(script) && args.every(word => word.literal || !word.value.includes(script)))
}

/**
 * With `pipefail`, a writer whose reader has had enough makes the pipeline exit 141. That is an answer only if it
 * skips nothing.
 */
export function closesPipe(step: Step, { steps }: Neighbours): boolean {
  const writer = steps.find(({ streams: { stdout } }) => stdout.to === 'pipe' && stdout.readers.includes(step))
  return writer !== undefined && !isDiscarded(writer) && !step.position.skips
}

/** Whether the step's first operand is one of these. */
export const hasVerb =
  (...verbs: string[]): ((step: Step) => boolean) =>
  step =>
    verbs.includes(step.invocation.operands[0] ?? '')

/** A line that starts with one of the phrases. */
export const startsWith = (cues: readonly string[]): LineShape => ({ cues, pattern: new RegExp(`^${anyOf(cues)}`) })
