// A persistent shell reports its status only as a last line of text, which a command can print too.
import { hasFlag } from '../shell/programs/flags.ts'
import type { Invocation } from '../shell/programs/invocation.ts'
import { isVisible } from '../shell/step.ts'
import type { Candidate } from './candidates.ts'
import { fixedText } from './vetoes.ts'
import type { AnswerRule } from './rule.ts'

const OPTIONAL_GROUP_OR_ESCAPE = /\\?\)\\?[?*{]|\(\?|\\[xpPuQ0-9]/
const OPTIONAL_CHARACTER = /.\\?[?*{](?:[\d,]+\\?\})?|\\./g

/** It says yes unless the pattern needs a word that the marker lacks. */
function couldMatch(pattern: string, marker: string): boolean {
  if (OPTIONAL_GROUP_OR_ESCAPE.test(pattern)) return true
  const required =
    pattern
      .replace(/\[.*\]/, ' ')
      .replace(OPTIONAL_CHARACTER, ' ')
      .match(/\w+/g) ?? []
  return required.every(word => marker.toLowerCase().includes(word.toLowerCase()))
}

/** `grep exit log` could select the marker from a stored log, and `grep zz log` could not. */
function couldSelect(search: Invocation, rule: AnswerRule, marker: string): boolean {
  // `grep -n exit log`
  if (hasFlag(search, rule.quietWith) || hasFlag(search, rule.rewrittenBy)) return false
  // `grep -v zz log`
  if (!search.program.searches || hasFlag(search, rule.widenedBy)) return true
  // `grep "$pattern" log`
  if (search.scripts.length === 0 || search.args.some(word => !word.literal)) return true
  const alternatives = search.scripts.flatMap(pattern => pattern.split(/\\?\||\n/))
  return alternatives.some(alternative => couldMatch(alternative, marker))
}

function couldPrint(marker: string, { step, rules }: Candidate): boolean {
  const { invocation } = step
  const { output } = invocation.program
  if (!isVisible(step.streams.stdout) || output?.none) return false
  if (rules.length > 0) return rules.some(rule => rule.printsInput && couldSelect(invocation, rule, marker))
  // `echo "$x"`
  if (output?.kind === 'arguments') return fixedText(step)?.includes('exit code') ?? true
  // `cat log`
  return output?.kind === 'stored' || output?.passesInput === true
}

/** For a status that is only text: whether the command could have printed that text itself and exited 0. */
export function couldImitate(marker: string, candidates: Candidate[]): boolean {
  return candidates.some(candidate => couldPrint(marker, candidate))
}
