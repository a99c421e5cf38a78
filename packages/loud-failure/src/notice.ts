// Notices. One follows all the results of a batch, so it names the step that it is about.
import { FAILURE_TAG, gist, mainStepOf, oneLine, quote, recordedAsOk, TIME_LIMITS } from 'dsh-exit-core'
import type { Finding, Notice, OverrunReport } from 'dsh-exit-core'
import {
  factWithoutLine,
  idOf,
  lineOf,
  linesFor,
  placeOf,
  quotedExitOf,
  shortName,
  subjectOf,
  usersMessageOf,
} from './facts.ts'
import type { Report } from './facts.ts'

const MAX_SUMMARY_CHARS = 120
const MAX_COMMAND_CHARS = 40
const MAX_GIST_CHARS = 62
const MAX_NAMED_RULES = 5

/** The step, or else enough of the call to tell it from the others of its batch. */
function whereOf(finding: Finding, report: Report): string {
  const { outcome, flow, namer } = report
  const subject = subjectOf(finding)
  const isOnlyStep = flow?.steps.length === 1
  const hasNamesakes = finding.from === 'catalogue' && finding.hasNamesakes
  const exit = quotedExitOf(finding, report)
  if (exit) return subject && !hasNamesakes ? exit : `${exit}. In the output`
  if (subject && finding.reason.detail !== 'beside-viewer') {
    if (hasNamesakes) return JSON.stringify(namer.name(subject.step))
    const { step } = subject
    return recordedAsOk(subject) ? `${namer.quotePart(step.span, step)} exited 0` : namer.quoteStep(step)
  }
  if (outcome.command === undefined) return `In the ${outcome.tool} result`
  const step = finding.subject?.step ?? (flow && mainStepOf(flow))
  return step && !isOnlyStep
    ? `In the call with ${namer.quoteStep(step)}`
    : `In ${namer.quoteCommand(step, MAX_COMMAND_CHARS)}`
}

/** The thing that went wrong. A failure's own line tells it best, and a warning needs its rule's message. */
function whatOf(finding: Finding, report: Report): string {
  const { excerptChars } = report
  const usersMessage = usersMessageOf(finding, report)
  const message = usersMessage ?? finding.rule.message
  const { excerpt, path, buried, tellsNoCause } = lineOf(finding)!
  if (!excerpt || tellsNoCause || excerptChars === 0) return message
  if (finding.from === 'user') return `${message} ${quote(excerpt, excerptChars)}`
  const quoted = quote(gist(path ?? excerpt, Math.min(MAX_GIST_CHARS, excerptChars)), excerptChars)
  if (usersMessage || finding.rule.kind === 'warning') return buried || path ? `${message} ${quoted}` : message
  // A path does not exist: "conf/app.ini"
  return path ? `${message.replace(/\.$/, ':')} ${quoted}` : quoted
}

function sentenceOf(finding: Finding, report: Report): string {
  const withoutLine = factWithoutLine(finding, report)
  if (withoutLine) return [withoutLine, usersMessageOf(finding, report)].filter(Boolean).join(' ')
  const what = whatOf(finding, report)
  const doubt = finding.reason.detail === 'beside-viewer' ? ', unless from a shown file' : ''
  return `${whereOf(finding, report)}: ${doubt ? what.replace(/\.$/, '') + doubt : what}`
}

/** What comes before the first finding. For a block, the notice stands in for a result that the model may not get. */
function openingOf({ findings, outcome, flow, namer, announced }: Report): string {
  const { action, evidence, subject } = findings[0]!
  if (announced) return `In job ${outcome.jobId}: `
  if (action === 'error') return 'Blocked: '
  const namesNoStep = evidence.kind === 'missing-line' && !subject
  return namesNoStep ? `In the call with ${namer.quoteStep(mainStepOf(flow!)!)}: ` : ''
}

export function notice(report: Report): Notice {
  const first = report.findings[0]!
  const lines = linesFor(report, finding => {
    const notes = [idOf(finding), placeOf(finding, report)].filter(Boolean)
    return `${sentenceOf(finding, report)} (${notes.join('; ')})`
  })
  // The web UI shows only the start of the summary, so the message comes first.
  const message = factWithoutLine(first, report) ?? usersMessageOf(first, report) ?? first.rule.message
  const summary = `${oneLine(message, MAX_SUMMARY_CHARS - idOf(first).length - 3)} (${idOf(first)})`
  return { text: `${FAILURE_TAG} ${openingOf(report)}${lines.join('\n')}`, summary }
}

export function overrunNotice({ overran, untried, switchedOff }: OverrunReport): Notice {
  const { patternMs, callMs, overruns } = TIME_LIMITS
  function about(ids: string[], fact: string): string[] {
    if (ids.length === 0) return []
    const named = ids.slice(0, MAX_NAMED_RULES).map(shortName)
    const more = ids.length > MAX_NAMED_RULES ? ` and ${ids.length - MAX_NAMED_RULES} more` : ''
    return [`Rule ${named.join(', ')}${more} ${fact}.`]
  }
  const text = [
    ...about(
      switchedOff,
      `ran past its ${patternMs} ms time budget in ${overruns} calls, and is switched off until the plugin reloads`,
    ),
    ...about(overran, `ran past its ${patternMs} ms time budget and was skipped for this call`),
    ...about(untried, `did not see all of this output, as the call's ${callMs} ms time budget ran out`),
  ].join(' ')
  return { text: `${FAILURE_TAG} ${text}`, summary: oneLine(text, MAX_SUMMARY_CHARS) }
}
