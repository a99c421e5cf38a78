// Where the shell goes next: out of a loop, into its next pass, or out of the script.
import { lastCommandOf } from '../syntax/tree.ts'
import type { Branch, Loop, Node } from '../syntax/tree.ts'

const RANGE = /^\{?(\d+)\.\.(\d+)\}?$/
/** A substitution that is only a program and its bounds counts from one to the other. */
const COUNTER = /^\$\(\w+ (?:(\d+) )?(\d+)\)$/

const isNegated = (node: Node | undefined): boolean => node?.type === 'pipeline' && node.negated

function lastWordsOf(node: Node | undefined): string[] {
  const words = lastCommandOf(node)?.words ?? []
  return words.slice(0, 2).map(word => word.value.toLowerCase())
}

/** `|| exit 1` ends the shell with the failure, and `|| false` passes it on. Undefined if the fallback goes on. */
export function failureAfter(fallback: Node): 'exits' | 'fails' | undefined {
  const [name = '', code] = lastWordsOf(fallback.type === 'subshell' ? fallback.body : fallback)
  if (!/^(?:exit|throw|return|false)$/.test(name) || code === '0') return undefined
  return /^(?:exit|throw)$/.test(name) && fallback.type !== 'subshell' ? 'exits' : 'fails'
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

/** Whether a failure of the item starts the loop's next pass, as in `x || continue`. */
export function continuesOnFailure(item: Node): boolean {
  return item.type === 'chain' && item.operators.at(-1) === '||' && lastWordsOf(item.links.at(-1))[0] === 'continue'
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
