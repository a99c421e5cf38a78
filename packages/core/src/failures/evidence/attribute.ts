// Which steps could have printed a line, as their own words?
import { programName } from '../../shell/programs/catalogue.ts'
import { headingOfRecord, reportedExit } from '../../shell/output/error-records.ts'
import { isShellLabel, labelOf } from '../../shell/output/labels.ts'
import { isProducer } from '../../shell/output/sources.ts'
import { EXPANDS, isDiscarded, redirectedFiles } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { StreamContext } from '../inspected.ts'
import { isFirstLine } from './match.ts'
import type { Match } from './match.ts'
import { bestMentioned } from './mentions.ts'
import type { FailureRule } from '../rule.ts'
import type { Flow } from '../../shell/flow.ts'

export interface Attribution {
  /** Empty if the line can only be displayed text. */
  steps: Step[]
  /** The line names them, so it is not text that a viewer displayed. Otherwise they are only the likeliest. */
  named: boolean
  /** Other steps that could have printed it too, since they may run any program: `./release.sh`, `make`. */
  bystanders: Step[]
}

/** Whether the step, or a wrapper around it, is one of the rule's programs. */
export function runsProgramOf({ invocation }: Step, { programs = [] }: FailureRule): boolean {
  const { name, command, wrappers } = invocation
  return [name, command, ...wrappers.map(wrapper => wrapper.name)].some(each => programs.includes(each))
}

function signsAs(step: Step, label: string, { flow }: StreamContext): boolean {
  const { name, wrappers, args } = step.invocation
  if (name === label || wrappers.some(wrapper => wrapper.name === label)) return true
  // `rm : Cannot find path`: Windows PowerShell 5.1 signs with the alias.
  if (step.invocation.path.toLowerCase() === label) return true
  // `perl tools/a.pl`: a script complains under its own name, not its interpreter's.
  return isProducer(step, flow) && `/${args[0]?.value}`.endsWith(`/${label}`)
}

/** The steps that a `bash: …` line is about. */
function subjectsOfShell(line: string, { flow, producers, viewers }: StreamContext): Step[] {
  // `while read u; do …; done < missing`: no step of the loop has run.
  const unopened = bestMentioned(flow.redirections, line, false)
  if (unopened.length > 0) return unopened
  const mentioned = bestMentioned(flow.steps, line, true)
  if (mentioned.length > 0) return mentioned
  // `{ …; } > "$dir/log"`: the shell names the file as it was expanded.
  const isAboutFile = flow.catalogue.phrases.fileErrors.some(error => line.includes(error))
  const expanding = flow.redirections.filter(step => redirectedFiles(step).some(file => EXPANDS.test(file)))
  if (isAboutFile && expanding.length > 0) return expanding
  return producers.length + viewers.length === 0 ? flow.steps : []
}

/** Of the steps that may own a line which names none of their arguments, those credible beside displayed text. */
function credible(steps: Step[], labelled: boolean, match: Match, { flow, stderrWriters }: StreamContext): Step[] {
  // `cat old.log; ls | xargs wc`: an error about a file would have named it, unless the step's files are not known.
  if (flow.catalogue.phrases.fileErrors.some(error => match.line.includes(error))) {
    return steps.filter(
      ({ invocation: { args, wrappers } }) =>
        args.some(word => !word.literal) || wrappers.some(({ wraps }) => wraps.feeds),
    )
  }
  if (isFirstLine(match)) return steps
  const signed = labelled && match.rule.action === 'error'
  return steps.filter(step => stderrWriters.includes(step) || (signed && !isProducer(step, flow)))
}

/** Whether a step that does no work of its own could have complained like this, without a label. */
function mayComplainSo(step: Step, match: Match, { stderrWriters }: StreamContext): boolean {
  const { name, program } = step.invocation
  const { rule, line } = match
  // If we do not know how a program complains, a line in its regular output is as likely to be its data.
  const mayBeComplaint = !rule.stderr || program.errors !== undefined || stderrWriters.includes(step)
  if (rule.programs) return rule.programs.includes(name) && mayBeComplaint
  if (rule.kind !== 'mistake' || !isFirstLine(match)) return false
  return program.errors?.shown === 'unlabelled' || program.errors?.unlabelled?.test(line) === true
}

/** The steps that the line names, or that it can only have come from. */
function namedSteps(match: Match, context: StreamContext): Step[] {
  const { rule, line } = match
  const { flow, producers, viewers } = context
  const exit = flow.shell === 'pwsh' ? reportedExit(match.passage.text, match.start) : undefined
  if (exit) return flow.steps.filter(step => signsAs(step, programName(exit.program, flow.catalogue), context))
  const heading = flow.shell === 'pwsh' ? headingOfRecord(match.passage.text, match.start) : undefined
  const label = labelOf(heading ?? line, flow.catalogue) ?? ''
  if (isShellLabel(label)) return rule.only === 'named and known' ? [] : subjectsOfShell(line, context)

  const name = flow.shell === 'pwsh' ? label.toLowerCase() : label
  const signers = label === '' ? [] : flow.steps.filter(step => signsAs(step, name, context))
  const labelled = signers.length > 0
  if (signers.length === 1 && viewers.length === 0) return signers
  const steps = labelled
    ? signers
    : flow.steps.filter(step => mayComplainSo(step, match, context) && !isProducer(step, flow))
  const mentioned = bestMentioned(steps, line, false)
  if (mentioned.length > 0) return mentioned
  // `git diff; ./tool`: without a name in it, `fatal: …` may as well be a producer's.
  if (!labelled && producers.length > 0) return []
  return viewers.length === 0 ? steps : credible(steps, labelled, match, context)
}

