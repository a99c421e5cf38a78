// How much does a matching line prove, given the command that produced it?
import type { Outcome } from '../outcome/outcome.ts'
import { hasFlag } from '../shell/flags.ts'
import { SYNTAX_ERROR } from '../shell/limits.ts'
import type { Step } from '../shell/step.ts'
import { isBrokenPipe, repeatsCommand, withoutPassingTests } from './excuses.ts'
import { expectationOf } from './probes.ts'
import { losesStatus } from './scene.ts'
import type { Scene, Sighting } from './scene.ts'
import { speakersOf } from './speakers.ts'

export interface Weight {
  level: 'live' | 'unsure' | 'none'
  reason: string
  culprit: Step | undefined
}

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|[ch](?:pp|c)?|java|kt|cs|rb|php|sh|css|html|toml|ya?ml|mod|lock)$/

const weight = (level: Weight['level'], reason: string, culprit?: Step): Weight => ({ level, reason, culprit })
const DISPLAYED = weight('none', 'it is text that the command only displays')
const LOGGED = weight('none', 'tests that passed logged it')

/** Source code, diffs and numbered matches rarely hold a diagnostic as a line of its own. */
function showsLogs(step: Step): boolean {
  if (step.traits.searches && hasFlag(step, ['-n', '-c', '-l', '-q'])) return false
  // git indents or prefixes stored text, except a whole file (`rev:path`) or a message's bare body.
  if (step.program === 'git')
    return step.args.some(({ value }) => /%[Bb]/.test(value) || (/^[^-][^:]*:/.test(value) && !SOURCE_FILE.test(value)))
  return step.files.length === 0 || !step.files.every(file => SOURCE_FILE.test(file))
}

/** Stdout holds results and displayed text too, so a line there needs more than a line on stderr. */
function onStdout(
  culprit: Step,
  named: boolean,
  { rule, testsPassed }: Sighting,
  { outcome, viewers, complainers }: Scene,
): Weight {
  const name = culprit.command
  const lost = losesStatus(culprit)
  const reachesStdout = named || !rule.stderr || outcome.merged || complainers.includes(culprit)
  const hidden = lost && reachesStdout
  if (!named && viewers.length > 0) {
    const ambiguous = weight('unsure', `it may be ${name}'s, or stored text that ${viewers[0]!.command} displays`)
    if (viewers.some(showsLogs)) return hidden && !rule.general && !testsPassed() ? ambiguous : DISPLAYED
    if (rule.kind === 'warning' && !reachesStdout) return DISPLAYED
    if (rule.kind !== 'verdict' || !hidden) return ambiguous
  }
  if (rule.kind === 'warning') return weight('live', `${name} printed it`)
  if (hidden) return weight('live', `${name} printed it, and its status was discarded`)
  if (lost) return weight('unsure', `${name} would have printed it on stderr`)
  return weight(
    rule.general && (!named || viewers.includes(culprit)) ? 'none' : 'unsure',
    `${name} printed it on stdout but exited 0 itself`,
  )
}

/** Why a line that is surely the culprit's may still not be a hidden failure. */
function doubtAbout(culprit: Step, { rule }: Sighting, { outcome }: Scene): string | undefined {
  if (losesStatus(culprit)) return undefined
  if (outcome.status.kind === 'running') return 'the job is still running, and its exit code may yet show it'
  return rule.general ? `${culprit.command} exited 0 itself` : undefined
}

/** Undefined if the rule does not apply, so that a later rule may take the line. */
export function weigh(sighting: Sighting, scene: Scene): Weight | undefined {
  const speakers = speakersOf(sighting, scene)
  if (!speakers) return undefined
  if (speakers.steps.length === 0) return DISPLAYED
  if (repeatsCommand(sighting, scene)) return weight('none', 'it repeats text from the command')
  if (isBrokenPipe(sighting, scene)) return weight('none', 'a reader such as head closed the pipe early')
  const untested = withoutPassingTests(speakers, sighting, scene)
  if (untested.length === 0) return LOGGED

  // A step whose status was kept has succeeded, so look at the others first.
  const likely = untested.some(losesStatus) ? untested.filter(losesStatus) : untested
  const expectations = likely.map(step => expectationOf(step, sighting.rule, scene.flow))
  const blamed = likely.filter((_, index) => expectations[index] !== 'expected')
  const culprit = blamed.find(step => step.discard === 'pipe') ?? blamed[0]
  if (!culprit) return weight('none', 'it is from a probe with a handled fallback')

  const { level, reason } =
    sighting.stream === 'stderr'
      ? weight('live', 'it came on stderr')
      : onStdout(culprit, speakers.named, sighting, scene)
  if (level === 'none') return weight(level, reason)
  const doubt = expectations.some(each => each !== 'unexpected')
    ? 'the command may have expected this failure'
    : doubtAbout(culprit, sighting, scene)
  // Name a culprit only when there is no other.
  return weight(
    doubt ? 'unsure' : level,
    doubt ?? reason,
    blamed.every(step => step.command === culprit.command) ? culprit : undefined,
  )
}

/** For a result with no command, or one that could not be analysed for the reason `why`. */
export function weighBlind(
  { rule, stream, testsPassed }: Sighting,
  { shell, channel }: Outcome,
  why: string,
): Weight | undefined {
  if (rule.only || (rule.general && stream === 'stdout')) return undefined
  if (rule.kind !== 'verdict' && rule.kind !== 'warning' && testsPassed()) return LOGGED
  // Much PowerShell is beyond our reader, so there the stream has to be enough.
  if (shell === 'pwsh' && stream === 'stderr') return weight('live', 'it came on stderr')
  // A complaint about the command's own form is credible anywhere if our parser has the same one.
  const confirmed = rule.kind === 'mistake' && why === SYNTAX_ERROR
  const skipped = shell === 'bash' && stream === 'stdout' && channel === 'process' && !confirmed
  return weight(skipped ? 'none' : 'unsure', `its origin is unknown: ${why}`)
}
