// What a recorded code says by itself: what it means, and whether it is as good as the program's own failure line.
import type { Flow } from '../shell/flow.ts'
import { filesRead, normalPath } from '../shell/output/sources.ts'
import { isInterpreter } from '../shell/programs/invocation.ts'
import { unsigned } from '../shell/programs/answer.ts'
import { readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { wrapperThatExited } from '../steps/ending.ts'
import { lastSinkOf } from '../steps/neighbours.ts'
import { runsTests, tidies } from '../steps/purpose.ts'
import type { Inspector } from './configured.ts'
import { isCatchAll } from './rule.ts'
import type { CodeMeanings, FailureRule } from './rule.ts'

const USUAL_OWN_CODES = [1, 2]

function meaningsFor({ invocation }: Step, { matcher }: Inspector): CodeMeanings | undefined {
  const { meaningsOf } = matcher.catalogue
  if (invocation.origin === 'project') return undefined
  const { command, operands, name } = invocation
  return meaningsOf.get(`${command} ${operands[0]}`) ?? meaningsOf.get(command) ?? meaningsOf.get(name)
}

/** `python -m pytest` also exits 1 if pytest is not installed. */
function mayBeWrappers({ invocation }: Step, code: number): boolean {
  return invocation.wrappers.some(
    ({ wraps }) => wraps.ownFailure === 'visible' && (wraps.ownCodes ?? USUAL_OWN_CODES).includes(code),
  )
}

/** In a few words. Undefined if we know none, or the code may be another program's. */
export function meaningOf(step: Step, code: number, flow: Flow, inspector: Inspector): string | undefined {
  const { catalogue } = inspector.matcher
  const { invocation } = step
  const key = unsigned(code)
  const wrapper = wrapperThatExited(step, code)
  const teams = inspector.codeRules.find(rule => key in rule.codes && rule.command.matches(invocation))
  if (teams && !wrapper) return teams.codes[key]

  const own = wrapper ? catalogue.meaningsOf.get(wrapper.name) : meaningsFor(step, inspector)
  if (own && key in own.codes) return wrapper || !mayBeWrappers(step, code) ? own.codes[key] : undefined
  // `npm run build` passes on whatever its script exited with.
  if (!wrapper && invocation.program.output?.kind === 'tasks') return undefined
  const systems = catalogue.systemCodes.filter(({ holdsIn }) => holdsIn(flow.shell, catalogue.platform))
  return systems.find(({ codes }) => key in codes)?.codes[key]
}

/** `ruff check | wc -l`, `eslint -f json >report; jq length report`: the command is after the findings. */
function isCounted(step: Step, { steps }: Flow): boolean {
  const sink = lastSinkOf(step)
  const file = sink.to === 'file' ? normalPath(sink.path) : undefined
  const ofFile = steps.filter(each => each.index > step.index && filesRead(each).includes(file!))
  const readers = [...readersOf(step), ...ofFile, ...ofFile.flatMap(readersOf)]
  const showsLines = ({ invocation: { program, flags } }: Step): boolean =>
    program.output?.keeps !== undefined || (program.searches === true && !flags.has('-c') && !flags.has('--count'))
  return sink.to === 'substitution' || !readers.every(showsLines)
}

/** `python3 job.py`, `go run .`, `docker run image`: the code is that of somebody's own program. */
function runsOthersProgram(step: Step, flow: Flow): boolean {
  const { invocation } = step
  if (runsTests(step, flow) || invocation.program.output?.kind === 'tasks') return false
  return invocation.origin === 'project' || isInterpreter(invocation) || invocation.operands.slice(0, 2).includes('run')
}

/** Whether we would block this program's own failure line, had a filter kept it. */
export function blocksByCode(step: Step, code: number, flow: Flow, inspector: Inspector): boolean {
  const { matcher, actions, ignores, userRules, codeRules } = inspector
  const { invocation } = step
  if (wrapperThatExited(step, code)) return false
  const teams = [...userRules, ...codeRules].filter(rule => rule.command?.matches(invocation))
  if (teams.some(rule => rule.action === 'error' && !ignores(rule.id, step))) return !isCounted(step, flow)
  if (runsOthersProgram(step, flow) || tidies(step, flow)) return false
  if (meaningsFor(step, inspector)?.mild?.includes(code)) return false

  function isOwnFailure(rule: FailureRule): boolean {
    const { programs = [], kind, task, failsWithZero } = rule
    if (!programs.includes(invocation.name) && !programs.includes(invocation.command)) return false
    if (kind === 'crash' || kind === 'warning' || failsWithZero || isCatchAll(rule)) return false
    const mayReportFindings = task !== undefined || invocation.program.output?.kind === 'tasks'
    if (mayReportFindings && isCounted(step, flow)) return false
    return task !== 'tests' || runsTests(step, flow)
  }
  const blocks = ({ id, action }: FailureRule): boolean => (actions.get(id) ?? action) === 'error' && !ignores(id, step)
  return matcher.catalogue.rules.some(rule => isOwnFailure(rule) && blocks(rule))
}
