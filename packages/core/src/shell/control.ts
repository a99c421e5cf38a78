// What a part of a command is for, judged by its own words: a fallback, the end of a retry, a count of passes.
import type { Handling } from './step.ts'
import { lastCommandOf } from './tree.ts'
import type { Branch, Loop, Node } from './tree.ts'

const RANGE = /^\{?(\d+)\.\.(\d+)\}?$/
/** A substitution that is only a program and its bounds counts from one to the other. */
const COUNTER = /^\$\(\w+ (?:(\d+) )?(\d+)\)$/
/** A test of whether a variable is 0. It captures the variable's name. */
const IS_ZERO = /(\?|\w+)"? (?:-eq|==?) "?0\b/

const isNegated = (node: Node | undefined): boolean => node?.type === 'pipeline' && node.negated

function lastWordsOf(node: Node | undefined): string[] {
  const words = lastCommandOf(node)?.words ?? []
  return words.slice(0, 2).map(word => word.value.toLowerCase())
}

/** What a fallback does with a failure. `exits` ends the shell with it, and `fails` passes it on. */
export function purposeOf(fallback: Node): Handling | 'exits' | 'fails' {
  const [name = '', code] = lastWordsOf(fallback.type === 'subshell' ? fallback.body : fallback)
  const leaves = /^(?:exit|throw)$/.test(name) && fallback.type !== 'subshell'
  if (/^(?:exit|throw|return|false)$/.test(name) && code !== '0') return leaves ? 'exits' : 'fails'
  if (/^(?:true|:|exit|return|break|continue)$/.test(name)) return 'ignored'
  return /^(?:echo|printf|write-\w+)$/.test(name) ? 'reported' : 'replaced'
}

/** Whether it ends the loop that it is in, as a success. */
export function endsLoop(node: Node | undefined): boolean {
  const [name, code = '0'] = lastWordsOf(node)
  return name === 'break' || ((name === 'exit' || name === 'return') && code === '0')
}

/** Whether the loop around an `if` ends when the command in this condition succeeds. */
export function conditionEndsLoop({ conditions, bodies }: Branch, index: number): boolean {
  return endsLoop(bodies[isNegated(conditions[index]) ? conditions.length : index])
}

/** For `[ $v -eq 0 ] && break`, or the same as an `if`: the name `v`. */
function zeroThatEndsLoop(node: Node | undefined, source: string): string | undefined {
  let parts: (Node | undefined)[] = []
  if (node?.type === 'chain' && node.operators[0] === '&&') parts = node.links
  if (node?.type === 'branch') parts = [node.conditions[0], node.bodies[0]]
  const [test, then] = parts
  const span = lastCommandOf(test)?.span
  return span && endsLoop(then) ? IS_ZERO.exec(source.slice(span.start, span.end))?.[1] : undefined
}

/** Whether the items after this one end the loop only if it succeeded: `x || continue; break`, or a test of `$?`. */
export function laterItemEndsLoop(items: Node[], index: number, source: string): boolean {
  const [item, next, afterNext] = items.slice(index, index + 3)
  const fallback = item?.type === 'chain' && item.operators.at(-1) === '||' ? item.links.at(-1) : undefined
  if (lastWordsOf(fallback)[0] === 'continue') return endsLoop(items.at(-1))
  const saved = next?.type === 'command' && next.assignments.find(({ value }) => value.value === '$?')
  return saved ? zeroThatEndsLoop(afterNext, source) === saved.name : zeroThatEndsLoop(next, source) === '?'
}

function countOf(word: string): number {
  const [, from = 1, to] = RANGE.exec(word) ?? COUNTER.exec(word) ?? []
  if (to !== undefined) return Number(to) - Number(from) + 1
  return /[$*?{]/.test(word) ? NaN : 1
}

/** The most passes that a loop makes, or NaN. */
export function passesOf({ kind, words }: Loop): number {
  return kind === 'for' ? words.reduce((total, word) => total + countOf(word.value), 0) : NaN
}

/** Whether the loop goes on until its condition succeeds. */
export function waitsForSuccess({ kind, condition }: Loop): boolean {
  return kind === (isNegated(condition) ? 'while' : 'until')
}
