// Everything that the model reads from this plugin, apart from each rule's own message.
import { clip, hasFailed, nameOf, oneLine, quote } from 'dsh-exit-core'
import type { Discard, Finding, Notice, Outcome, Overruns } from 'dsh-exit-core'

const TAG = '[loud-failure]'
const MAX_FINDINGS = 3
const MAX_SUMMARY_CHARS = 120

const REAL_STATUS: Record<Discard, string> = {
  pipe: 'drop the pipe or use `set -o pipefail`',
  sequence: 'run it alone or join the steps with `&&`',
  fallback: 'drop the `||` fallback',
  condition: 'run it outside the condition',
  negation: 'drop the `!`',
  substitution: 'run it outside the substitution',
  background: '`wait` for it by process id',
}

function headline([first]: Finding[], outcome: Outcome): string {
  const { status } = outcome
  if (first!.from === 'user' || hasFailed(outcome))
    return `Treat this result as failed: it matches ${oneLine(first!.rule.id, 60)}.`
  const subject = first!.step && first!.rule.kind !== 'warning' ? nameOf(first!.step) : 'This command'
  return `${subject} failed${status.kind === 'exited' ? ', although the exit code is 0' : status.kind === 'running' ? ' in a job that is still running' : ''}.`
}

/** With two lines, the last matters as much as the first, so they share the room. */
function excerptOf({ excerpt, from }: Finding, maxChars: number): string {
  const [head, tail] = excerpt.split('\n')
  if (from === 'user' || tail === undefined) return quote(excerpt, maxChars)
  return quote(`${clip(head!, Math.max(maxChars >> 1, maxChars - tail.length - 1))}\n${tail}`, maxChars)
}

function findingLines(findings: Finding[], excerptChars: number): string[] {
  const lines = findings.slice(0, MAX_FINDINGS).map(finding => {
    const { location } = finding
    const { id, message } = finding.rule
    const where = location ? ` (cut from the output; see line ${location.line} of ${location.path})` : ''
    return `${id}: ${message}${excerptChars > 0 ? ` ${excerptOf(finding, excerptChars)}` : ''}${where}`
  })
  return findings.length > MAX_FINDINGS ? [...lines, `(${findings.length - MAX_FINDINGS} more not shown)`] : lines
}

function whoseZero([first]: Finding[], { status, shell }: Outcome): string[] {
  if (first!.from === 'user') return []
  const { step: culprit, lastStep: owner, rule } = first!
  if (!culprit || rule?.kind === 'warning' || status.kind !== 'exited') return []
  if (!culprit.position.discard)
    return culprit.position.repeats
      ? ["The exit 0 is only the loop's last pass. For the real status, add `|| exit` inside the loop."]
      : []
  const whose =
    owner && nameOf(owner) !== nameOf(culprit) ? `${nameOf(owner)}'s, not ${nameOf(culprit)}'s` : "another step's"
  return [
    `The exit 0 is ${whose}. For the real status, ${shell === 'pwsh' ? 'run it alone' : REAL_STATUS[culprit.position.discard]}.`,
  ]
}

/** The words above the output. In Code Mode they are also sent as a notice. */
export function block(findings: Finding[], outcome: Outcome, excerptChars: number): Notice {
  const first = headline(findings, outcome)
  return {
    text: [`${TAG} ${first}`, ...findingLines(findings, excerptChars), ...whoseZero(findings, outcome)].join('\n'),
    summary: oneLine(first, MAX_SUMMARY_CHARS),
  }
}

/** A notice follows all the results of a batch, so it says which call it is about. */
export function notice(findings: Finding[], outcome: Outcome, excerptChars: number): Notice {
  const id = oneLine(findings[0]!.rule.id, 60)
  const call =
    outcome.command === undefined ? `the ${outcome.tool} result` : `the result of ${quote(outcome.command, 60)}`
  return {
    text: [`${TAG} Check ${call} before relying on it.`, ...findingLines(findings, excerptChars)].join('\n'),
    // The web UI shows only the start of this, so the message comes first.
    summary: `${oneLine(findings[0]!.rule.message, MAX_SUMMARY_CHARS - id.length - 3)} (${id})`,
  }
}

export function overrunNotice({ ids, budgetMs, maxOverruns }: Overruns): Notice {
  const summary = `Rule ${ids.join(', ')} ran past its ${budgetMs} ms time budget and was skipped.`
  return {
    text: `${TAG} ${summary} After ${maxOverruns} overruns it stays off. Tell the user to simplify its pattern.`,
    summary: oneLine(summary, MAX_SUMMARY_CHARS),
  }
}
