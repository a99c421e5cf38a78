// What a part of a command is for, judged by its own words: a fallback, the end of a retry, a count of passes.
import type { Handling } from './step.ts'
import { lastCommandOf } from './tree.ts'
import type { Loop, Node } from './tree.ts'

const RANGE = /^\{?(\d+)\.\.(\d+)\}?$/
/** A substitution that is only a program and its bounds counts from one to the other. */
const COUNTER = /^\$\(\w+ (?:(\d+) )?(\d+)\)$/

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

/** Whether it ends the loop that it is in. */
export function endsLoop(node: Node | undefined): boolean {
  const [name, code] = lastWordsOf(node)
  return name === 'break' || (name === 'exit' && code === '0')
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
  return kind === (condition?.type === 'pipeline' && condition.negated ? 'while' : 'until')
}
