// What does the command do about a step's failure? The shell's syntax says where the status goes, and this reads it.
import type { Flow } from '../shell/flow.ts'
import { useOfStatus } from '../shell/status-use.ts'
import type { Step } from '../shell/step.ts'
import { lastCommandOf } from '../shell/syntax/tree.ts'
import type { Node } from '../shell/syntax/tree.ts'
import { fallbackOf, guardedBy, messageOf } from './neighbours.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import type { StatusUse } from '../shell/status-use.ts'

export type Handling =
  /** `x || true` */
  | 'ignored'
  /** `x || echo failed` */
  | 'reported'
  /** `x || y` */
  | 'replaced'
  /** `if x; then …`, `x; [ $? -eq 0 ] && …` */
  | 'tested'
  /** `! x`, `x && exit 1`, `x; test $? -ne 0` */
  | 'asserted'

/** A step, and what the command around it provides for. */
export interface Reading {
  step: Step
  flow: Flow
  handling: Handling | undefined
  /** In `x || y` the fallback gets x's status. In `x | tail || y` it gets tail's. */
  isHandled: boolean
  /** `x; echo $?` */
  isShown: boolean
  /** `x 2>/dev/null`, `grep -s` */
  isMuted: boolean
  /** The words of `x && echo yes || echo no`, or of `x || echo no`. */
  onSuccess: string | undefined
  onFailure: string | undefined
}

const DOES_NOTHING = /^(?:true|:|exit|return|break|continue)$/
const PRINTS = /^(?:echo|printf|write-\w+)$/

function handlingBy(fallback: Node): Handling {
  const command = lastCommandOf(fallback.type === 'subshell' ? fallback.body : fallback)
  const name = command?.words[0]?.value.toLowerCase() ?? ''
  // `x || rc=$?` does nothing by itself, and `grep -q x f || echo x >>f` does work.
  const onlySaves = name === '' && command?.assignments.some(({ value }) => value.value === '$?')
  const writesFile = command?.redirects.some(({ action }) => action === 'write')
  if (onlySaves || DOES_NOTHING.test(name)) return 'ignored'
  return PRINTS.test(name) && !writesFile ? 'reported' : 'replaced'
}

function handlerGetsStatus({ position: { discards, handler } }: Step): boolean {
  if (!handler || handler.is === 'negation') return !discards.includes('pipe')
  const first = discards.find(discard => discard !== 'substitution')
  return first === 'condition' || first === 'fallback' || first === 'negation'
}

/** `x && exit 1` */
function failsOnSuccess(step: Step, flow: Flow): boolean {
  const next = step.position.skips ? guardedBy(step, flow)[0]?.invocation : undefined
  return next?.name === 'exit' && /^[1-9]/.test(next.operands[0] ?? '')
}

/** `test $? -ne 0` is there only to fail, where `[ $? -ne 0 ] && …` has something to do. */
const standsAlone = (test: Step, flow: Flow): boolean =>
  !test.position.discards.includes('condition') && guardedBy(test, flow).length === 0

function handlingOf(step: Step, use: StatusUse | undefined, flow: Flow): Handling | undefined {
  const { handler } = step.position
  if (use?.is === 'tested') return use.holdsOn === 'failure' && standsAlone(use.test, flow) ? 'asserted' : 'tested'
  if (!handler) return failsOnSuccess(step, flow) ? 'asserted' : undefined
  if (handler.is === 'fallback') return handlingBy(handler.node)
  return handler.is === 'negation' ? 'asserted' : 'tested'
}

export function readingOf(step: Step, flow: Flow): Reading {
  const { invocation, streams } = step
  const { searches, errors } = invocation.program
  const isMuted = streams.stderr.to === 'nowhere' || (searches === true && hasFlag(invocation, errors?.hiddenBy))
  const use = useOfStatus(step, flow)
  const handling = handlingOf(step, use, flow)
  const isHandled = handling !== undefined && (use !== undefined || handlerGetsStatus(step))
  const isReported = handling === 'reported' && isHandled
  const onSuccess = isReported ? messageOf(guardedBy(step, flow)[0]) : undefined
  const onFailure = isReported ? messageOf(fallbackOf(step, flow)) : undefined
  return { step, flow, handling, isHandled, isShown: use?.is === 'shown', isMuted, onSuccess, onFailure }
}
