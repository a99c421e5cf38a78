// What a part of a command inherits from the parts around it.
import type { Wrapper } from './invocation.ts'
import type { Options } from './state.ts'
import type { Discard, Flow, Handling, Position } from './step.ts'
import { CALL_DESCRIPTORS } from './streams.ts'
import type { Descriptors } from './streams.ts'
import type { Span } from './tree.ts'

export type Scope = Readonly<{
  flow: Flow
  position: Position
  descriptors: Descriptors
  /** Shared by the steps of one shell process, and changed by `set`. */
  options: Options
  /** Whether `set -e` would end the script here, and that ending would decide the exit code. */
  errexitDecides: boolean
  /** Set inside `bash -c '…'`. */
  inner: { span: Span; wrappers: Wrapper[]; depth: number } | undefined
}>

const OUTERMOST: Position = {
  discard: undefined,
  handling: undefined,
  after: undefined,
  skips: false,
  aborts: false,
  beforeLastStage: false,
  negated: false,
  repeats: false,
  timed: false,
}

export function outermost(flow: Flow): Scope {
  // A PowerShell pipeline fails if any stage does.
  const options = { errexit: false, pipefail: flow.shell === 'pwsh' }
  return { flow, position: OUTERMOST, descriptors: CALL_DESCRIPTORS, options, errexitDecides: true, inner: undefined }
}

export function placed(scope: Scope, change: Partial<Position>): Scope {
  return { ...scope, position: { ...scope.position, ...change } }
}

/** A child process, whose `set` does not reach its parent. */
export function forked(scope: Scope): Scope {
  return { ...scope, options: { ...scope.options }, errexitDecides: !scope.position.discard }
}

export function discarding(
  scope: Scope,
  discard: Discard,
  handling: Handling | undefined = scope.position.handling,
): Scope {
  return { ...scope, position: { ...scope.position, discard, handling, negated: false }, errexitDecides: false }
}
