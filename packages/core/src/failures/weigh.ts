// Step 4: how sure are we that the line shows a failure which the exit code hides?
import type { Outcome } from '../outcome/outcome.ts'
import { hasFlag } from '../shell/flags.ts'
import { SYNTAX_ERROR } from '../shell/limits.ts'
import { losesStatus } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Attribution } from './attribute.ts'
import type { StreamContext } from './context.ts'
import { DISPLAYED, LOGGED } from './expect.ts'
import type { Blame } from './expect.ts'
import type { Match } from './match.ts'

export interface Weight {
  /** `live` gives the rule's action, and `unsure` at most a notice. */
  level: 'live' | 'unsure' | 'none'
  reason: string
  step?: Step | undefined
}

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|[ch](?:pp|c)?|java|kt|cs|rb|php|sh|css|html|toml|ya?ml|mod|lock)$/

const live = (reason: string): Weight => ({ level: 'live', reason })
const unsure = (reason: string): Weight => ({ level: 'unsure', reason })
export const dismissed = (reason: string): Weight => ({ level: 'none', reason })

/** Source code, diffs and numbered matches rarely hold a diagnostic as a line of its own. */
function showsLogs({ invocation }: Step): boolean {
  const { program, args, files } = invocation
  if (program.searches && hasFlag(invocation, ['-n', '-c', '-l', '-q'])) return false
  const raw = program.output?.decoratedUnless
  if (raw) return args.some(({ value }) => raw.test(value) && !SOURCE_FILE.test(value))
  return files.length === 0 || !files.every(file => SOURCE_FILE.test(file))
}

/** Stdout holds results and displayed text too, so a line there needs more than a line on stderr. */
function weighOnStdout({ rule, testsPassed }: Match, step: Step, named: boolean, context: StreamContext): Weight {
  const { outcome, viewers, stderrWriters } = context
  const name = step.invocation.command
  const reachesStdout = named || !rule.stderr || outcome.merged || stderrWriters.includes(step)
  const hidden = losesStatus(step) && reachesStdout
  if (!named && viewers.length > 0) {
    const ambiguous = unsure(`it may be ${name}'s, or stored text that ${viewers[0]!.invocation.command} displays`)
    if (viewers.some(showsLogs)) return hidden && !rule.general && !testsPassed() ? ambiguous : dismissed(DISPLAYED)
    if (rule.kind === 'warning' && !reachesStdout) return dismissed(DISPLAYED)
    if (rule.kind !== 'summary' || !hidden) return ambiguous
  }
  if (rule.kind === 'warning') return live(`${name} printed it`)
  if (hidden) return live(`${name} printed it, and its status was discarded`)
  if (losesStatus(step)) return unsure(`${name} would have printed it on stderr`)
  const succeeded = `${name} printed it on stdout but exited 0 itself`
  return rule.general && (!named || viewers.includes(step)) ? dismissed(succeeded) : unsure(succeeded)
}

/** Why a line that is surely the step's may still not be a hidden failure. */
function whyOnlyNotice({ rule }: Match, { step, tolerated }: Blame, { status }: Outcome): string | undefined {
  if (tolerated) return 'the command may have expected this failure'
  if (losesStatus(step)) return undefined
  if (status.kind === 'running') return 'the job is still running, and its exit code may yet show it'
  return rule.general ? `${step.invocation.command} exited 0 itself` : undefined
}

export function weigh(match: Match, { basis }: Attribution, blame: Blame, context: StreamContext): Weight {
  const weight =
    match.stream === 'stderr' ? live('it came on stderr') : weighOnStdout(match, blame.step, basis === 'named', context)
  if (weight.level === 'none') return weight
  const doubt = whyOnlyNotice(match, blame, context.outcome)
  const { level, reason } = doubt ? unsure(doubt) : weight
  return { level, reason, step: blame.alone ? blame.step : undefined }
}

/** For a result with no command, or one that could not be analysed for the reason `why`. */
export function weighWithoutCommand(
  { rule, stream, testsPassed }: Match,
  { shell, channel }: Outcome,
  why: string,
): Weight | undefined {
  if (rule.only || (rule.general && stream === 'stdout')) return undefined
  if (rule.kind !== 'summary' && rule.kind !== 'warning' && testsPassed()) return dismissed(LOGGED)
  // Much PowerShell is beyond our reader, so there the stream has to be enough.
  if (shell === 'pwsh' && stream === 'stderr') return live('it came on stderr')
  // A complaint about the command's own form is credible anywhere if our parser has the same one.
  const confirmed = rule.kind === 'mistake' && why === SYNTAX_ERROR
  const ignored = shell === 'bash' && stream === 'stdout' && channel === 'process' && !confirmed
  return (ignored ? dismissed : unsure)(`its origin is unknown: ${why}`)
}
