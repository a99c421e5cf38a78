import { explainExit, naming, silent } from 'dsh-exit-core'
import type { Outcome, Plugin, Verdict } from 'dsh-exit-core'
import { parseConfig } from './config.ts'
import type { Config } from './config.ts'
import { buildTable } from './table.ts'
import type { Table } from './table.ts'
import { annotation, annotationNotice } from './wording.ts'

function judge(outcome: Outcome, table: Table): Verdict {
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
export function configure(input: unknown): Plugin & Table & { config: Config } {
  return naming('dsh-benign-exit', () => {
    const config = parseConfig(input)
    const table = buildTable(config)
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
