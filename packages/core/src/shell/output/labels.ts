// A label is the name before the first colon of a line, by which a program signs its complaints.
import { programName } from '../programs/catalogue.ts'
import type { Catalogue } from '../programs/catalogue.ts'

/** French has a space before the colon, and Chinese a wide colon. */
const LABEL = /^[^\s:：][^:：]{0,119}(?=[:：])/
/** `(eval)` is zsh's name for a command string, and `environment` bash's for a function in one. */
const SHELL_LABEL = /^-?(?:ba|da|z|k)?sh$|^\(eval\)$|^environment$/

export function labelOf(line: string, catalogue: Catalogue): string | undefined {
  const label = LABEL.exec(line)?.[0]
  return label === undefined ? undefined : programName(label.trimEnd(), catalogue)
}

/** On Windows a program may sign as `tar.exe:`. The rules know it as `tar:`. */
export function withoutExeInLabels(text: string): string {
  return text.includes('.exe: ') ? text.replace(/^([^\s]{1,120})\.exe: /gm, '$1: ') : text
}

export const isShellLabel = (label: string): boolean => SHELL_LABEL.test(label)
