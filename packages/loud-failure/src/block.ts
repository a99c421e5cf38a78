// The words above a blocked result: a title that tells this failure from the last one, and a line for each rule.
import { FAILURE_TAG, gist, quote } from 'dsh-exit-core'
import type { CatalogueFinding, Finding } from 'dsh-exit-core'
import {
  explainedExitOf,
  factWithoutLine,
  idOf,
  lineOf,
  linesFor,
  namedExitOf,
  placeOf,
  subjectOf,
  usersMessageOf,
} from './facts.ts'
import type { Report } from './facts.ts'

const MAX_FACT_CHARS = 62
const SAYS_IT_FAILED = /\b(?:fail|errors?\b|fatal)|失败|错误/i

/** The finding's line, if it may be quoted and tells the cause. */
function factOf(finding: Finding, { excerptChars }: Report): string {
  const line = lineOf(finding)
  const isTelling = !line?.tellsNoCause && finding.reason.detail !== 'beside-viewer'
  return line?.excerpt && isTelling ? gist(line.excerpt, Math.min(MAX_FACT_CHARS, excerptChars)) : ''
}

function titleWithoutFact(finding: CatalogueFinding, name: string | undefined): string {
  return name ? `${name}: ${finding.rule.message}` : finding.rule.message
}

/** `ruff check or mypy`, for a line that either could have printed, and that is not signed. */
function alternativesOf(finding: CatalogueFinding, { namer }: Report): string | undefined {
  const { subject, rivals = [], rule } = finding
  const steps = subject ? [subject.step, ...rivals] : rivals
  const [first, ...others] = new Set(steps.map(namer.name))
  if (rule.kind !== 'summary' || others.length === 0) return undefined
  return `${first} or ${others.length === 1 ? others[0] : 'another step'}`
}

/** It names a program only if we know which, and says "failed" only of a step that may have. */
function titleOf(finding: Finding, report: Report): string {
  const fact = factOf(finding, report)
  if (finding.from === 'user') return fact ? `${idOf(finding)}: ${fact}` : `The result matches ${idOf(finding)}.`
  const withoutLine = factWithoutLine(finding, report)
  if (withoutLine) return withoutLine
  const subject = subjectOf(finding)
  const name = subject && report.namer.name(subject.step)
  const exit = namedExitOf(finding, report)
  if (!fact) return explainedExitOf(finding, report) ?? titleWithoutFact(finding, name)
  // The step did fail, but the line may be another's.
  if (exit && !name) return `${exit}. In the output: ${fact}`

  const { rule, mayHaveFailed } = finding
  const failed = rule.kind !== 'warning' && (mayHaveFailed || rule.failsWithZero)
  const saysSo = failed && (SAYS_IT_FAILED.test(fact) || lineOf(finding)!.fromShell === true)
  if (!name) {
    const who = alternativesOf(finding, report)
    if (who) return `${who}: ${fact}`
    return failed && !saysSo ? `A step failed: ${fact}` : fact
  }
  const unsigned = fact.startsWith(`${name}: `) ? fact.slice(name.length + 2) : fact
  if (saysSo) return `${name}: ${unsigned}`
  return `${name} ${failed ? 'failed' : 'printed'}: ${unsigned}`
}

const inBrackets = (...notes: (string | undefined)[]): string =>
  notes.some(Boolean) ? ` (${notes.filter(Boolean).join('; ')})` : ''

/** The title has this finding's line, so a built-in's message is needed only where that line does not speak. */
function firstDetail(finding: Finding, report: Report): string {
  const hasFact = factOf(finding, report) !== ''
  const isWarning = finding.from === 'catalogue' && finding.rule.kind === 'warning'
  const message = usersMessageOf(finding, report) ?? (isWarning && hasFact ? finding.rule.message : undefined)
  const status = hasFact && subjectOf(finding) ? namedExitOf(finding, report) : undefined
  const running = report.outcome.status.kind === 'running' ? 'the job is still running' : undefined
  return `${idOf(finding)}${message ? `: ${message}` : ''}${inBrackets(status, running, placeOf(finding, report))}`
}

function laterDetail(finding: Finding, report: Report): string {
  const messages = [factWithoutLine(finding, report), usersMessageOf(finding, report)].filter(Boolean)
  const line = lineOf(finding)
  const mayBeMissed = line?.buried && line.excerpt && report.excerptChars > 0
  const quoted = mayBeMissed ? ` ${quote(line.excerpt!, report.excerptChars)}` : ''
  return `${idOf(finding)}: ${messages.join(' ') || finding.rule.message}${quoted}${inBrackets(namedExitOf(finding, report), placeOf(finding, report))}`
}

export function blockHeader(report: Report): string {
  const details = linesFor(report, (finding, index) => (index === 0 ? firstDetail : laterDetail)(finding, report))
  return [`${FAILURE_TAG} ${titleOf(report.findings[0]!, report)}`, ...details].join('\n')
}
