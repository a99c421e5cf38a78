// A user's rule matches anywhere in the text, whatever the command.
import { PATTERN_BUDGET_MS, tryPatterns } from '../text/patterns.ts'
import { plain } from '../text/text.ts'
import type { Located } from './finding.ts'
import type { Action } from './rule.ts'

export interface UserRule {
  id: string
  pattern: RegExp
  /** Tool names, or `*`. */
  tools: readonly string[]
  when: 'success' | 'error' | 'any'
  action: Action
  message: string
}

/** The budget is wall-clock time, so one overrun may be the machine's fault. */
const MAX_OVERRUNS = 3
const LEAD_CHARS = 80
const MAX_EXCERPT_CHARS = 10_000

export const listsTool = (tools: readonly string[], tool: string): boolean =>
  tools.includes(tool) || tools.includes('*')

/** The lines that the match is on, starting near it. */
function excerptOf({ input, index, 0: matched }: RegExpExecArray): string {
  const lineStart = index === 0 ? 0 : input.lastIndexOf('\n', index - 1) + 1
  const lineEnd = input.indexOf('\n', index + Math.max(1, matched.length) - 1)
  const start = Math.max(lineStart, index - LEAD_CHARS)
  return (
    (start > lineStart ? '…' : '') +
    input.slice(start, Math.min(lineEnd < 0 ? input.length : lineEnd, start + MAX_EXCERPT_CHARS))
  )
}

export class UserRules {
  readonly #rules: readonly UserRule[]
  readonly #overruns = new Map<UserRule, number>()
  #untold: string[] = []

  constructor(rules: readonly UserRule[]) {
    this.#rules = rules.filter(rule => rule.action !== 'off')
  }

  applicable(tool: string, failed: boolean): UserRule[] {
    return this.#rules.filter(
      rule => listsTool(rule.tools, tool) && (rule.when === 'any' || failed === (rule.when === 'error')),
    )
  }

  find(rules: readonly UserRule[], text: string): Located[] {
    const active = rules.filter(rule => (this.#overruns.get(rule) ?? 0) < MAX_OVERRUNS)
    if (active.length === 0) return []
    // The text as it is comes second, for patterns that spell out colour codes or CRLF.
    const attempts = tryPatterns(
      active.map(rule => rule.pattern),
      [...new Set([plain(text).replaceAll('\r\n', '\n'), text])],
    )
    return active.flatMap((rule, index) => {
      const match = attempts[index]!
      if (match === 'out of time') {
        if (!this.#overruns.has(rule)) this.#untold.push(rule.id)
        this.#overruns.set(rule, (this.#overruns.get(rule) ?? 0) + 1)
      }
      if (typeof match === 'string') return []
      return [
        {
          from: 'user' as const,
          rule,
          action: rule.action,
          excerpt: excerptOf(match),
          reason: 'a configured rule matched',
          text: match.input,
          start: match.index,
        },
      ]
    })
  }

  /** The rules that ran out of time and have not been named yet, with the limits to quote. */
  takeOverruns(): Overruns | undefined {
    if (this.#untold.length === 0) return undefined
    return { ids: this.#untold.splice(0), budgetMs: PATTERN_BUDGET_MS, maxOverruns: MAX_OVERRUNS }
  }
}

export interface Overruns {
  ids: string[]
  budgetMs: number
  maxOverruns: number
}
