// Step 3: was the line expected? An alarming line often shows no failure, or one that the command provides for.
import { hasFlag } from '../shell/flags.ts'
import { asksAboutItself, losesStatus, tracesCommands } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import type { Attribution } from './attribute.ts'
import type { StreamContext } from './context.ts'
import { NEARBY_CHARS } from './excerpt.ts'
import type { Match } from './match.ts'
import type { FailureRule } from './rule.ts'

/** A failure that the command did not provide for. */
export interface Blame {
  /** The likeliest step to have failed. */
  step: Step
  /** No other program can be to blame. */
  alone: boolean
  /** The command may have expected it after all. */
  tolerated: boolean
}

type Expectation = 'expected' | 'tolerated' | 'unexpected'

export const DISPLAYED = 'it is text that the command only displays'
export const LOGGED = 'tests that passed logged it'

/** The line is an `echo`'s argument, a here-document's line, a quoted message or a trace from `set -x`. */
function repeatsCommand({ line, stream }: Match, { steps }: Flow): boolean {
  if (line.startsWith('+') && tracesCommands(steps)) return true
  if (stream !== 'stdout') return false
  const text = line.trim()
  return steps.some(({ invocation: { program, args }, streams: { stdin, stdout } }) => {
    const { output } = program
    if (stdin.from === 'text' && output?.verbatim) return stdin.word.value.includes(text)
    if (output?.kind === 'arguments') return stdout.to !== 'file' && args.some(word => word.value.includes(text))
    return output?.quotesMessage?.test(text)
  })
}

function isBrokenPipe({ rule: { kind }, text, start, end }: Match, { steps, catalogue }: Flow): boolean {
  if (kind === 'summary' || kind === 'warning' || !steps.some(step => step.streams.stdout.to === 'pipe')) return false
  const nearby = text.slice(Math.max(0, start - 100), kind === 'crash' ? end + NEARBY_CHARS : end)
  return catalogue.phrases.brokenPipe.test(nearby)
}

/** Whether the step ran tests which passed, and so may have logged the line on purpose. */
function passedItsTests(step: Step, { rule, testsPassed }: Match, alone: boolean): boolean {
  if (rule.kind === 'warning') return false
  const kind = step.invocation.program.output?.kind
  if (kind === 'tests' && !losesStatus(step)) return true
  const mayRunTests = kind === 'tests' || kind === 'tasks' || alone
  return rule.kind !== 'summary' && mayRunTests && testsPassed()
}

/** It only finds out whether something is there, or removes what may not be. */
function isProbe({ invocation }: Step, { catalogue }: Flow): boolean {
  const { output, searches, mayHaveNothingToDo } = invocation.program
  if (mayHaveNothingToDo) return true
  if (output?.kind === 'facts' || output?.kind === 'stored') return !searches
  const loadsModule = (code: string): boolean => code.length < 200 && catalogue.phrases.loadsModule.test(code)
  return hasFlag(invocation, ['-c', '-e', '-r']) && invocation.operands.some(loadsModule)
}

/** The next step prints its status, as in `x; echo $?`. */
function statusIsShown(step: Step, { steps }: Flow): boolean {
  const next = steps[steps.indexOf(step) + 1]
  return next?.invocation.args.some(word => word.value.includes('$?')) ?? false
}

/** One of a list of steps that look around, where a complaint is a likely answer. */
function looksAround(step: Step, flow: Flow): boolean {
  const { output, mayHaveNothingToDo } = step.invocation.program
  if (step.position.discard !== 'sequence') return false
  return output?.kind === 'facts' || mayHaveNothingToDo === true || statusIsShown(step, flow)
}

function expectationOf(step: Step, { kind }: FailureRule, flow: Flow): Expectation {
  const { handling } = step.position
  if (kind === 'warning') return 'unexpected'
  if (!handling)
    return (kind === 'complaint' && looksAround(step, flow)) || asksAboutItself(step) ? 'tolerated' : 'unexpected'
  if (kind === 'summary') return handling === 'replaced' || handling === 'tested' ? 'tolerated' : 'unexpected'
  if (handling === 'replaced' || asksAboutItself(step)) return 'expected'
  // A fallback after a search expects "no match", not an error.
  if (kind === 'mistake' || step.invocation.program.searches) return 'unexpected'
  if (isProbe(step, flow)) return 'expected'
  if (kind === 'crash') return handling === 'tested' ? 'tolerated' : 'unexpected'
  return handling === 'ignored' ? 'tolerated' : 'expected'
}

/** The blame for the line, or why there is none. */
export function expect(
  match: Match,
  { steps, basis }: Attribution,
  { flow, producers }: StreamContext,
): Blame | string {
  if (steps.length === 0) return DISPLAYED
  if (repeatsCommand(match, flow)) return 'it repeats text from the command'
  if (isBrokenPipe(match, flow)) return 'a reader such as head closed the pipe early'
  const onlyProducer = basis === 'guess' && producers.length === 1 ? producers[0] : undefined
  const untested = steps.filter(step => !passedItsTests(step, match, step === onlyProducer))
  if (untested.length === 0) return LOGGED

  // A step whose status was kept has succeeded, so look at the others first.
  const likely = untested.some(losesStatus) ? untested.filter(losesStatus) : untested
  const expectations = likely.map(step => expectationOf(step, match.rule, flow))
  const blamed = likely.filter((_, index) => expectations[index] !== 'expected')
  const step = blamed.find(each => each.position.discard === 'pipe') ?? blamed[0]
  if (!step) return 'it is from a probe with a handled fallback'
  return {
    step,
    alone: blamed.every(other => other.invocation.command === step.invocation.command),
    tolerated: expectations.some(each => each !== 'unexpected'),
  }
}
