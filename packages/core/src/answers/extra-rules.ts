// Turns a user's description of an answer into a rule.
import type { CommandPattern } from '../shell/programs/command-pattern.ts'
import { oneLine } from '../text/text.ts'
import type { RuleExamples } from '../plugin/plugin.ts'
import type { AnswerRule } from './rule.ts'

export interface ExtraRule {
  /** A program, with a subcommand if it has one. */
  command: string
  exitCodes: number[]
  /** Completes "exit 3 = …". */
  reason: string
  /** Flags that must all be present. */
  flags?: string[]
  examples?: RuleExamples
}

const MAX_REASON_CHARS = 300

export const extraRuleId = ({ command }: ExtraRule): string => `extra:${command.trim()}`

export function toAnswerRule(rule: ExtraRule, { matches }: CommandPattern): AnswerRule {
  return {
    id: extraRuleId(rule),
    commands: [rule.command.trim()],
    codes: rule.exitCodes,
    reason: oneLine(rule.reason, MAX_REASON_CHARS),
    source: 'extraRules',
    fromUser: true,
    when: step => matches(step.invocation),
  }
}