/** Whether a named step satisfies the rule's `only`. */
function qualifies(step: Step, rule: FailureRule): boolean {
  if (rule.only === undefined || rule.only === 'named') return true
  if (rule.only !== 'named and known') return runsProgramOf(step, rule)
  const { program, flags } = step.invocation
  return program.errors?.shown === 'labelled' && isDiscarded(step) && !program.searches && !flags.has('-v')
}

/** The likeliest sources of a line that names no step. Undefined if the rule's `only` rules them all out. */
function likeliestSteps(match: Match, context: StreamContext): Step[] | undefined {
  const { rule } = match
  const { flow, producers, viewers, stdoutWriters, stderrWriters } = context
  // Nothing displays stored text on stderr unless it is told to, so there any step may be speaking.
  const anyStep = match.passage.stream === 'stderr' && viewers.length === 0
  // `git log x 2>/dev/null` has printed nothing there.
  const heard = flow.steps.filter(step => stderrWriters.includes(step) || stdoutWriters.includes(step))
  const own = (anyStep ? heard : producers).filter(step => runsProgramOf(step, rule))
  if (own.length > 0) return own
  // `conda run ls`: a wrapper speaks for itself, whatever it runs.
  const wrapped = stderrWriters.filter(step => step.invocation.wrappers.length > 0 && runsProgramOf(step, rule))
  if (wrapped.length > 0) return wrapped
  if (rule.only) {
    const tasks = producers.filter(step => step.invocation.program.output?.kind === 'tasks')
    return rule.only === 'programs or tasks' && tasks.length > 0 ? tasks : undefined
  }
  // `x 2>/dev/null` on Windows: the shell complains for x, wherever x's own stderr goes.
  if (anyStep && rule.when?.step) return flow.steps
  if (anyStep) {
    const writers = producers.concat(flow.steps.filter(step => step.streams.stdout.to === 'stderr'))
    return [writers, heard].find(steps => steps.length > 0) ?? flow.steps
  }
  if (rule.kind !== 'warning' || producers.length + viewers.length > 0) return producers
  // printf can make what its arguments do not spell out, such as invalid UTF-8.
  return flow.steps.filter(step => step.invocation.program.output?.kind === 'arguments')
}

/** For a rule about a program's regular output: the steps of that program whose output is in the stream. */
function writingSteps({ rule }: Match, { stdoutWriters, stderrWriters }: StreamContext): Step[] | undefined {
  const writers = [...new Set([...stdoutWriters, ...stderrWriters])]
  const steps = writers.filter(step => !rule.programs || runsProgramOf(step, rule))
  return steps.length > 0 ? steps : undefined
}

/** A script, a function, a task runner or an interpreter. */
export function runsScripts({ invocation }: Step, { catalogue }: Flow): boolean {
  const { name, origin, program } = invocation
  if (origin === 'project' || program.output?.kind === 'tasks') return true
  return program.syntax?.codeFlags !== undefined || catalogue.programs.get(name)?.wraps?.script !== undefined
}

/** A program that we know nothing of may run any other, too. */
export function mayRunAnything(step: Step, { passage: { catalogue } }: Match, { flow }: StreamContext): boolean {
  const { name, program } = step.invocation
  return program.output?.kind !== 'tests' && (runsScripts(step, flow) || !catalogue.toolNames.has(name))
}

function bystandersOf(steps: Step[], match: Match, context: StreamContext): Step[] {
  // `cp: cannot stat 'a.txt'` repeats a word of the step.
  if (steps.length === 0 || bestMentioned(steps, match.line, true).length > 0) return []
  // `a.pl: error` is signed by the step's own script, and `bash: line 1:` by the call's own shell.
  const { catalogue } = match.passage
  const label = labelOf(match.line, catalogue) ?? ''
  const isSignedByScript = !catalogue.toolNames.has(label) && steps.some(step => signsAs(step, label, context))
  if (isSignedByScript || isShellLabel(label)) return []
  const suspects = new Set(steps)
  return context.producers.filter(step => !suspects.has(step) && mayRunAnything(step, match, context))
}

/** Undefined if the rule does not apply to this command. */
export function attribute(match: Match, context: StreamContext): Attribution | undefined {
  const { rule } = match
  function canHavePrinted(step: Step): boolean {
    const { ran, statusLost } = context.judge(step)
    if (ran.kind === 'skipped' || (rule.when?.statusLost && !statusLost)) return false
    return rule.when?.step?.(step, context.flow) ?? true
  }
  const ownOutput = rule.only === 'programs, also viewers'
  const mentioned = ownOutput ? [] : namedSteps(match, context)
  const named = mentioned.filter(step => qualifies(step, rule) && canHavePrinted(step))
  if (named.length > 0) return { steps: named, named: true, bystanders: bystandersOf(named, match, context) }
  if (rule.only?.startsWith('named')) return undefined
  const guessed = (ownOutput ? writingSteps(match, context) : likeliestSteps(match, context))?.filter(canHavePrinted)
  const isPicky = rule.when?.step ?? rule.when?.statusLost
  if (!guessed || (isPicky && guessed.length === 0)) return undefined
  return { steps: guessed, named: false, bystanders: ownOutput ? [] : bystandersOf(guessed, match, context) }
}
