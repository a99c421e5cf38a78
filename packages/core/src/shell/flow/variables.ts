// What is known of the shell's variables. Each call is a new shell, so one that the command did not set may be empty.
import type { Word } from '../syntax/tree.ts'

/** `plain`: not empty, and holding no flag. `set`: the command gave it some value. */
export type Variables = Map<string, 'plain' | 'set'>

/** Set in every shell. */
const ALWAYS_SET =
  /^(?:HOME|PWD|PATH|USER|UID|SHELL|RANDOM|OSTYPE|BASH_VERSION|[?$#!]|\$(?:home|pwd|null|true|false|_|psitem|lastexitcode|\?|env:(?:path|userprofile|temp|appdata|localappdata)))$/
const FLAG = /(?:^|\s)-/

/** Whether we know all the word's variables: that they are plain, or at least that they are set. */
export function knowsVariables({ variables = [] }: Word, known: Variables, need: 'plain' | 'set'): boolean {
  return variables.every(name => ALWAYS_SET.test(name) || known.get(name) === 'plain' || known.get(name) === need)
}

/** `substitutionsPrint` says that each of the value's substitutions surely printed something. */
export function assign(known: Variables, name: string, value: Word, substitutionsPrint: boolean): void {
  const plain = value.value !== '' && substitutionsPrint && knowsVariables(value, known, 'plain')
  if (plain && (value.substitutions || !FLAG.test(value.value))) known.set(name, 'plain')
  else if (knowsVariables(value, known, 'set')) known.set(name, 'set')
  else known.delete(name)
}

/** Runs `visit` for a part of the command that may be skipped, and then forgets what it changed. */
export function tentatively(known: Variables, visit: () => void): void {
  const before = new Map(known)
  visit()
  for (const [name, state] of known) {
    if (!before.has(name)) known.delete(name)
    else if (before.get(name) !== state) known.set(name, 'set')
  }
}
