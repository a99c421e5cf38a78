// Tests that pass often log errors on purpose. Did a step run tests that passed?
import { suggests } from '../shell/step.ts'
import type { Flow, Step } from '../shell/step.ts'
import type { StreamContext } from './context.ts'
import type { FailureCatalogue, SuccessLine } from './rule.ts'

/** The last line by which one runner's tests passed. */
export interface Pass {
  success: SuccessLine
  /** Its offset. Infinity if it is in the other stream, whose order we do not know. */
  at: number
}

const everywhere = new WeakMap<RegExp, RegExp>()

/** The pattern's matches, as lines of the text, up to `limit` of them. */
export function linesMatching(pattern: RegExp, text: string, limit: number = Infinity): RegExpExecArray[] {
  if (!everywhere.has(pattern)) everywhere.set(pattern, new RegExp(pattern.source, `${pattern.flags}gm`))
  // Not `matchAll`, which copies the regex each time.
  const global = everywhere.get(pattern)!
  const found: RegExpExecArray[] = []
  global.lastIndex = 0
  for (let match = global.exec(text); match; match = global.exec(text)) {
    if (found.push(match) >= limit || match[0] === '') break
  }
  return found
}

export function findPasses(text: string, elsewhere: string, command: string, { successes }: FailureCatalogue): Pass[] {
  return successes.flatMap(success => {
    const { passed } = success
    if (!passed) return []
    // A line that the command itself spells out is an `echo`'s.
    const lastIn = (output: string): number | undefined =>
      linesMatching(passed, output).findLast(line => !command.includes(line[0]))?.index
    const at = lastIn(elsewhere) === undefined ? lastIn(text) : Infinity
    return at === undefined ? [] : [{ success, at }]
  })
}

/** A test runner, or a task that is named for tests. */
export function runsTests(step: Step, flow: Flow): boolean {
  const kind = step.invocation.program.output?.kind
  return kind === 'tests' || (kind === 'tasks' && suggests(step, 'tests', flow))
}

/** Whether the step could have printed the pass. */
export function mayOwn(step: Step, { success }: Pass, { flow, producers, viewers }: StreamContext): boolean {
  const isItsRunner = (each: Step): boolean => success.commands.includes(each.invocation.command)
  if (isItsRunner(step) || runsTests(step, flow)) return true
  if (flow.steps.some(isItsRunner)) return false
  if (step.invocation.program.output?.kind === 'tasks' || suggests(step, 'tests', flow)) return true
  const displays =
    viewers.length > 0 ||
    flow.steps.some(each => each.invocation.files.length > 0 && each.invocation.program.output?.kind === 'stored')
  return producers.length === 1 && producers[0] === step && !displays
}
