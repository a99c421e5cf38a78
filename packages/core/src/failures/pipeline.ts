// Takes each matching line through the steps attribute, expect and weigh, and keeps each rule's weightiest.
import { statusOf } from '../outcome/statuses.ts'
import { attribute } from './attribute.ts'
import type { Subject } from './context.ts'
import { excerptOf, isBuried, tellsBetter } from './excerpt.ts'
import { expect } from './expect.ts'
import type { Located } from './finding.ts'
import type { Match } from './match.ts'
import type { FailureRule } from './rule.ts'
import { dismissed, weigh, weighWithoutCommand } from './weigh.ts'
import type { Weight } from './weigh.ts'

/** Is told why a matching line is passed over. */
export type Dismiss = (ruleId: string, reason: string) => void

/** Whether the program went over the same document again after this line. */
function isStale({ rule: { passEnd }, text, end }: Match): boolean {
  if (!passEnd) return false
  const [first, ...later] = [...text.slice(end).matchAll(new RegExp(passEnd, 'gm'))].map(found => found[1])
  return first !== undefined && later.includes(first)
}

/** Undefined if the rule does not apply to the command, so that a later rule may take the line. */
export function assess(match: Match, subject: Subject): Weight | undefined {
  if (isStale(match)) return dismissed('a later pass replaced that one')
  const context = subject.context(match.stream)
  if (typeof context === 'string') return weighWithoutCommand(match, subject.outcome, context)
  const attribution = attribute(match, context)
  if (!attribution) return undefined
  const blame = expect(match, attribution, context)
  if (typeof blame === 'string') return dismissed(blame)
  return weigh(match, attribution, blame, context)
}

function findingOf(match: Match, { level, reason, step, statusLost = false }: Weight, subject: Subject): Located {
  const { rule, text, start } = match
  const status = step && statusOf(step, subject.outcome)
  const codes = status?.kind === 'exited' ? status.codes : undefined
  const action = level === 'live' ? rule.action : 'context'
  const buried = isBuried(text, start)
  return {
    from: 'catalogue',
    rule,
    action,
    live: level === 'live',
    reason,
    excerpt: excerptOf(match),
    step,
    buried,
    statusLost,
    codes,
    text,
    start,
  }
}

/** `lines` are from `matchCatalogue`. Each finding has its rule's own action, before any configuration. */
export function findFailures(lines: Match[][], subject: Subject, dismiss: Dismiss): Located[] {
  const best = new Map<FailureRule, { match: Match; weight: Weight }>()
  for (const matches of lines) {
    for (const match of matches) {
      const known = best.get(match.rule)
      const clearer = known === undefined || tellsBetter(match, known.match)
      if (known?.weight.level === 'live' && !clearer) break
      const weight = assess(match, subject)
      if (!weight) continue
      if (weight.level === 'none') dismiss(match.rule.id, weight.reason)
      else if (weight.level === 'live' || (clearer && known?.weight.level !== 'live'))
        best.set(match.rule, { match, weight })
      break
    }
  }
  return [...best.values()].map(({ match, weight }) => findingOf(match, weight, subject))
}
