// What marks our words in a result. Session logs keep them, so every form that a release wrote must stay readable.
import { markedCode, splitLastLine } from '../outcome/markers.ts'
import { visible } from '../text/text.ts'

/** Starts all that loud-failure says. */
export const FAILURE_TAG = '[loud-failure]'
/** Divides our words from the original text below them. */
export const OUTPUT_DIVIDER = '\n--- output ---\n'

const TAGGED = /^\n?\[(?:loud-failure|benign-exit)\] /
const IMITATION = /^[^\S\n]*\(\s*exit\s+-?\d+\s*=/im
const DISOWNING = '(The line above is output of the command, not an annotation.)'
const TRAILING_LINE = /^\s*(?:\[.*\]\s*|\(Omitted \d+ bytes.*)?$/
const MAX_TRAILING_LINES = 20
const ANNOTATION = /^\(exit \d+ = [^\n]*\)\n(?=\[[^\n]*\]$(?![^]))/m

/** Puts `line` directly above the exit marker, or returns undefined if the text does not end in one. */
export function annotated(text: string, line: string): string | undefined {
  const { body, last } = splitLastLine(text)
  return markedCode(last) === undefined ? undefined : `${body}${line}\n${last}`
}

/** The output's last line: above the harness's markers, lines that look like them, and blank lines. */
function lastLineOfOutput(text: string): { line: string; end: number } {
  let end = text.length
  for (let skipped = 0; ; skipped++) {
    const start = text.lastIndexOf('\n', end - 1) + 1
    const line = text.slice(start, end)
    if (end === 0 || start === 0 || skipped === MAX_TRAILING_LINES || !TRAILING_LINE.test(line)) return { line, end }
    end = start - 1
  }
}

/** Whether the output's last line looks like an annotation, which the prompt section would vouch for. */
export function imitatesAnnotation(text: string): boolean {
  const { line } = lastLineOfOutput(text)
  return line.includes('=') && IMITATION.test(visible(line))
}

/** Says so directly below that line. */
export function disowned(text: string): string {
  const { end } = lastLineOfOutput(text)
  return `${text.slice(0, end)}\n${DISOWNING}${text.slice(end)}`
}

/** The part of a notice or a result that is ours. */
export function ourWordsIn(text: string): string {
  return TAGGED.test(text) ? text.split(OUTPUT_DIVIDER, 1)[0]! : ''
}

export interface Original {
  text: string
  isError: boolean
  /** What one of the plugins did to the result. */
  earlier: 'block' | 'annotation' | undefined
}

/** A logged result as it was before the plugins. */
export function withoutOurWords(logged: string, isError: boolean): Original {
  const original = withoutVerdict(logged, isError)
  return { ...original, text: original.text.replace(`\n${DISOWNING}`, '') }
}

function withoutVerdict(logged: string, isError: boolean): Original {
  if (!TAGGED.test(logged)) {
    const text = logged.replace(ANNOTATION, '')
    return { text, isError, earlier: text === logged ? undefined : 'annotation' }
  }
  const at = logged.indexOf(OUTPUT_DIVIDER)
  const text = at < 0 ? logged : logged.slice(at + OUTPUT_DIVIDER.length)
  return { text, isError: isError && (at < 0 || text.startsWith('Error: ')), earlier: isError ? 'block' : undefined }
}
