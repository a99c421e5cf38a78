// A persistent shell reports its status only as a last line of text, which a command can print too.
import { hasFlag } from '../shell/flags.ts'
import type { Invocation } from '../shell/invocation.ts'
import { isVisible } from '../shell/step.ts'
import type { Candidate } from './candidates.ts'
import { fixedText } from './evidence.ts'

/** With these, a search prints lines that its pattern does not describe. */
const WIDENING_FLAGS = ['-v', '--invert-match', '-f', '--file', '-A', '-B', '-C', '-#', '-z', '--passthru']
/** With these, it prints no line as it is. */
const REWRITING_FLAGS = ['-q', '--quiet', '-c', '-l', '-n', '--line-number']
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

function couldSelect(search: Invocation, marker: string): boolean {
  if (hasFlag(search, WIDENING_FLAGS) || [...search.flags].some(flag => flag.endsWith('context'))) return true
  if (search.scripts.length === 0 || search.args.some(word => !word.literal)) return true
  const alternatives = search.scripts.flatMap(pattern => pattern.split(/\\?\||\n/))
  return alternatives.some(alternative => couldMatch(alternative, marker))
}

function couldPrint(marker: string, { step, rules }: Candidate): boolean {
  const { invocation } = step
  const { output, searches } = invocation.program
  if (!isVisible(step.streams.stdout) || output?.none) return false
  if (rules.length > 0) {
    if (!rules.some(rule => rule.printsInput) || hasFlag(invocation, REWRITING_FLAGS)) return false
    return !searches || couldSelect(invocation, marker)
  }
  if (output?.kind === 'arguments') return fixedText(step)?.includes('exit code') ?? true
  return output?.kind === 'stored' || output?.passesInput === true
}

/** For a status that is only text: whether the command could have printed that text itself and exited 0. */
export function couldImitate(marker: string, candidates: Candidate[]): boolean {
  return candidates.some(candidate => couldPrint(marker, candidate))
}
