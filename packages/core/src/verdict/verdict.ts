// What a plugin says about one outcome, and how that changes the text the model reads.
import { markedCode, splitLastLine } from '../outcome/markers.ts'
import type { Outcome } from '../outcome/outcome.ts'

export interface Notice {
  text: string
  summary: string
}

interface Spoken {
  /** The ids of the rules behind it. */
  rules: string[]
  /** The verdict as a separate message, for when the result's own text does not reach the model. */
  notice: Notice
}

export type Verdict = { reason: string; warning?: Notice } & (
  | { kind: 'silent' }
  | ({ kind: 'notice' } & Spoken)
  | ({ kind: 'block' } & Spoken)
  | ({ kind: 'annotation'; line: string } & Spoken)
)

export interface Circumstances {
  /** An earlier stage found that the exit code is an answer, not a failure. */
  answered?: boolean
  signal?: AbortSignal
}

export type Judge = (outcome: Outcome, circumstances: Circumstances) => Verdict | Promise<Verdict>

/** Divides our words from the original text below them. */
export const OUTPUT_DIVIDER = '\n--- output ---\n'

export const silent = (reason: string): Verdict => ({ kind: 'silent', reason })

/** Puts `line` directly above the exit marker, or returns undefined if the text does not end in one. */
export function annotated(text: string, line: string): string | undefined {
  const { body, last } = splitLastLine(text)
  return markedCode(last) === undefined ? undefined : `${body}${line}\n${last}`
}
