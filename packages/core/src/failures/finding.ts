import type { Reason } from '../plugin/verdict.ts'
import type { Step } from '../shell/step.ts'
import type { Span } from '../shell/syntax/tree.ts'
import type { JudgedStep, StepRun } from '../steps/judged.ts'
import type { Action, FailureRule, UserRule } from './rule.ts'
import type { Row } from './decide.ts'

export interface LineEvidence {
  kind: 'line'
  /** The line that says best what went wrong. Absent if the model does not get that line. */
  excerpt: string | undefined
  /** The path that it is about, for a rule whose message needs one. */
  path?: string | undefined
  /** It proves a failure, and does not say why. */
  tellsNoCause?: boolean
  /** It is deep in long output, where the model may miss it. */
  buried: boolean
  /** The shell printed it about the step, whose program may never have run. */
  fromShell?: boolean
  /** Where it is, if the harness cut it out of the result. */
  location?: { path: string; line: number }
}

export interface StatusEvidence {
  kind: 'status'
  /** The run that failed. */
  run: StepRun
  /** The step, or the subshell or the like that has the status. `step` is the last in it that may have failed. */
  part: { span: Span; step: Step }
  /** A reader may have closed the pipe, which makes some programs fail. */
  closedBy?: Step | undefined
}

export type Evidence = LineEvidence | StatusEvidence | { kind: 'missing-line' } | { kind: 'cut-short'; reader: Step }

/** What the table made of some evidence. */
export interface Ruling {
  row: Pick<Row, 'level' | 'raisable'>
  reason: Reason
  /** The step that it is about, if we know which. */
  subject?: JudgedStep | undefined
  /** The steps besides the subject that could have printed the line. A message must not name the subject alone. */
  rivals?: Step[] | undefined
  /** It may be another step of the subject's name, so a message must not quote the subject. */
  hasNamesakes?: boolean | undefined
  /** The step that printed the line is not known to have exited 0. */
  mayHaveFailed?: boolean | undefined
}

interface Found extends Ruling {
  evidence: Evidence
  action: Action
  /** It is from `scanValue`, so it may be quoted although the model does not get it. */
  fromValue?: true
}

type Source = { from: 'catalogue'; rule: FailureRule } | { from: 'user'; rule: UserRule }

export type CatalogueFinding = Found & Extract<Source, { from: 'catalogue' }>

/** One thing that went wrong. */
export type Finding = Found & Source

/** A finding with a line, the text that the line is in, and its offset there. */
export type Located = Finding & { evidence: LineEvidence; text: string; start: number }

/** Is told why a rule says nothing of what it matched. */
export type Dismiss = (ruleId: string, why: Reason) => void

/** The row sets how loud a finding is. A line blocks only if its rule does: NumPy's warning never does. */
export function findingOf<Made extends Source & { evidence: Evidence }>(made: Made, ruling: Ruling): Made & Found {
  const blocks = ruling.row.level === 'block' && (made.evidence.kind !== 'line' || made.rule.action === 'error')
  const found: Found = { ...ruling, evidence: made.evidence, action: blocks ? 'error' : 'context' }
  return { ...made, ...found }
}
