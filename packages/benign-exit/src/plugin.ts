import { createAnswerTable, explainExit, naming, silent } from 'dsh-exit-core'
import type { AnswerTable, Outcome, Plugin, Verdict } from 'dsh-exit-core'
import { ANSWER_CATALOGUE } from 'dsh-exit-core/catalogue'
import { parseConfig } from './config.ts'
import type { Config } from './config.ts'
import { annotation, annotationNotice } from './wording.ts'

function judge(outcome: Outcome, table: AnswerTable): Verdict {
  const explanation = explainExit(outcome, table)
  if (typeof explanation === 'string') return silent(explanation)
  const line = annotation(explanation)
  const answers = [...new Set(explanation.answers.map(({ answer }) => answer))]
  return {
    kind: 'annotation',
    line,
    rules: answers.map(answer => answer.id),
    notice: annotationNotice(line, outcome.command!),
    reason: `exit ${explanation.code} is a documented answer, and no step could have failed unseen (source: ${answers[0]!.source})`,
  }
}

/** Throws on bad configuration. */
export function configure(input: unknown): Plugin & AnswerTable & { config: Config } {
  return naming('dsh-benign-exit', () => {
    const config = parseConfig(input)
    const table = createAnswerTable(ANSWER_CATALOGUE, config.disable, config.extraRules)
    return {
      ...table,
      name: 'benign-exit',
      config,
      reads: 'original',
      ignoresSuccess: true,
      judge: outcome => (config.annotate ? judge(outcome, table) : silent('annotate is off')),
    }
  })
}
