// Which steps could have printed a line, as their own words?
import { isShellLabel, labelOf, SYSTEM_ERRORS } from '../shell/messages.ts'
import { isRunner } from '../shell/sources.ts'
import type { Step } from '../shell/step.ts'
import { bestMentioned } from './mentions.ts'
import type { Rule } from './rule.ts'
import type { Scene, Sighting } from './scene.ts'

export interface Speakers {
  steps: Step[]
  /** The line names them, so it is not text that a viewer displayed. */
  named: boolean
}

function isExpected(step: Step, { programs }: Rule): boolean {
  return (
    programs !== undefined &&
    (programs.includes(step.program) || step.wrappers.some(wrapper => programs.includes(wrapper.name)))
  )
}

/** A script complains under its own name, not its interpreter's. */
function answersTo(step: Step, label: string, { flow }: Scene): boolean {
  return (
    step.program === label ||
    step.wrappers.some(wrapper => wrapper.name === label) ||
    (isRunner(step, flow) && `/${step.args[0]?.value}`.endsWith(`/${label}`))
  )
}

/** The steps that a `bash: …` line is about. */
function shellSubjects(line: string, { flow, runners, viewers }: Scene): Step[] {
  const mentioned = bestMentioned(flow.steps, line, true)
  return mentioned.length === 0 && runners.length === 0 && viewers.length === 0 ? flow.steps : mentioned
}

/** Of the steps that may own a line which names none of their arguments, those that can be believed beside displayed text. */
function credible(
  candidates: Step[],
  labelled: boolean,
  { rule, line, first }: Sighting,
  { flow, complainers }: Scene,
): Step[] {
  // An error about a file would have named it, unless the step's files are not known.
  if (SYSTEM_ERRORS.some(error => line.includes(error)))
    return candidates.filter(
      step => step.args.some(word => !word.literal) || step.wrappers.some(wrapper => wrapper.feeds),
    )
  return candidates.filter(
    step => first || complainers.includes(step) || (labelled && rule.action === 'error' && !isRunner(step, flow)),
  )
}

/** The steps that the line names, or that it can only have come from. */
function ownersOf(sighting: Sighting, scene: Scene): Step[] {
  const { rule, line, first } = sighting
  const { flow, runners, viewers } = scene
  const label = labelOf(line) ?? ''
  if (isShellLabel(label)) return rule.only === 'named and known' ? [] : shellSubjects(line, scene)

  const labelled =
    label === ''
      ? []
      : flow.steps.filter(step => answersTo(step, flow.shell === 'pwsh' ? label.toLowerCase() : label, scene))
  if (labelled.length === 1 && viewers.length === 0) return labelled
  const mayOwn = ({ program, traits }: Step): boolean =>
    rule.programs?.includes(program) ??
    (first && rule.kind === 'mistake' && (traits.fails === 'unlabelled' || traits.strays?.test(line) === true))
  const candidates = labelled.length > 0 ? labelled : flow.steps.filter(step => mayOwn(step) && !isRunner(step, flow))
  if (candidates.length === 0) return candidates
  const mentioned = bestMentioned(candidates, line, false)
  if (mentioned.length > 0) return mentioned
  // Without a name in it, `fatal: …` may as well be a runner's.
  if (labelled.length === 0 && runners.length > 0) return []
  return viewers.length === 0 ? candidates : credible(candidates, labelled.length > 0, sighting, scene)
}

/** The likeliest sources of a line that names no step. Empty if it can only be displayed text. */
function suspectsFor({ rule, stream }: Sighting, { flow, runners, viewers, complainers }: Scene): Step[] | undefined {
  // Nothing displays stored text on stderr unless it is told to, so there any step may be speaking.
  const anyone = stream === 'stderr' && viewers.length === 0
  const expected = (anyone ? flow.steps : runners).filter(step => isExpected(step, rule))
  if (expected.length > 0) return expected
  // A wrapper such as ssh speaks for itself, whatever it runs.
  const wrapped = complainers.filter(step => step.wrappers.length > 0 && isExpected(step, rule))
  if (wrapped.length > 0) return wrapped
  if (rule.only) {
    const tasks = rule.only === 'programs or tasks' ? runners.filter(step => step.traits.role === 'tasks') : []
    return tasks.length > 0 ? tasks : undefined
  }
  // printf can make what its arguments do not spell out, such as invalid UTF-8.
  if (!anyone && rule.kind === 'warning' && runners.length + viewers.length === 0)
    return flow.steps.filter(step => step.traits.role === 'says')
  if (!anyone) return runners
  const writers = runners.concat(flow.steps.filter(step => step.stdout.to === 'stderr'))
  return writers.length > 0 ? writers : flow.steps
}

/** Whether an owner satisfies the rule's `only`. */
function qualifies(step: Step, rule: Rule): boolean {
  if (rule.only === 'named and known')
    return (
      step.traits.fails === 'labelled' && step.discard !== undefined && !step.traits.searches && !step.flags.has('-v')
    )
  return rule.only === undefined || rule.only === 'named' || isExpected(step, rule)
}

/** Undefined if the rule does not apply to this command. */
export function speakersOf(sighting: Sighting, scene: Scene): Speakers | undefined {
  const { rule } = sighting
  const owners = ownersOf(sighting, scene).filter(step => qualifies(step, rule))
  if (owners.length > 0) return { steps: owners, named: true }
  const steps = rule.only?.startsWith('named') ? undefined : suspectsFor(sighting, scene)
  return steps && { steps, named: false }
}
