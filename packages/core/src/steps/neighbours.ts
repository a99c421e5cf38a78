// What the steps after a step do with its result.
import { isProducer } from '../shell/output/sources.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'

/** How many steps further on a fallback or a claim is looked for. */
const REACH = 8
const LAST_STATUS = /\$\{?\?|\$LASTEXITCODE/i
const ALL_STATUSES = /PIPESTATUS/

export interface Messages {
  onSuccess: string
  onFailure: string
}

const kindOf = ({ invocation }: Step): string | undefined => invocation.program.output?.kind

/** What an `echo` prints. Undefined for any other step. */
function messageOf(step: Step | undefined): string | undefined {
  if (!step || kindOf(step) !== 'arguments') return undefined
  return step.invocation.args.map(word => word.value).join(' ')
}

/** The next few steps after this one's pipeline. */
function stepsAfter(step: Step, { steps }: Flow): Step[] {
  const isPartOfIt = (each: Step): boolean => each.streams.stdin.from === 'pipe' || each.span.start < step.span.end
  let next = step.index + 1
  while (next < steps.length && isPartOfIt(steps[next]!)) next++
  return steps.slice(next, next + REACH)
}

/** `x; echo $?`, or `x | tail; echo ${PIPESTATUS[0]}` */
export function statusIsShown(step: Step, flow: Flow): boolean {
  const text = stepsAfter(step, flow)[0]?.text ?? ''
  if (ALL_STATUSES.test(text)) return true
  return LAST_STATUS.test(text) && !step.position.discards.includes('pipe')
}

/** The steps that run only if this one succeeds, as `ls` in `cd d && ls`. */
export function guardedBy(step: Step, flow: Flow): Step[] {
  return stepsAfter(step, flow).filter(each => (each.position.after?.index ?? -1) >= step.index)
}

/** The `none` of `x || echo none`. */
export function fallbackMessage(step: Step, flow: Flow): string | undefined {
  const guarded = guardedBy(step, flow)
  const fallback = stepsAfter(step, flow).find(each => each.position.optional && !guarded.includes(each))
  return messageOf(fallback)
}

/** The two messages of `x && echo a || echo b`. */
export function bothMessages(step: Step, flow: Flow): Messages | undefined {
  const onSuccess = messageOf(guardedBy(step, flow)[0])
  const onFailure = fallbackMessage(step, flow)
  return onSuccess !== undefined && onFailure !== undefined ? { onSuccess, onFailure } : undefined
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
  return [...earlier, ...stepsAfter(step, flow)].some(
    each => kindOf(each) === 'facts' || (each.invocation.files.length > 0 && kindOf(each) === 'stored'),
  )
}

/** `x; echo built` */
export function claimsSuccess(step: Step, flow: Flow): boolean {
  const next = stepsAfter(step, flow).find(each => !each.position.optional)
  return flow.catalogue.phrases.messages.success.test(messageOf(next) ?? '')
}

/** `cd frontend && ls | head` */
export function guardsOnlyLooks(step: Step, flow: Flow): boolean {
  const guarded = guardedBy(step, flow)
  const looks = guarded.filter(each => kindOf(each) === 'facts' || kindOf(each) === 'stored')
  const changes = guarded.filter(each => isProducer(each, flow) || kindOf(each) === 'progress')
  return looks.length > 0 && changes.length === 0
}

/** `mv a b || echo skipped; rm -r drafts` */
export function isFollowedByRemoval(step: Step, flow: Flow): boolean {
  const removes = ({ invocation }: Step): boolean => flow.catalogue.phrases.removesFiles.test(invocation.command)
  return stepsAfter(step, flow).some(each => !each.position.optional && removes(each))
}
