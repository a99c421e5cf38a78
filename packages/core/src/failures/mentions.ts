// A diagnostic usually repeats the word that it is about, which tells whose it is.
import type { Step } from '../shell/step.ts'

const SEPARATORS = /[\s:：'"‘’`«»“”「」]+/
/** Of a word that the shell expands, we know only the part between the expansions. */
const FIXED_PART = /^(?:~|\$\{?\w+\}?)?([^{*$]*)/
const MIN_FRAGMENT_CHARS = 6

function wordsOf(step: Step, withProgram: boolean): string[] {
  const words = step.args.map(word => word.value)
  if (withProgram) words.push(step.path)
  if (step.stdin.from === 'file') words.push(step.stdin.word.value)
  if (step.stdout.to === 'file') words.push(step.stdout.path)
  if (step.stderr.to === 'file') words.push(step.stderr.path)
  return words
}

/** How many characters of `word` the line repeats. */
function repeated(word: string, line: string, pieces: string[]): number {
  if (pieces.includes(word)) return /^\d*$/.test(word) ? 0 : word.length
  if (word.length < MIN_FRAGMENT_CHARS) return 0
  const known = FIXED_PART.exec(word)![1]!
  return known.length >= MIN_FRAGMENT_CHARS && line.includes(known) ? known.length : 0
}

/** The steps whose words the line repeats most. A search pattern proves nothing: matches repeat it too. */
export function bestMentioned(steps: readonly Step[], line: string, withProgram: boolean): Step[] {
  const pieces = line.split(SEPARATORS).slice(1)
  const scores = steps.map(step =>
    wordsOf(step, withProgram).reduce(
      (total, word) => total + (step.scripts.includes(word) ? 0 : repeated(word, line, pieces)),
      0,
    ),
  )
  const best = Math.max(1, ...scores)
  return steps.filter((_, index) => scores[index] === best)
}
