// A function's steps are read at each call, so that they inherit what the command means by that call.
import { partsOf } from '../syntax/tree.ts'
import type { Command, Node, Word } from '../syntax/tree.ts'
import type { Scope, Visit } from './scope.ts'

const MAX_NESTED_CALLS = 4
/** After this many steps, a call is one step of a program that we do not know. */
const MAX_STEPS = 500
const PARAMETER = /^\$\{?([1-9@])\}?$/
const MOVES_PARAMETERS = /\bshift\b|\bset\s{1,8}(?:--|[^-+\s])/g

const isShift = (node: Node): boolean => node.type === 'command' && node.words[0]?.value === 'shift'

/** A `shift` in a loop or a branch leaves us unsure what `$1` is. */
function canFollowParameters(body: Node, source: string): boolean {
  const text = body.span ? source.slice(body.span.start, body.span.end) : source
  const statements = partsOf(body).flatMap(part => (part.type === 'list' ? part.items : [part]))
  return (text.match(MOVES_PARAMETERS)?.length ?? 0) === statements.filter(isShift).length
}

/** In a function, `"$@"` and `$1` are the words of its call. */
export function withArguments(words: Word[], { process: { parameters } }: Scope): Word[] {
  if (!parameters) return words
  return words.flatMap(word => {
    const name = word.literal ? undefined : PARAMETER.exec(word.value)?.[1]
    if (name === '@') return parameters
    const given = name ? parameters[Number(name) - 1] : undefined
    const isSplit = word.bare && /\s/.test(given?.value ?? '')
    return given && !isSplit ? given : word
  })
}

/** Returns false if the words call no function that we can read. */
export function visitCall(command: Command, [name, ...given]: Word[], scope: Scope, visit: Visit): boolean {
  const { flow, process, callers } = scope
  const body = process.functions.get(name!.value)
  if (!body || callers.includes(body) || callers.length >= MAX_NESTED_CALLS || flow.steps.length > MAX_STEPS)
    return false
  // Each call has a copy, since a step is known by its command.
  const copy = structuredClone(body)
  flow.scripts.set(command, copy)
  flow.calls.set(command, body)
  const outer = process.parameters
  // A word that may split, or vanish, moves the later ones.
  const areSure = canFollowParameters(body, process.source) && !given.some(word => word.bare)
  process.parameters = areSure ? given.map(word => ({ ...word, substitutions: undefined })) : undefined
  visit(copy, { ...scope, callers: [...callers, body], passes: undefined })
  process.parameters = outer
  return true
}
