// What a part of a command inherits from the parts around it.
import type { Flow } from './flow.ts'
import type { Invocation } from './invocation.ts'
import type { Options } from './state.ts'
import type { Discard, Handling, Position } from './step.ts'
import { CALL_STREAMS } from './streams.ts'
import type { Streams } from './streams.ts'

export interface Scope extends Position {
  flow: Flow
  streams: Streams
  /** Shared by the steps of one shell process, and changed by `set`. */
  options: Options
  /** Whether `set -e` would end the script here, and that ending would decide the exit code. */
  errexitDecides: boolean
  /** The wrappers around an enclosing `bash -c`. */
  wrappers: Invocation['wrappers']
  depth: number
}

export function outermost(flow: Flow): Scope {
  return {
    // A PowerShell pipeline fails if any stage does.
    flow,
    streams: CALL_STREAMS,
    options: { errexit: false, pipefail: flow.shell === 'pwsh' },
    errexitDecides: true,
    wrappers: [],
    depth: 0,
    discard: undefined,
    handling: undefined,
    after: undefined,
    skips: false,
    aborts: false,
    outranked: false,
    negated: false,
    repeats: false,
    timed: false,
  }
}

export function copy({
  flow,
  streams,
  options,
  errexitDecides,
  wrappers,
  depth,
  discard,
  handling,
  after,
  skips,
  aborts,
  outranked,
  negated,
  repeats,
  timed,
}: Scope): Scope {
  return {
    flow,
    streams,
    options,
    errexitDecides,
    wrappers,
    depth,
    discard,
    handling,
    after,
    skips,
    aborts,
    outranked,
    negated,
    repeats,
    timed,
  }
}

/** A child process, whose `set` does not reach its parent. */
export function forked(scope: Scope): Scope {
  const child = copy(scope)
  child.options = { errexit: scope.options.errexit, pipefail: scope.options.pipefail }
  child.errexitDecides = !scope.discard
  return child
}

export function discarding(scope: Scope, discard: Discard, handling: Handling | undefined = scope.handling): Scope {
  const inner = copy(scope)
  inner.discard = discard
  inner.handling = handling
  inner.negated = inner.errexitDecides = false
  return inner
}
