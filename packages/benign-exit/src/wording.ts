// Everything that the model reads from this plugin.
import { nameOf, oneLine, quote } from 'dsh-exit-core'
import type { Explanation, Notice } from 'dsh-exit-core'

export const PROMPT_SECTION: string =
  'Some commands answer a question with a non-zero exit code: grep exits 1 for no match, diff exits 1 when files differ. ' +
  'A line such as "(exit 1 = no matching lines — …)" directly above the exit marker means the code is that documented answer: ' +
  'report it and do not investigate or retry. Without such a line, treat a non-zero exit as usual.'

const ADVICE = 'documented answer; report it, do not investigate'
const MAX_NAMED = 3

export function annotation({ code, answers, compound }: Explanation): string {
  const distinct = (texts: string[]): string => [...new Set(texts)].slice(0, MAX_NAMED).join(' or ')
  const reasons = distinct(answers.map(({ answer }) => answer.reason))
  const whose = compound ? distinct(answers.map(({ step }) => `${nameOf(step)}'s`)) : "the command's"
  const pass = answers.some(({ step }) => step.position.repeats) ? "; this is the loop's last pass only" : ''
  const skipping = answers.filter(({ step }) => step.position.skips).length
  const skipped =
    skipping === 0
      ? ''
      : skipping === answers.length
        ? '; the steps after its && were skipped'
        : '; any steps after its && were skipped'
  return `(exit ${code} = ${reasons} — ${whose} ${ADVICE}${skipped}${pass})`
}

/** For Code Mode, where the notice has to say which call it is about. */
export function annotationNotice(line: string, command: string): Notice {
  return {
    text: `[benign-exit] ${quote(command, 120)} ${line}`,
    summary: oneLine(line.slice(1, line.indexOf(' — ')), 120),
  }
}
