// Turns what the engine found into a verdict.
import { explainExit, namerFor, silent } from 'dsh-exit-core'
import type { AnswerTable, Circumstances, Outcome, Verdict } from 'dsh-exit-core'
import { annotation, annotationNotice } from './wording.ts'

export function judge(outcome: Outcome, table: AnswerTable, { announced }: Circumstances): Verdict {
  const { explanation, reason } = explainExit(outcome, table)
  if (!explanation) return silent(reason)
  const namer = namerFor(outcome)
  const line = annotation(explanation, namer)
  return {
    kind: 'annotation',
    line,
    rules: [...new Set(explanation.answerers.map(({ rule }) => rule.id))],
    notice: annotationNotice(line, explanation, namer, announced ? outcome.jobId : undefined),
    reasons: [reason],
  }
}
