// The one question that both engines ask of the recorder: what did this step exit with?
import type { Outcome } from '../outcome/outcome.ts'
import { UNKNOWN } from '../outcome/statuses.ts'
import type { StepStatus } from '../outcome/statuses.ts'
import { EXPANDS, redirectedFiles } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'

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

export function statusOf(step: Step, outcome: Outcome): StepStatus {
  const status = outcome.statuses?.(step) ?? UNKNOWN
  const isOne = status.kind === 'exited' && status.codes.includes(1)
  // The shell's complaint is in the output, where the text rules find it.
  return isOne && mayNotHaveStarted(step, outcome) ? UNKNOWN : status
}
