// How did a step end? This is the one place that says whether an exit code is a failure.
import type { Outcome } from '../outcome/outcome.ts'
import { isAnswer } from '../shell/flow.ts'
import { keptOf } from '../shell/output/filters.ts'
import type { Wrapper } from '../shell/programs/invocation.ts'
import { isProducer } from '../shell/output/sources.ts'
import { EXPANDS, isVisible, readersOf, redirectedFiles, stopsReading } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { countLines } from '../text/text.ts'
import { UNKNOWN } from '../outcome/statuses.ts'
import type { StepStatus } from '../outcome/statuses.ts'

export type Ending =
  | 'ok'
  /** `grep x f` found nothing. */
  | 'answer'
  /** `yes | head -1`: the reader left first. That says nothing of how the step would have ended. */
  | 'closed-pipe'
  /** `timeout 5 x` stopped it. */
  | 'timed-out'
  /** `nvidia-smi` is not installed. */
  | 'absent'
  | 'failed'

/** What a shell reports for a program that SIGPIPE stopped. */
export const SIGPIPE_CODE = 141
const TIMED_OUT_CODE = 124
const NOT_FOUND_CODE = 127
/** A time limit may end in SIGKILL. */
const STOPPED_CODES = [TIMED_OUT_CODE, 137]
/** With these, a wrapper says that it could not run the program, or reach its host. */
const WRAPPERS_CODES = [125, 126, NOT_FOUND_CODE, 255, 9009]

/** bash's own message, in any language: `bash: line 1: out/log: No such file or directory`. */
const SHELL_COMPLAINT = /^bash: .{1,4096}/gm

/** `./deploy >out/log` with no folder `out`: the shell gives the step a 1, but deploy never ran. */
function mayNotHaveStarted(step: Step, { shell, stdout, stderr }: Outcome): boolean {
  const files = shell === 'bash' ? redirectedFiles(step) : []
  if (files.length === 0) return false
  const complaints = [stderr, stdout].flatMap(({ text }) => text.match(SHELL_COMPLAINT) ?? [])
  // `>$dir/log`: the shell names the file as it was expanded, which we do not know.
  const isAbout = (line: string, file: string): boolean => EXPANDS.test(file) || line.includes(`: ${file}: `)
  return complaints.some(line => files.some(file => isAbout(line, file)))
}

/** The one question that both engines ask of the recorder. */
export function statusOf(step: Step, outcome: Outcome): StepStatus {
  const status = outcome.statuses?.(step) ?? UNKNOWN
  const isOne = status.kind === 'exited' && status.codes.includes(1)
  // The shell's complaint is in the output, where the text rules find it.
  return isOne && mayNotHaveStarted(step, outcome) ? UNKNOWN : status
}

/** `timeout 5 x` */
export const hasTimeLimit = ({ invocation }: Step): boolean => invocation.wrappers.some(({ wraps }) => wraps.interrupts)

/** `timeout 5 x` exits 124, and `xargs x` 123, whatever x would have. Undefined if the code can be the program's. */
export function wrapperThatExited({ invocation }: Step, code: number): Wrapper | undefined {
  const isOwn = ({ wraps }: Wrapper): boolean =>
    wraps.collapsesTo !== undefined || (wraps.interrupts === true && STOPPED_CODES.includes(code))
  return invocation.wrappers.find(isOwn) ?? (WRAPPERS_CODES.includes(code) ? invocation.wrappers[0] : undefined)
}

/** `x | head -3` with three lines of output: the reader that may have left before the step had written everything. */
export function earlyReaderOf(step: Step, flow: Flow, { stdout }: Outcome): Step | undefined {
  const reader = readersOf(step).find(stopsReading)
  if (!reader) return undefined
  const { invocation, streams } = reader
  const kept = invocation.program.output?.keeps?.(invocation)
  const wanted = typeof kept === 'object' && 'first' in kept ? kept.first : 0
  const canBeCounted = keptOf(reader, streams.stdout, flow) === 'all' && !stdout.partial
  // A persistent shell's result has lost its last line break.
  const lines = countLines(stdout.text) + Number(stdout.text !== '' && !stdout.text.endsWith('\n'))
  return canBeCounted && lines < wanted ? undefined : reader
}

/** `x | tail`: tail reads to the end, so a 141 is from some other pipe, such as that of `git push` to its remote. */
function readsToTheEnd(reader: Step, flow: Flow, outcome: Outcome): boolean {
  const status = statusOf(reader, outcome)
  const gaveUp = status.kind === 'exited' && status.codes.some(code => code !== 0 && !isAnswer(reader, code, flow))
  return reader.invocation.program.output?.kind === 'stored' && !stopsReading(reader) && !gaveUp
}

function isClosedPipe(step: Step, code: number, flow: Flow, outcome: Outcome): boolean {
  const { invocation, position, streams } = step
  if (code === SIGPIPE_CODE) {
    const readers = readersOf(step)
    const allReadOn = readers.length > 0 && readers.every(reader => readsToTheEnd(reader, flow, outcome))
    return position.beforeLastStage && !allReadOn
  }
  const reader = earlyReaderOf(step, flow, outcome)
  // `x | Select-Object -First 3` stops x outright. If x has a code, it got to its end.
  if (!reader || reader.invocation.program.output?.endsPipeline) return false
  // `python3 rows.py | head -1`: an interpreter turns the closed pipe into an error of its own, and says so.
  if (isVisible(streams.stderr)) {
    // `python3 -m json.tool big.json | head -1` leaves without a word. A viewer that fails does complain.
    const isSilentViewer = invocation.program.output?.kind === 'stored' && outcome.stderr.text === ''
    const errors = outcome.merged ? outcome.stdout : outcome.stderr
    return isSilentViewer || flow.catalogue.phrases.brokenPipe.test(errors.text)
  }
  // `ls | xargs cat 2>&1 | head -1`
  if (invocation.wrappers.some(({ wraps }) => wraps.feeds)) return true
  // `python3 rows.py 2>&1 | head -1`: its complaint was lost too, but we know that it behaves so.
  const isKnown = Boolean(invocation.program.output ?? invocation.program.syntax)
  return isKnown && isProducer(step, flow)
}

export function endingOf(step: Step, code: number, flow: Flow, outcome: Outcome): Ending {
  if (code === 0) return 'ok'
  if (isAnswer(step, code, flow)) return 'answer'
  if (isClosedPipe(step, code, flow, outcome)) return 'closed-pipe'
  // The 127 of `./build` is a script that is missing, or a program that is missing inside it.
  if (code === NOT_FOUND_CODE && step.invocation.origin === 'system') return 'absent'
  return hasTimeLimit(step) && code === TIMED_OUT_CODE ? 'timed-out' : 'failed'
}
