// Users' regexes: compiled strictly, and run under a time budget.
import { withinBudget } from './budget.ts'

export const PATTERN_BUDGET_MS = 50

/** Throws an error whose message is the cause. */
export function compilePattern(source: string, flags: string): RegExp {
  const bad = [...flags].find(flag => !'imsu'.includes(flag))
  if (bad) throw new Error(`flag "${bad}" is not allowed (use any of i, m, s, u)`)
  try {
    return new RegExp(source, flags)
  } catch (error) {
    throw new Error(`invalid pattern: ${(error as Error).message}`, { cause: error })
  }
}

export type Attempt = RegExpExecArray | 'no match' | 'out of time'

/** Tries each pattern on each text until it matches. A runaway pattern costs the others nothing. */
export function tryPatterns(patterns: readonly RegExp[], texts: readonly string[]): Attempt[] {
  const attempts: Attempt[] = []
  const attempt = (pattern: RegExp): Attempt => {
    try {
      return texts.reduce<RegExpExecArray | null>((match, text) => match ?? pattern.exec(text), null) ?? 'no match'
    } catch {
      // The engine's backtracking stack overflowed.
      return 'out of time'
    }
  }
  // One budget covers them all, because starting one is costly. A pattern is blamed only if it had a whole budget.
  while (attempts.length < patterns.length) {
    const first = attempts.length
    const finished = withinBudget(() => {
      while (attempts.length < patterns.length) attempts.push(attempt(patterns[attempts.length]!))
      return attempts
    }, PATTERN_BUDGET_MS)
    if (!finished && attempts.length === first) attempts.push('out of time')
  }
  return attempts
}
