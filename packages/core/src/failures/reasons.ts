// The words for each of loud-failure's reasons. People read them, in `check` and the slash command; the model does not.
import type { Reason } from '../plugin/verdict.ts'

/** The rows of the table in decide.ts. */
const ROWS = {
  'stored-text': 'it is not from a step of this run',
  'logged-by-tests': 'tests logged it',
  'closed-pipe': 'a reader such as head closed the pipe early',
  'answer': 'that is an answer, and no error',
  'warning': 'the step printed a warning',
  'made-good': 'a later try succeeded',
  'retry-unsure': 'a later try may have succeeded',
  'followed-up': 'later steps deal with that failure',
  'asserted': 'the command asserts that it fails',
  'report-only': 'the command asks only for a report',
  'stopped-on-purpose': 'it was stopped on purpose',
  'probe': 'the step only looks for something that may not be there',
  'handled': 'the command acts on that failure, or shows it',
  'may-be-expected': 'the command may have expected this failure',
  'time-limit': 'a time limit stopped it',
  'unsure-origin': 'its origin is unsure',
  'known-failure': "the step is recorded as failed, and its program's own failure line would block",
  'recorded-failure': 'the step is recorded as failed',
  'missing-line': 'its status was discarded, and the line that ends its good runs is missing',
  'cut-short': 'a reader stopped before the end of a run that has to finish',
  'fails-with-zero': 'the program prints this, and can still exit 0',
  'exited-zero': 'the step printed it, but exited 0',
  'still-running': 'the job is still running',
  'failure-with-line': 'the step printed it, and failed',
  'own-line': 'the step printed it',
} as const

/** How a line's origin was told. */
const ORIGINS = {
  'on-stderr': 'it came on stderr',
  'on-stdout': 'it came on stdout',
  'status-lost': 'its status was discarded',
  'displayed': 'the command only displays it',
  'repeats-command': 'it repeats text from the command',
  'superseded': 'a later run over the same document replaced it',
  'is-data': 'a step that exited 0 printed it as a result',
  'tests-passed': 'they passed',
  'tests-running': 'they are still running',
  'beside-viewer': 'another step displays stored text',
  'may-be-caught': 'the inline code may have caught the error and printed it',
  'may-be-logged': 'a test may have logged it',
  'wrong-stream': 'the step would have printed it on stderr',
  'own-zero': 'the step exited 0 itself',
  'went-on': 'the step went on, and exited 0',
  'several-steps': 'it may be from a step whose failure the command provides for',
  'reader-left': 'a reader may have closed the pipe',
  'no-analysis': 'the command was not analysed',
} as const

/** Decided before or after the table. */
const OTHERS = {
  'user-rule': 'a configured rule matched',
  'command-differs': "no step is the rule's command",
  'other-step': "the output of the rule's command does not go there",
  'rule-off': 'the rule is off',
  'ignored-command': 'the configuration ignores this command',
  'unknown-shape': 'the result has a shape that this release does not know',
  'inner-block': "it repeats an inner call's block",
  'other-tool': 'no rule for this tool matched',
  'expects-failure': 'the command says that it expects to fail',
  'said-before': 'this conversation has been told',
  'nothing-new': 'nothing is new since the last read',
  'already-failed': 'the result already shows a failure, and no rule for failures matched',
  'no-match': 'no rule matched',
} as const

export type RowId = keyof typeof ROWS
export type OriginId = keyof typeof ORIGINS
export type ReasonId = RowId | keyof typeof OTHERS

const WORDS: Record<ReasonId, string> = { ...ROWS, ...OTHERS }

/** `more` is a further fact, such as why the command was not analysed. */
export function reason(id: ReasonId, detail?: OriginId, more?: string): Reason {
  if (!detail && !more) return { id, text: WORDS[id] }
  const notes = [detail && ORIGINS[detail], more].filter(Boolean)
  const text = `${WORDS[id]} (${notes.join(': ')})`
  return detail ? { id, detail, text } : { id, text }
}
