// A user's rules. One with a `command` is weighed like a built-in. Any other matches anywhere in the text.
import type { CommandPattern } from '../shell/programs/command-pattern.ts'
import { CALL_BUDGET_MS, tryPatterns } from '../text/patterns.ts'
import type { Budget } from '../text/patterns.ts'
import { plain } from '../text/text.ts'
import { isBuried } from './evidence/excerpt.ts'
import { ruleOnLine } from './evidence/line.ts'
import { otherText } from './evidence/match.ts'
import type { Match, Passage } from './evidence/match.ts'
import type { Dismiss, Located, Ruling } from './finding.ts'
import type { Inspected } from './inspected.ts'
import { reason } from './reasons.ts'
import type { FailureCatalogue, FailureRule, UserRule } from './rule.ts'
import { findingOf } from './finding.ts'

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

/** A rule without a command asks nothing of the table. */
const ANY_MATCH: Ruling = { row: { level: 'block' }, reason: reason('user-rule') }

function located(rule: UserRule, found: RegExpExecArray): Located {
  const { input: text, index: start } = found
  const evidence = { kind: 'line', excerpt: excerptOf(found), buried: isBuried(text, start) } as const
  return { ...findingOf({ from: 'user', rule, evidence }, ANY_MATCH), text, start }
}

/** A rule with a command, in the catalogue's terms. The user knows the program, so its own 0 is no argument. */
function asFailureRule({ id, action, message, pattern, command }: UserRule): FailureRule {
  return {
    id,
    action,
    message,
    kind: 'summary',
    source: 'rules',
    lines: [{ cues: [], pattern }],
    failsWithZero: true,
    only: 'programs, also viewers',
    when: { step: step => command!.matches(step.invocation) },
  }
}

/** A user's rules at work on one call, with one budget for all its texts. */
export class UserSearch {
  /** Rules that were dropped for the rest of the call. */
  readonly overran: UserRule[] = []
  readonly untried: UserRule[] = []
  private rules: UserRule[]
  private readonly forOtherCommands: UserRule[]
  private readonly budget: Budget = { leftMs: CALL_BUDGET_MS }
  private readonly inspected: Inspected
  private readonly catalogue: FailureCatalogue
  private readonly dismiss: Dismiss

  constructor(rules: UserRule[], inspected: Inspected, catalogue: FailureCatalogue, dismiss: Dismiss) {
    this.inspected = inspected
    this.catalogue = catalogue
    this.dismiss = dismiss
    this.rules = rules.filter(({ command }) => !command || this.runs(command))
    this.forOtherCommands = rules.filter(rule => !this.rules.includes(rule))
  }

  get hasRules(): boolean {
    return this.rules.length > 0
  }

  /** For the rules without a command. */
  findAnywhere(text: string): Located[] {
    const rules = this.rules.filter(rule => !rule.command)
    return this.matches(rules, text)
  }

  /** For the rules with a command. */
  findInStream(passage: Passage): Located[] {
    const rules = this.rules.filter(rule => rule.command)
    return this.matches(rules, passage.text).flatMap(finding => {
      const ruling = ruleOnLine(this.matchOf(finding, passage), this.inspected)
      if (!ruling || ruling.row.level === 'nothing') {
        this.dismiss(finding.rule.id, ruling?.reason ?? reason('other-step'))
        return []
      }
      const { row, reason: why, subject } = ruling
      return findingOf(finding, { row, reason: why, subject })
    })
  }

  private matchOf({ rule, evidence, text, start }: Located, passage: Passage): Match {
    const { outcome } = this.inspected
    const line = evidence.excerpt!
    const scanned = {
      text,
      stream: passage.stream,
      elsewhere: otherText(outcome, passage),
      command: outcome.command ?? '',
      catalogue: this.catalogue,
      // A user's pattern runs only under its budget, so its lines are not counted.
      countOf: () => Infinity,
    }
    const { pattern } = rule as UserRule
    return { rule: asFailureRule(rule as UserRule), pattern, line, passage: scanned, start, end: start + line.length }
  }

  /** Tells of each rule whose pattern is in the text, although no step is its command. */
  explainOtherCommands(text: string): void {
    for (const { rule } of this.matches(this.forOtherCommands, text)) this.dismiss(rule.id, reason('command-differs'))
  }

  private runs({ matches }: CommandPattern): boolean {
    const flow = this.inspected.analysis()
    return flow.known && flow.steps.some(step => matches(step.invocation))
  }

  private matches(rules: UserRule[], text: string): Located[] {
    if (rules.length === 0) return []
    // The text as it is comes second, for patterns that spell out colour codes or CRLF.
    const texts = [...new Set([plain(text).replaceAll('\r\n', '\n'), text])]
    const patterns = rules.map(rule => rule.pattern)
    const attempts = tryPatterns(patterns, texts, this.budget)
    return rules.flatMap((rule, index) => {
      const attempt = attempts[index]!
      if (typeof attempt !== 'string') return located(rule, attempt)
      if (attempt === 'no match') return []
      this[attempt === 'overran' ? 'overran' : 'untried'].push(rule)
      this.rules = this.rules.filter(other => other !== rule)
      return []
    })
  }
}
