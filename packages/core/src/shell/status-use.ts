// What becomes of a step's status once it is in `$?`, PIPESTATUS or `$LASTEXITCODE`. This is the one place that follows it.
import { escapeRegExp } from '../text/text.ts'
import type { Flow } from './flow.ts'
import { reachesOutput } from './output/sources.ts'
import { readersOf, stepsAfter } from './step.ts'
import type { Step } from './step.ts'
import { isProgram } from './syntax/powershell/commands.ts'

export type StatusUse =
  /** `x; echo $?` */
  | { is: 'shown' }
  /** `x; [ $? -ne 0 ]`, `x; case $? in`, `x; exit $?`. `holdsOn` is known of a comparison with a number. */
  | { is: 'tested'; test: Step; holdsOn: 'success' | 'failure' | undefined }

/** A variable that has the status. */
interface Holder {
  /** Finds it in a step's text. */
  pattern: RegExp
  isOverwrittenBy: (step: Step) => boolean
  /** The command has saved it, and so can still have it after a loop. */
  isSaved?: true
}

const READS_STATUS = /\$\{?\?|PIPESTATUS|LASTEXITCODE/i
const DECIDES = /^(?:test|\[\[?|\(\(|exit|return|throw)$/
const COMPARISON = /^\}?"? (-eq|==?|-ne|!=|-gt) "?(\d+)\b/
/** What comes before the subject of a `case` or a `switch`, which is no step. */
const BEFORE_SUBJECT = String.raw`\b(?:case\s{1,8}"?|switch[\s\w-]{0,40}\(\s{0,8})(?:\$\{?)?`

const depthOf = ({ position }: Step): number => position.discards.filter(each => each === 'substitution').length

/** It is in no deeper a substitution than the step. */
const isPeer = (later: Step, step: Step): boolean => depthOf(later) <= depthOf(step)

/** `${PIPESTATUS[1]}` is the second stage's, and `$PIPESTATUS` the first's. */
function stagePattern(step: Step, { steps }: Flow): RegExp {
  const earlier = steps.filter(each => readersOf(each).includes(step))
  const index = new Set(earlier.map(each => each.streams.stdout)).size
  const bare = index === 0 ? String.raw`|(?!\[)` : ''
  return new RegExp(String.raw`PIPESTATUS(?:\[(?:${index}|[^\d\]][^\]]*)\]${bare})`)
}

function firstHolders(step: Step, flow: Flow): Holder[] {
  const isOverwrittenBy = (later: Step): boolean => isPeer(later, step)
  const last = step.position.discards.includes('pipe') ? [] : [{ pattern: /\$\{?\?/, isOverwrittenBy }]
  if (flow.shell === 'bash') return [...last, { pattern: stagePattern(step, flow), isOverwrittenBy }]
  if (!isProgram(step.syntax)) return last
  return [...last, { pattern: /\$(?:global:)?LASTEXITCODE/i, isOverwrittenBy: later => isProgram(later.syntax) }]
}

const assignedBy = ({ syntax }: Step): string[] =>
  [...(syntax.words.length === 0 ? syntax.assignments : []), ...(syntax.declarations ?? [])].map(({ name }) => name)

/** `$rc`, `${rc}`, or `rc` in arithmetic. A name of PowerShell's has its `$`. */
function savedIn(name: string): Holder {
  const start = name.startsWith('$') ? '' : String.raw`(?:\$\{?|(?<=\(\([^)]{0,80})\b)`
  const pattern = new RegExp(String.raw`${start}${escapeRegExp(name)}\b`, 'i')
  // `codes+=($?)` keeps what was there.
  const isOverwrittenBy = (later: Step): boolean => assignedBy(later).includes(name) && !later.text.includes('+=')
  return { pattern, isOverwrittenBy, isSaved: true }
}

function textOf({ text, streams: { stdin } }: Step): string {
  return stdin.from === 'text' ? `${text} ${stdin.word.value}` : text
}

function testBy(test: Step, { pattern }: Holder): StatusUse {
  const [, operator = '', number] = COMPARISON.exec(test.text.split(pattern)[1] ?? '') ?? []
  const isEquality = /^(?:-eq|=)/.test(operator)
  if (number === '0') return { is: 'tested', test, holdsOn: isEquality ? 'success' : 'failure' }
  return { is: 'tested', test, holdsOn: isEquality ? 'failure' : undefined }
}

const isSubjectIn = (text: string, { pattern }: Holder): boolean =>
  new RegExp(BEFORE_SUBJECT + pattern.source, 'i').test(text)

/** Undefined if the status reaches neither the output nor a test. */
export function useOfStatus(step: Step, flow: Flow): StatusUse | undefined {
  if (!READS_STATUS.test(flow.source)) return undefined
  let holders = firstHolders(step, flow)
  let readTo = step.span.end
  for (const later of stepsAfter(step, flow.steps)) {
    // `x && y; echo $?`: y does not run after x has failed.
    if (later.position.after && later.position.after.index >= step.index && !step.position.beforeLastStage) continue
    // After a loop, only the status of its last pass is left.
    if (step.position.repeats && !later.position.repeats) holders = holders.filter(holder => holder.isSaved)
    const between = flow.source.slice(readTo, later.span.end)
    if (holders.some(holder => isSubjectIn(between, holder))) return { is: 'tested', test: later, holdsOn: undefined }
    readTo = later.span.end

    // A substitution is read with the step that it is in.
    const text = isPeer(later, step) ? textOf(later) : ''
    const read = holders.find(({ pattern }) => pattern.test(text))
    const saved = read ? assignedBy(later) : []
    const decides = DECIDES.test(later.invocation.name) || later.position.discards.includes('condition')
    if (read && decides && saved.length === 0) return testBy(later, read)
    if (read && saved.length === 0 && reachesOutput(later, flow)) return { is: 'shown' }
    holders = [...holders.filter(holder => !holder.isOverwrittenBy(later)), ...saved.map(savedIn)]
    if (holders.length === 0) break
  }
  return undefined
}

/** For a step in a loop that its success ends: the most tries, or NaN if we cannot tell. */
export function triesOf(step: Step, flow: Flow): number | undefined {
  const { tries, repeats } = step.position
  if (tries !== undefined || !repeats) return tries
  // `x; [ $? -eq 0 ] && break`
  const use = useOfStatus(step, flow)
  return use?.is === 'tested' && use.holdsOn === 'success' ? use.test.position.tries : undefined
}
