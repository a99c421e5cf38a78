// Is a command worth recording inside its functions and forked shells, and which of those may record their own end?
import type { Flow } from '../../shell/flow.ts'
import { isProducer } from '../../shell/output/sources.ts'
import { isVisible, losesStatus } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Node } from '../../shell/syntax/tree.ts'
import { StatusTable } from '../status-table.ts'
import { graphOf, nextUnits, unitsFrom, unitsWithin } from './graph.ts'
import type { Child, Nesting, Unit } from './graph.ts'

const MAY_BE_NESTED = /[(`{]|\b(?:done|fi|esac)\b/
/** As the last command, these run in the shell itself. */
const BUILTIN = /^(?:echo|printf|true|false|:|cd|pwd|test|\[|exit|export|unset|read|wait|type|set)$/

/** In `a; b` bash may replace itself with b. An EXIT trap prevents that, which turns b's signal into a code. */
export function mayReplaceShell(node: Node | undefined): boolean {
  switch (node?.type) {
    case 'command':
      return node.opening !== undefined && node.words.length > 0 && !BUILTIN.test(node.words[0]!.value)
    case 'list':
      return mayReplaceShell(node.items.at(-1))
    case 'chain':
      return mayReplaceShell(node.links.at(-1))
    case 'pipeline':
      return node.stages.length === 1 && mayReplaceShell(node.stages[0])
    case 'group':
    case 'redirected':
      return mayReplaceShell(node.body)
    default:
      return node?.type === 'subshell'
  }
}

/** A program that we know complains when it fails, unless it is muted. */
function mayFailUnseen(step: Step, flow: Flow): boolean {
  const { errors, asksServer } = step.invocation.program
  if (errors?.shown === 'never-fails' || !losesStatus(step)) return false
  return isProducer(step, flow) || asksServer === true || !isVisible(step.streams.stderr)
}

/** `a; (b)`: the subshell overwrites a's status before the next flat record. */
function isBeforeFork({ ok, fail }: Unit): boolean {
  return [ok, fail]
    .flatMap(nextUnits)
    .some(next => next !== 'end' && next.keys.every(key => typeof key !== 'string') && next.stages.length > 0)
}

const wordsIn = ({ entry }: Child): string[] =>
  unitsFrom([entry]).flatMap(unit => unit.keys.filter(key => typeof key === 'string'))

/** The first words by which a forked shell knows that it may set an EXIT trap. Undefined: record only the top level. */
export function wordsForNesting(flow: Flow): string[] | undefined {
  if (!MAY_BE_NESTED.test(flow.source)) return undefined
  const nesting: Nesting = { flow, children: [], isAmbiguous: false }
  const entry = graphOf(flow, nesting)
  const { children } = nesting
  if (nesting.isAmbiguous || children.length + flow.calls.size === 0) return undefined

  const bodies = [...children.map(child => child.body), ...[...flow.calls.keys()].map(call => flow.scripts.get(call)!)]
  // A lone `$(x)` or `(x)` is left as it is.
  const hidden = bodies.filter(body => body.type !== 'command')
  const overwritten = unitsWithin(entry)
    .filter(isBeforeFork)
    .flatMap(unit => unit.stages)
  const table = new StatusTable(flow)
  if (![...hidden, ...overwritten].some(part => table.stepsIn(part).some(step => mayFailUnseen(step, flow))))
    return undefined

  const unsafe = children.filter(child => child.mayExec && mayReplaceShell(child.body)).flatMap(wordsIn)
  return [...new Set(children.flatMap(wordsIn))].filter(word => /^[\w./-]+$/.test(word) && !unsafe.includes(word))
}
