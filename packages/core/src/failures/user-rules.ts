// A user's rules. One with a `command` is weighed like a built-in. Any other matches anywhere in the text.
import type { CommandPattern } from '../shell/command-pattern.ts'
import type { StreamName } from '../shell/sources.ts'
import { CALL_BUDGET_MS, tryPatterns } from '../text/patterns.ts'
import type { Budget } from '../text/patterns.ts'
import { plain } from '../text/text.ts'
import type { Subject } from './context.ts'
import { isBuried } from './excerpt.ts'
import type { Located } from './finding.ts'
import type { Match } from './match.ts'
import { assess } from './pipeline.ts'
import type { Dismiss } from './pipeline.ts'
import type { Action, FailureRule } from './rule.ts'

export interface UserRule {
  id: string
  pattern: RegExp
  command: CommandPattern | undefined
  /** Tool names, or `*`. */
  tools: readonly string[]
  when: 'success' | 'error' | 'any'
  action: Action
  message: string
}

const LEAD_CHARS = 80
const MAX_EXCERPT_CHARS = 10_000

export const listsTool = (tools: readonly string[], tool: string): boolean =>
  tools.includes(tool) || tools.includes('*')

/** The lines that the match is on, starting near it. */
function excerptOf({ input, index, 0: matched }: RegExpExecArray): string {
  const lineStart = index === 0 ? 0 : input.lastIndexOf('\n', index - 1) + 1
  const lineEnd = input.indexOf('\n', index + Math.max(1, matched.length) - 1)
  const start = Math.max(lineStart, index - LEAD_CHARS)
  const end = Math.min(lineEnd < 0 ? input.length : lineEnd, start + MAX_EXCERPT_CHARS)
  return (start > lineStart ? '…' : '') + input.slice(start, end)
}

function findingOf(rule: UserRule, found: RegExpExecArray): Located {
  const { input: text, index: start } = found
  const reason = 'a configured rule matched'
  return {
    from: 'user',
    rule,
    action: rule.action,
    reason,
    excerpt: excerptOf(found),
    step: undefined,
    buried: isBuried(text, start),
    text,
    start,
  }
}

/** The user knows the program, so its own exit 0 is no argument against them. */
function asMatch(
  { id, action, message, pattern, command }: UserRule,
  { excerpt, text, start }: Located,
  stream: StreamName,
): Match {
  const when: FailureRule['when'] = { step: step => command!.matches(step.invocation) }
  const rule: FailureRule = {
    id,
    action,
    message,
    when,
    kind: 'summary',
    source: 'rules',
    lines: [],
    failsWithZero: true,
    only: 'programs, also viewers',
  }
  return {
    rule,
    pattern,
    line: excerpt,
    stream,
    text,
    start,
    end: start + excerpt.length,
    times: () => NaN,
    passes: () => [],
  }
}

/** A user's rules at work on one call, with one budget for all its texts. */
export class UserSearch {
  /** Rules that were dropped for the rest of the call. */
  readonly overran: UserRule[] = []
  readonly untried: UserRule[] = []
  private rules: UserRule[]
  private readonly budget: Budget = { leftMs: CALL_BUDGET_MS }
  private readonly subject: Subject
  private readonly dismiss: Dismiss

  constructor(rules: UserRule[], subject: Subject, dismiss: Dismiss) {
    this.subject = subject
    this.dismiss = dismiss
    this.rules = rules.filter(({ command }) => !command || this.runs(command))
  }

  get hasRules(): boolean {
    return this.rules.length > 0
  }

  /** For the rules without a command. */
  findAnywhere(text: string): Located[] {
    return this.matches(
      this.rules.filter(rule => !rule.command),
      text,
    )
  }

  /** For the rules with a command. */
  findInStream(text: string, stream: StreamName): Located[] {
    const findings = this.matches(
      this.rules.filter(rule => rule.command),
      text,
    )
    return findings.flatMap(finding => {
      const weight = assess(asMatch(finding.rule as UserRule, finding, stream), this.subject)
      if (weight?.level === 'none') this.dismiss(finding.rule.id, weight.reason)
      if (!weight || weight.level === 'none') return []
      return {
        ...finding,
        action: weight.level === 'live' ? finding.action : 'context',
        reason: weight.reason,
        step: weight.step,
      }
    })
  }

  private runs({ model, matches }: CommandPattern): boolean {
    if (!this.subject.outcome.command?.toLowerCase().includes(model.name.toLowerCase())) return false
    const flow = this.subject.analysis()
    return flow.known && flow.steps.some(step => matches(step.invocation))
  }

  private matches(rules: UserRule[], text: string): Located[] {
    if (rules.length === 0) return []
    // The text as it is comes second, for patterns that spell out colour codes or CRLF.
    const texts = [...new Set([plain(text).replaceAll('\r\n', '\n'), text])]
    const attempts = tryPatterns(
      rules.map(rule => rule.pattern),
      texts,
      this.budget,
    )
    return rules.flatMap((rule, index) => {
      const attempt = attempts[index]!
      if (typeof attempt !== 'string') return findingOf(rule, attempt)
      if (attempt === 'no match') return []
      this[attempt === 'overran' ? 'overran' : 'untried'].push(rule)
      this.rules = this.rules.filter(other => other !== rule)
      return []
    })
  }
}
