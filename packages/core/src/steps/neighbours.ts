// What the steps after a step do with its result.
import { copiesOf, isProducer } from '../shell/output/sources.ts'
import type { Sink, Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { isVisible, readersOf, stepsAfter } from '../shell/step.ts'

/** How many steps further on a fallback or a claim is looked for. */
const REACH = 8

const kindOf = ({ invocation }: Step): string | undefined => invocation.program.output?.kind

/** What an `echo` prints. Undefined for any other step. */
export function messageOf(step: Step | undefined): string | undefined {
  if (!step || kindOf(step) !== 'arguments') return undefined
  return step.invocation.args.map(word => word.value).join(' ')
}

const nextSteps = (step: Step, { steps }: Flow): Step[] => stepsAfter(step, steps).slice(0, REACH)

/** The steps that run only if this one succeeds, as `ls` in `cd d && ls`. */
export function guardedBy(step: Step, flow: Flow): Step[] {
  return nextSteps(step, flow).filter(each => (each.position.after?.index ?? -1) >= step.index)
}

/** The `y` of `x || y`. */
export function fallbackOf(step: Step, flow: Flow): Step | undefined {
  const guarded = guardedBy(step, flow)
  return nextSteps(step, flow).find(each => each.position.optional && !guarded.includes(each))
}

/** `npm start & sleep 2; kill $!` */
export function isStoppedLater({ position, index }: Step, { steps, catalogue }: Flow): boolean {
  if (!position.discards.includes('background')) return false
  return steps.some(each => each.index > index && catalogue.phrases.stopsProcesses.test(each.invocation.name))
}

/** `ls README.md docs`, `ls *.log`, `ls a; ls b`, with no work before it whose result it would check. */
export function listsOptionalFiles(step: Step, flow: Flow): boolean {
  const lists = ({ invocation }: Step): boolean => flow.catalogue.phrases.listsFiles.test(invocation.name)
  if (!lists(step)) return false
  const earlier = flow.steps.slice(Math.max(0, step.index - REACH), step.index)
  if (earlier.some(each => isProducer(each, flow))) return false
  const { operands } = step.invocation
  if (operands.length > 1 || operands.some(operand => operand.includes('*'))) return true
  return [...earlier, ...nextSteps(step, flow)].some(
    each => kindOf(each) === 'facts' || (each.invocation.files.length > 0 && kindOf(each) === 'stored'),
  )
}

/**
 * What the command goes on to say, whether or not the step worked. `success`: `x; echo built`. `closing`: its last
 * words, whatever they are. `end`: `x; echo done`.
 */
export type Claim = 'success' | 'closing' | 'end'

export function claimAfter(step: Step, flow: Flow): Claim | undefined {
  const { heading, end, success } = flow.catalogue.phrases.messages
  const skipped = step.position.discards[0] === 'pipe' ? [] : guardedBy(step, flow)
  const isSure = (each: Step): boolean => !skipped.includes(each) && !each.position.optional
  const isInSameLoop = step.position.repeats && !step.position.handler
  const next = nextSteps(step, flow).find(each => isSure(each) || (isInSameLoop && !skipped.includes(each)))
  const message = messageOf(next)
  if (message === undefined || heading.test(message) || !isVisible(next!.streams.stdout)) return undefined
  if (end.test(message)) return 'end'
  if (success.test(message)) return 'success'
  return next === flow.steps.at(-1) ? 'closing' : undefined
}

/** Where the step's output ends up, after any filters. */
export const lastSinkOf = (step: Step): Sink => (readersOf(step).at(-1) ?? step).streams.stdout

/** `x > out.csv`, `x | sort | tee out.csv` */
export const isOutputKept = (step: Step): boolean =>
  lastSinkOf(step).to === 'file' || readersOf(step).some(reader => copiesOf(reader).length > 0)

/** `cd frontend && ls | head` */
export function guardsOnlyLooks(step: Step, flow: Flow): boolean {
  if (isProducer(step, flow)) return false
  const guarded = guardedBy(step, flow)
  const looks = guarded.filter(each => kindOf(each) === 'facts' || kindOf(each) === 'stored')
  const changes = guarded.filter(each => isProducer(each, flow) || kindOf(each) === 'progress')
  return looks.length > 0 && changes.length === 0
}

/** `mv a b || echo skipped; rm -r drafts` */
export function isFollowedByRemoval(step: Step, flow: Flow): boolean {
  const removes = ({ invocation }: Step): boolean => flow.catalogue.phrases.removesFiles.test(invocation.command)
  return nextSteps(step, flow).some(each => !each.position.optional && removes(each))
}
