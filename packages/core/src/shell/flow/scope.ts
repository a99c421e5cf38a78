// What a part of a command inherits from the parts around it.
import type { Surroundings } from '../programs/resolve.ts'
import type { Options } from './state.ts'
import type { Discard, Handler, Position } from '../step.ts'
import type { Flow } from '../flow.ts'
import { CALL_DESCRIPTORS, redirected } from './streams.ts'
import type { Descriptors } from './streams.ts'
import type { Language, Node, Redirect, Span, Word } from '../syntax/tree.ts'
import type { Variables } from './variables.ts'

export type Scope = Readonly<{
  flow: Flow
  position: Position
  descriptors: Descriptors
  process: ShellProcess
  /** Whether `set -e` would end the script here, and that ending would decide the exit code. */
  errexitDecides: boolean
  /** The most passes of the nearest loop, or NaN. Undefined outside a loop. */
  passes: number | undefined
  /** The bodies of the functions that it is in. */
  callers: readonly Node[]
}>

export type Visit = (node: Node, scope: Scope) => void

/** One shell process: the call's own, a subshell or a `bash -c`. Its steps share this, and change it. */
export interface ShellProcess extends Surroundings {
  /** The text that it runs. */
  source: string
  options: Options
  variables: Variables
  /** The bodies of the functions that it surely has, and the arguments of the one that it is in. */
  functions: ReadonlyMap<string, Node>
  parameters: Word[] | undefined
  /** What throws away the status that the process exits with. */
  discards: readonly Discard[]
  /** The `bash -c` that it is in, and how many of those there are. */
  span: Span | undefined
  depth: number
}

export const NO_FUNCTIONS: ReadonlyMap<string, Node> = new Map()

const OUTERMOST: Position = {
  discards: [],
  handler: undefined,
  after: undefined,
  skips: false,
  aborts: false,
  beforeLastStage: false,
  negated: false,
  repeats: false,
  tries: undefined,
  optional: false,
  assigned: false,
  timed: false,
}

/** A PowerShell pipeline fails if any stage does. */
export const optionsOf = (language: Language): Options => ({ errexit: false, pipefail: language === 'pwsh' })

export function outermost(flow: Flow, source: string): Scope {
  const process: ShellProcess = {
    source,
    language: flow.shell,
    wrappers: [],
    environment: [],
    options: optionsOf(flow.shell),
    variables: new Map(),
    functions: NO_FUNCTIONS,
    parameters: undefined,
    discards: [],
    span: undefined,
    depth: 0,
  }
  const descriptors = CALL_DESCRIPTORS
  return { flow, position: OUTERMOST, descriptors, process, errexitDecides: true, passes: undefined, callers: [] }
}

export function placed(scope: Scope, change: Partial<Position>): Scope {
  return { ...scope, position: { ...scope.position, ...change } }
}

export function redirecting(scope: Scope, redirects: readonly Redirect[]): Scope {
  if (redirects.length === 0) return scope
  scope.flow.isUnfinished ||= redirects.some(redirect => redirect.isOpen)
  return { ...scope, descriptors: redirected(scope.descriptors, redirects) }
}

/** A child process, whose options and variables do not reach its parent. */
export function forked(scope: Scope): Scope {
  const { discards } = scope.position
  const { options, variables } = scope.process
  const process = { ...scope.process, options: { ...options }, variables: new Map(variables), discards }
  return { ...scope, process, errexitDecides: discards.length === 0, passes: undefined }
}

export function discarding(
  scope: Scope,
  discard: Discard,
  handler: Handler | undefined = scope.position.handler,
): Scope {
  const discards = [discard, ...scope.position.discards]
  return { ...scope, position: { ...scope.position, discards, handler, negated: false }, errexitDecides: false }
}
