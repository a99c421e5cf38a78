// Does the output show, or could it hide, a complaint? Stdout may hold stderr too, so both are read.
import type { Outcome } from '../outcome/outcome.ts'
import { linesOf, plain, quote } from '../rules/text.ts'
import { hasFlag } from '../shell/flags.ts'
import type { Flow } from '../shell/flow.ts'
import { COMPLAINT_WORDS, isShellLabel, labelOf, SYSTEM_ERRORS } from '../shell/messages.ts'
import { nameOf, tracesCommands } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { clearedByCode } from './suspects.ts'
import type { Suspect } from './suspects.ts'

const MAX_LINE_CHARS = 2000
const TIMING = /^(?:real|user|sys)\s+\d[\dms.,]*$|^[\d.]+user [\d.]+system |^\d+inputs\+\d+outputs /
const COMPLAINT = /bash: line \d|^(?:Failed to|Cannot|Can't|Could not|Unable to) /
const GENERAL_LABELS = new Set(
  [...COMPLAINT_WORDS, 'warning', 'usage', 'err', 'parse error'].map(word => word.toLowerCase()),
)

function unexplainedLines(text: string, suspects: Suspect[]): string[] {
  const harmless = suspects.flatMap(({ queries }) => queries.flatMap(query => query.harmless ?? []))
  if (suspects.some(({ step }) => step.timed || step.wrappers.some(wrapper => wrapper.name === 'time')))
    harmless.push(TIMING)
  if (tracesCommands(suspects.map(({ step }) => step))) harmless.push(/^\++ /)
  return linesOf(plain(text)).filter(
    line => line.length > MAX_LINE_CHARS || !harmless.some(pattern => pattern.test(line)),
  )
}

function isComplaint(line: string, programs: Set<string>): boolean {
  const label = labelOf(line)
  if (
    label !== undefined &&
    (isShellLabel(label) || programs.has(label.toLowerCase()) || GENERAL_LABELS.has(label.toLowerCase()))
  )
    return true
  // A complaint can follow output that has no final line break.
  return (
    SYSTEM_ERRORS.some(error => line.includes(error)) ||
    COMPLAINT.test(line) ||
    [...programs].some(
      name =>
        name.length > 2 &&
        line.includes(`${name}: `) &&
        /\b(?:cannot|invalid|illegal|unexpected|failed|error)\b/.test(line),
    )
  )
}

/** The text of an `echo` with nothing to expand. */
export function fixedText({ traits, args }: Step): string | undefined {
  if (traits.role !== 'says' || args.some(word => !word.literal || /[\\%*?{~]/.test(word.value))) return undefined
  return args.map(word => word.value).join(' ')
}

/** The steps whose own output may be in stdout. */
function writersOf(suspects: Suspect[]): Suspect[] {
  const last = suspects.findLast(suspect => suspect.answer)!
  return suspects.filter(suspect => {
    const { step, answer, queries } = suspect
    if (step.stdout.to !== 'stdout' || (step.traits.mute && !step.flags.has('-v'))) return false
    if (
      queries.some(query => query.confirms) &&
      hasFlag(step, ['-q', '--quiet']) &&
      !hasFlag(step, ['--json', '--stats'])
    )
      return false
    return !(
      suspect === last &&
      (answer?.silent || answer?.prints) &&
      !step.repeats &&
      !hasFlag(step, answer.printsWith)
    )
  })
}

/** Why the output forbids an annotation, or undefined if it does not. */
export function vetoIn(outcome: Outcome, suspects: Suspect[], flow: Flow, code: number): string | undefined {
  const mayHoldStderr =
    outcome.merged || outcome.channel === 'job' || suspects.some(({ step }) => step.stderr.to === 'stdout')
  if (outcome.stderr.partial || (outcome.stdout.partial && mayHoldStderr))
    return 'some of the output is missing, and may have held an error'
  const [complaint] = unexplainedLines(outcome.stderr.text, suspects)
  if (complaint !== undefined) return `stderr has ${quote(complaint, 120)}`

  const writers = writersOf(suspects)
  const fixed = writers.map(({ step }) => fixedText(step))
  const said = fixed.join('\n')
  const lines = unexplainedLines(outcome.stdout.text, suspects).filter(
    line => !said.includes(line) && !suspects.some(({ answer }) => answer?.prints?.test(line)),
  )
  if (lines.length === 0) return undefined
  if (!fixed.includes(undefined)) return `no step prints ${quote(lines[0]!, 120)} when it gives that answer`

  const programs = new Set(
    suspects.flatMap(({ step }) => [step.program, ...step.wrappers.map(wrapper => wrapper.name)]),
  )
  const diagnostic = lines.find(
    line => isComplaint(line, programs) || suspects.some(({ step }) => step.traits.strays?.test(line)),
  )
  if (diagnostic !== undefined) return `the output has ${quote(diagnostic, 120)}`
  const unlabelled = suspects.find(
    suspect => suspect.step.traits.fails === 'unlabelled' && !clearedByCode(suspect, flow, code),
  )
  return unlabelled && `a complaint from ${nameOf(unlabelled.step)} could not be told from the rest of the output`
}
