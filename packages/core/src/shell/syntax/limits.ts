export const MAX_COMMAND_BYTES: number = 64 * 1024
export const MAX_DEPTH = 64
export const MAX_STEPS = 2000

/** Ends an analysis. The message completes "cannot tell, because …". */
export class CannotTell extends Error {}

export const SYNTAX_ERROR = 'the command has a syntax error'

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new CannotTell(`the command is nested more than ${MAX_DEPTH} deep`)
}

export function checkSteps(count: number): void {
  if (count > MAX_STEPS) throw new CannotTell(`the command has more than ${MAX_STEPS} steps`)
}

/**
 * Refuses an oversized command before the parser spends time on it, and returns how many
 * substitutions it may open. Quotes are ignored, so the counts are estimates.
 */
export function checkSize(command: string): number {
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) throw new CannotTell('the command is over 64 KB')
  if (
    command.length <= MAX_STEPS &&
    command.split('(', MAX_DEPTH + 1).length + command.split('{', MAX_DEPTH + 1).length <= MAX_DEPTH
  )
    return 0
  let depth = 0
  let operators = 0
  let substitutions = 0
  for (let at = 0; at < command.length; at++) {
    const char = command[at]
    if (char === '(' || char === '{') {
      // Twice the limit: `$((` and `${` open brackets without nesting a step.
      checkDepth(++depth / 2)
      if (at > 0 && '$<>'.includes(command[at - 1]!)) substitutions++
    } else if (char === ')' || char === '}') depth = Math.max(0, depth - 1)
    else if (char === '|' || char === '&' || (char === '<' && command[at - 1] === '<')) checkSteps(++operators / 2)
  }
  return substitutions
}
