// A persistent shell reports its status only as a last line of text, which a command can print too.
import { hasFlag } from '../shell/flags.ts'
import { isVisible } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { fixedText } from './evidence.ts'
import type { Suspect } from './suspects.ts'

/** Whether a search could select the marker line. It says yes unless each alternative needs a word that the marker lacks. */
function couldSelect(step: Step, marker: string): boolean {
  const widens =
    hasFlag(step, ['-v', '--invert-match', '-f', '--file', '-A', '-B', '-C', '-z', '--passthru']) ||
    [...step.flags].some(flag => /^-\d$|context$/.test(flag))
  if (widens || step.scripts.length === 0 || step.args.some(word => !word.literal)) return true
  return step.scripts
    .flatMap(pattern => pattern.split(/\\?\||\n/))
    .some(alternative => {
      if (/\\?\)\\?[?*{]|\(\?|\\[xpPuQ0-9]/.test(alternative)) return true
      const required =
        alternative
          .replace(/\[.*\]/, ' ')
          .replace(/.\\?[?*{](?:[\d,]+\\?\})?|\\./g, ' ')
          .match(/\w+/g) ?? []
      return required.every(word => marker.toLowerCase().includes(word.toLowerCase()))
    })
}

/** For a status that is only text: whether the command could have printed that text itself and exited 0. */
export function couldImitate(marker: string, suspects: Suspect[]): boolean {
  return suspects.some(({ step, queries }) => {
    if (!isVisible(step.stdout) || step.traits.mute) return false
    if (queries.length === 0)
      return (
        step.traits.role === 'shows' ||
        (step.traits.role === 'says' && (fixedText(step)?.includes('exit code') ?? true)) ||
        step.program === 'tr'
      )
    if (!queries.some(query => query.echoes) || hasFlag(step, ['-q', '--quiet', '-c', '-l', '-n', '--line-number']))
      return false
    return step.traits.searches ? couldSelect(step, marker) : true
  })
}
