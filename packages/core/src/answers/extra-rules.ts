// Turns a user's description of an answer into a rule.
import type { Invocation } from '../shell/invocation.ts'
import { oneLine } from '../text/text.ts'
import type { AnswerRule } from './rule.ts'

export interface ExtraRule {
  /** A program, with a subcommand if it has one. */
  command: string
  exitCodes: number[]
  /** Completes "exit 3 = …". */
  reason: string
  /** Flags that must all be present. */
  flags?: string[]
}

const MAX_REASON_CHARS = 300

const wordsOf = ({ command, operands }: Invocation): string[] => [...command.split(' '), ...operands]

function sameProgram(a: Invocation, b: Invocation): boolean {
  if (a.origin === 'system' && b.origin === 'system') return true
  return a.path.replace(/^\.\//, '') === b.path.replace(/^\.\//, '') && a.path.includes('/') === b.path.includes('/')
}

function has({ flags, args }: Invocation, flag: string): boolean {
  return flags.has(flag) || args.some(({ value }) => value === flag || value.startsWith(`${flag}=`))
}

/** `model` is the rule's command, read the way that steps are. */
export function toAnswerRule(rule: ExtraRule, model: Invocation): AnswerRule {
  const typedFlags = model.args.map(word => word.value).filter(value => value.startsWith('-'))
  const flags = [...typedFlags, ...(rule.flags ?? [])]
  return {
    id: `extra:${rule.command.trim()}`,
    commands: [rule.command.trim()],
    codes: rule.exitCodes,
    reason: oneLine(rule.reason, MAX_REASON_CHARS),
    source: 'extraRules',
    when: ({ invocation }) =>
      sameProgram(invocation, model) &&
      wordsOf(model).every((word, index) => wordsOf(invocation)[index] === word) &&
      flags.every(flag => has(invocation, flag)),
  }
}
