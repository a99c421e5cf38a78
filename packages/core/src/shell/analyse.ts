import { withinBudget } from '../text/budget.ts'
import type { Catalogue } from './programs/catalogue.ts'
import { traceFlow } from './flow/trace.ts'
import type { Shell } from './syntax/tree.ts'
import { CannotTell, checkSize, MAX_DEPTH } from './syntax/limits.ts'
import type { Flow } from './flow.ts'

/** "Cannot tell" is an ordinary answer. */
export type Analysis = Flow | { known: false; reason: string }

const PARSE_BUDGET_MS = 100

/** `inherited` are the functions and aliases that the shell has already. */
export function analyse(command: string, shell: Shell, catalogue: Catalogue, inherited?: Iterable<string>): Analysis {
  const run = (): Analysis => traceFlow(command, shell, catalogue, inherited)
  try {
    // Quoted brackets can hide deep nesting from the size check, and the parser is slow on it.
    if (checkSize(command) <= MAX_DEPTH) return run()
    return withinBudget(run, PARSE_BUDGET_MS) ?? { known: false, reason: 'the command takes too long to parse' }
  } catch (error) {
    if (error instanceof CannotTell) return { known: false, reason: error.message }
    if (error instanceof RangeError) return { known: false, reason: 'the command is nested too deep' }
    throw error
  }
}
