// What the steps after a step do with its result.
import { isProducer } from '../shell/output/sources.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { stepsAfter } from '../shell/step.ts'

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

/** The `none` of `x || echo none`. */
export function fallbackMessage(step: Step, flow: Flow): string | undefined {
  const guarded = guardedBy(step, flow)
  const fallback = nextSteps(step, flow).find(each => each.position.optional && !guarded.includes(each))
  return messageOf(fallback)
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

/** `x; echo built` */
export function claimsSuccess(step: Step, flow: Flow): boolean {
  const next = nextSteps(step, flow).find(each => !each.position.optional)
  return flow.catalogue.phrases.messages.success.test(messageOf(next) ?? '')
}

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
