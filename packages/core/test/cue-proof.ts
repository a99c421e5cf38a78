// Proves from a pattern's syntax that every match of it holds one of some cues.
import { parseRegExpLiteral } from '@eslint-community/regexpp'

const MAX_CLASS_SIZE = 8

/** The texts that an element can be, if they are few. */
function choicesOf(element) {
  if (element.type === 'Character') return [String.fromCodePoint(element.value)]
  if (element.type === 'Assertion' && element.kind === 'end') return ['\n']
  if (element.type !== 'CharacterClass' || element.negate) return undefined
  const plain = element.elements.length <= MAX_CLASS_SIZE && element.elements.every(each => each.type === 'Character')
  return plain ? element.elements.flatMap(choicesOf) : undefined
}

/**
 * Follows every path through the pattern. A path's state is the literal text since its last unknown character, and
 * it is dropped once that holds a cue.
 */
function follow(element, states, cues) {
  const next = (inner, from = states) => follow(inner, from, cues)
  if (states.length === 0) return states
  if (element.alternatives && element.type !== 'Assertion') {
    return [
      ...new Set(
        element.alternatives.flatMap(each => each.elements.reduce((from, inner) => next(inner, from), states)),
      ),
    ]
  }
  if (element.type === 'Quantifier') {
    const repeat = (from, times) => (times === 0 ? from : repeat(next(element.element, from), times - 1))
    const least = repeat(states, element.min)
    if (element.max === element.min) return least
    if (element.max === 1) return [...least, ...repeat(states, 1)]
    // A longer run starts and ends with the least number of repeats, or with one.
    const times = Math.max(1, element.min)
    return [...least, ...(repeat(states, times).length > 0 ? repeat([''], times) : [])]
  }
  const choices = choicesOf(element)
  if (!choices) return element.type === 'Assertion' ? states : ['']
  return states
    .flatMap(state => choices.map(choice => state + choice))
    .filter(text => !cues.some(cue => text.endsWith(cue)))
}

/** Whether no match can lack a cue. */
export function cuesCover({ pattern, cues }) {
  return !pattern.ignoreCase && follow(parseRegExpLiteral(pattern).pattern, [''], cues).length === 0
}
