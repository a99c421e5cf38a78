// Takes a text through the steps match, attribute, expect and weigh, and keeps each rule's weightiest line.
import type { Outcome } from '../outcome/outcome.ts'
import type { StreamName } from '../shell/sources.ts'
import { attribute } from './attribute.ts'
import { contextsOf } from './context.ts'
import type { Contexts } from './context.ts'
import { excerptOf, withSummary } from './excerpt.ts'
import { expect } from './expect.ts'
import type { Located } from './finding.ts'
import { matchCatalogue } from './match.ts'
import type { Match, Matcher, Passage } from './match.ts'
import type { Action, FailureRule } from './rule.ts'
import { dismissed, weigh, weighWithoutCommand } from './weigh.ts'
import type { Weight } from './weigh.ts'

/** The built-in rules, as they are configured. */
export interface Builtins {
  matcher: Matcher
  actions: ReadonlyMap<string, Action>
}

/** Undefined if the rule does not apply to the command, so that a later rule may take the line. */
function assess(match: Match, outcome: Outcome, contexts: Contexts): Weight | undefined {
  if (typeof contexts === 'string') return weighWithoutCommand(match, outcome, contexts)
  const context = contexts[match.stream]
  const attribution = attribute(match, context)
  if (!attribution) return undefined
  const blame = expect(match, attribution, context)
  if (typeof blame === 'string') return dismissed(blame)
  return weigh(match, attribution, blame, context)
}

/** Whether the program went over the same document again after this line. */
function isStale({ rule: { passEnd }, text, end }: Match): boolean {
  if (!passEnd) return false
  const [first, ...later] = [...text.slice(end).matchAll(new RegExp(passEnd, 'gm'))].map(found => found[1])
  return first !== undefined && later.includes(first)
}

/** The built-in rules at work on one outcome. */
export class Pipeline {
  /** Why matching lines were passed over, by rule id. */
  dismissals: Map<string, string> | undefined
  private analysed: Contexts | undefined
  private readonly builtins: Builtins
  private readonly outcome: Outcome

  constructor(builtins: Builtins, outcome: Outcome) {
    this.builtins = builtins
    this.outcome = outcome
  }

  /** False if all that can be in the stream is displayed text. */
  mayBeLive(stream: StreamName): boolean {
    const contexts = this.contexts()
    if (typeof contexts === 'string') return true
    return contexts[stream].producers.length > 0 || contexts[stream].stderrWriters.length > 0
  }

  find(passage: Passage): Located[] {
    const lines = matchCatalogue(passage, this.outcome, this.builtins.matcher)
    if (lines.length === 0) return []
    const found = new Map<FailureRule, Located>()
    const live = new Set<FailureRule>()
    for (const matches of lines) {
      for (const match of matches) {
        const { rule } = match
        if (live.has(rule)) {
          if (rule.kind === 'summary') found.get(rule)!.excerpt = withSummary(found.get(rule)!.excerpt, match)
          break
        }
        const weight = assess(match, this.outcome, this.contexts())
        if (!weight) continue
        const finding = weight.level === 'live' || !found.has(rule) ? this.findingOf(match, weight) : undefined
        if (finding) found.set(rule, finding)
        if (finding && weight.level === 'live') live.add(rule)
        break
      }
    }
    return [...found.values()]
  }

  private contexts(): Contexts {
    return (this.analysed ??= contextsOf(this.outcome, this.builtins.matcher.catalogue))
  }

  private dismiss({ id }: FailureRule, reason: string): undefined {
    this.dismissals ??= new Map()
    this.dismissals.set(id, reason)
  }

  private findingOf(match: Match, { level, reason, step }: Weight): Located | undefined {
    const { rule, text, start } = match
    if (level === 'none') return this.dismiss(rule, reason)
    if (isStale(match)) return this.dismiss(rule, 'a later pass replaced that one')
    const configured = this.builtins.actions.get(rule.id) ?? 'off'
    // A finding that is off is still made, because it keeps a catch-all from reporting the same failure.
    if (configured === 'off') this.dismiss(rule, 'the rule is off')
    const action = level === 'live' || configured === 'off' ? configured : 'context'
    const contexts = this.contexts()
    const lastStep =
      typeof contexts === 'string' ? undefined : contexts.stdout.flow.steps.findLast(each => !each.position.discard)
    return { from: 'catalogue', rule, action, reason, excerpt: excerptOf(match), step, lastStep, text, start }
  }
}
