// Lines that show no failure, whichever step printed them.
import { reportedExit } from '../../shell/output/error-records.ts'
import { inlineCode, readersOf, stopsReading } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { isAnswer } from '../../shell/flow.ts'
import type { StreamContext } from '../inspected.ts'
import { nearbyText } from './excerpt.ts'
import type { Match } from './match.ts'

/** How far above a task runner's summary its recipe's last words may be. */
const RECIPE_CHARS = 1000

/** LaTeX warns of undefined references, and its next run over the same document resolves them. */
export function isSuperseded({ rule: { passEnd }, passage, end }: Match): boolean {
  if (!passEnd) return false
  const [first, ...later] = [...passage.text.slice(end).matchAll(new RegExp(passEnd, 'gm'))].map(found => found[1])
  return first !== undefined && later.includes(first)
}

function spellsOut(step: Step, text: string, { judge }: StreamContext): boolean {
  const { program, args } = step.invocation
  const { stdin, stdout } = step.streams
  // `cat <<EOF`
  if (stdin.from === 'text' && program.output?.verbatim) return stdin.word.value.includes(text)
  // `echo "BUILD FAILED"`
  if (program.output?.kind === 'arguments') return stdout.to !== 'file' && args.some(word => word.value.includes(text))
  // `git commit` repeats its message.
  if (program.output?.quotesMessage?.test(text)) return true
  // `python -c "print('BUILD FAILED')"`
  return inlineCode(step)?.includes(text) === true && !judge(step).statusLost
}

export function repeatsCommand({ line, passage }: Match, context: StreamContext): boolean {
  // `set -x`
  if (line.startsWith('+') && context.flow.traces) return true
  const text = line.trim()
  return passage.stream === 'stdout' && context.flow.steps.some(step => spellsOut(step, text, context))
}

/** PowerShell can report `git diff --quiet`'s 1 as an error. */
export function reportsAnswer({ passage, start }: Match, suspects: Step[], { flow }: StreamContext): boolean {
  const exit = flow.shell === 'pwsh' ? reportedExit(passage.text, start) : undefined
  return exit !== undefined && suspects.some(step => isAnswer(step, exit.code, flow))
}

/** `git rebase --abort; git status` says "No rebase in progress?". */
export function saysNothingToDo({ line }: Match, { flow, judge }: StreamContext): boolean {
  if (!flow.steps.some(step => step.invocation.program.errors?.nothingToDo?.test(line))) return false
  // After `git pull --rebase || git rebase --abort` it shows that the pull failed for another cause.
  return !flow.steps.some(step => judge(step).intent === 'followed-up')
}

/** `python rows.py | head -1` ends in BrokenPipeError. */
export function isAboutClosedPipe(match: Match, { steps, catalogue }: Flow): boolean {
  const { rule, passage } = match
  if (rule.kind === 'warning' || !steps.some(step => step.streams.stdout.to === 'pipe')) return false
  if (rule.kind !== 'summary') return catalogue.phrases.brokenPipe.test(nearbyText(match))
  // `make rows | head -3`: a task runner sums up whatever ended its recipe. A test runner speaks of its tests.
  const sumsUpRecipe = rule.task === undefined && steps.some(step => readersOf(step).some(stopsReading))
  return (
    sumsUpRecipe &&
    catalogue.phrases.brokenPipe.test(passage.text.slice(Math.max(0, match.start - RECIPE_CHARS), match.end))
  )
}
