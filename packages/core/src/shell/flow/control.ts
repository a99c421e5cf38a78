// What a part of a command is for, judged by its own words: a fallback, the end of a retry, a count of passes.
import type { Handling } from '../step.ts'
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

/** Whether a failure of the item starts the loop's next pass, as in `x || continue`. */
export function continuesOnFailure(item: Node): boolean {
  return item.type === 'chain' && item.operators.at(-1) === '||' && lastWordsOf(item.links.at(-1))[0] === 'continue'
}

/** `x && exit 1` asserts that x fails. */
export function failsOnSuccess(item: Node): boolean {
  if (item.type !== 'chain' || item.operators.join() !== '&&') return false
  const [command, consequence] = item.links
  const [name, code = '0'] = lastWordsOf(consequence)
  return command!.type === 'command' && name === 'exit' && /^[1-9]/.test(code)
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
