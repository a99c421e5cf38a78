// The paths that bash can take through a command, and the records that each leaves in the log.
import type { Flow } from '../../shell/flow.ts'
import type { Branch, Chain, Command, Loop, Node, Pipeline } from '../../shell/syntax/tree.ts'
import { keyOf } from './log.ts'
import { mayAbandonLine, opaqueCommands } from './unseen.ts'

/** What sets `PIPESTATUS` once. */
export interface Unit {
  /** The records that it causes as it starts. A subshell causes none. */
  keys: string[]
  /** What each code in `PIPESTATUS` belongs to. Empty if the codes cannot be trusted. */
  stages: Node[]
  negated: boolean
  /** It may run code in the shell itself that we have not read, and that could stop the recorder. */
  isOpaque: boolean
  ok: Target
  fail: Target
  /** After an error in an expansion, bash drops the rest of the line and goes on with a later one. */
  abandon: LaterLines
}

/** A choice that leaves no record. */
interface Fork {
  next: Target[]
}

export type Target = Unit | Fork | 'end'

export interface LaterLines {
  all: Target
  /** Only those that may start without a record, as a subshell does. */
  unrecorded: Target
}

export const NO_LINES: LaterLines = { all: 'end', unrecorded: 'end' }

/** Where the shell goes after a part of the command. */
interface Onward {
  ok: Target
  fail: Target
  abandon: LaterLines
  negated: boolean
  /** The enclosing loops, outermost first. */
  loops: Record<'break' | 'continue', Target>[]
  isOpaque: (command: Command) => boolean
}

const always = (onward: Onward, target: Target): Onward => ({ ...onward, ok: target, fail: target })

function unit(keys: string[], stages: Node[], { ok, fail, abandon, negated }: Onward): Unit {
  return { keys, stages, negated, isOpaque: false, ok, fail, abandon }
}

function withLine(entry: Target, { all, unrecorded }: LaterLines): LaterLines {
  const startsWithRecord = entry !== 'end' && 'keys' in entry && entry.keys.length > 0
  return { all: { next: [entry, all] }, unrecorded: startsWithRecord ? unrecorded : { next: [entry, unrecorded] } }
}

export function graphOf(flow: Flow): Target {
  const { tree } = flow
  const isOpaque = opaqueCommands(flow)
  let onward: Onward = { ok: 'end', fail: 'end', abandon: NO_LINES, negated: false, loops: [], isOpaque }
  for (const item of (tree.type === 'list' ? tree.items : [tree]).toReversed()) {
    const entry = entryOf(item, onward)
    onward = { ...always(onward, entry), abandon: withLine(entry, onward.abandon) }
  }
  return onward.ok
}

function entryOf(node: Node, onward: Onward): Target {
  switch (node.type) {
    case 'command':
      return commandEntry(node, onward)
    case 'pipeline':
      return pipelineEntry(node, onward)
    case 'chain':
      return chainEntry(node, onward)
    case 'list':
      return listEntry(node.items, onward)
    case 'branch':
      return node.kind === 'if' ? ifEntry(node, onward) : caseEntry(node, onward)
    case 'loop':
      return loopEntry(node, onward)
    case 'group':
      return entryOf(node.body, onward)
    case 'subshell':
      // After `! (x)`, some releases leave the inverted status in PIPESTATUS.
      return unit([], onward.negated ? [] : [node], onward)
    case 'redirected': {
      const body = entryOf(node.body, onward)
      // A `!` does not always invert this failure.
      const failedRedirect = unit([], [], onward.negated ? onward : always(onward, onward.fail))
      return node.body.type === 'subshell' ? body : { next: [body, failedRedirect] }
    }
    case 'function':
    case 'background':
      return unit([], [], always(onward, onward.ok))
  }
}

function commandEntry(command: Command, onward: Onward): Unit {
  const [name, count] = command.words.map(word => word.value)
  // bash 3.2 does not set PIPESTATUS for `[[` and `((`.
  if (command.opening === undefined) return unit([name === '[[' ? '[[' : '(('], [], onward)
  const keys = [keyOf(command.opening)]
  if (name === 'exit') return unit(keys, [], always(onward, 'end'))
  if ((name === 'break' || name === 'continue') && onward.loops.length > 0) {
    const levels = Math.min(onward.loops.length, Math.max(1, Number(count) || 1))
    return unit(keys, [], always(onward, onward.loops.at(-levels)![name]))
  }
  const isOpaque = onward.isOpaque(command)
  const abandon = isOpaque || mayAbandonLine(command) ? onward.abandon : NO_LINES
  return { ...unit(keys, [command], onward), isOpaque, abandon }
}

function pipelineEntry({ stages, negated }: Pipeline, outer: Onward): Target {
  const onward = negated ? { ...outer, ok: outer.fail, fail: outer.ok, negated } : outer
  if (stages.length === 1) return entryOf(stages[0]!, onward)
  const openings = stages.flatMap(stage => (stage.type === 'command' ? (stage.opening ?? []) : []))
  // Each stage is expanded in a process of its own, so no error there drops the line.
  return unit(openings.map(keyOf), stages, { ...onward, abandon: NO_LINES })
}

function chainEntry({ links, operators }: Chain, outer: Onward): Target {
  let onward = outer
  for (let index = links.length - 1; index > 0; index--) {
    const entry = entryOf(links[index]!, onward)
    onward = operators[index - 1] === '&&' ? { ...onward, ok: entry } : { ...onward, fail: entry }
  }
  return entryOf(links[0]!, onward)
}

function listEntry(items: Node[], onward: Onward): Target {
  let entry: Target | undefined
  for (const item of items.toReversed()) entry = entryOf(item, entry ? always(onward, entry) : onward)
  return entry ?? onward.ok
}

function ifEntry({ conditions, bodies }: Branch, onward: Onward): Target {
  const otherwise = bodies[conditions.length]
  let entry = otherwise ? entryOf(otherwise, onward) : onward.ok
  for (let index = conditions.length - 1; index >= 0; index--) {
    entry = entryOf(conditions[index]!, { ...onward, ok: entryOf(bodies[index]!, onward), fail: entry })
  }
  return entry
}

function caseEntry({ kind, bodies }: Branch, onward: Onward): Unit {
  const arms: Fork = { next: [onward.ok] }
  const afterArm = kind === 'case' ? onward : always(onward, { next: [arms, onward.fail] })
  arms.next.push(...bodies.map(body => entryOf(body, afterArm)))
  return unit(['case'], [], always(onward, arms))
}

function loopEntry({ kind, condition, body }: Loop, onward: Onward): Fork {
  const after: Fork = { next: [onward.ok, onward.fail] }
  const again: Fork = { next: [] }
  const loops = [...onward.loops, { break: after, continue: again }]
  const turn = entryOf(body, { ...always(onward, again), loops })
  const goesOn = { ...onward, loops, ok: turn, fail: after }
  if (kind === 'for') again.next.push(unit(['for'], [], always(onward, turn)), after)
  // Each turn starts with the loop's first or third expression, and then its test.
  else if (kind === 'arithmetic') again.next.push(unit(['((', '(('], [], goesOn))
  else again.next.push(entryOf(condition!, kind === 'while' ? goesOn : { ...goesOn, ok: after, fail: turn }))
  return again
}

/** The units that can come first from here, through any forks. */
export function nextUnits(target: Target): (Unit | 'end')[] {
  if (target === 'end' || 'keys' in target) return [target]
  const reached = new Set<Target>([target])
  const units: (Unit | 'end')[] = []
  for (const each of reached) {
    if (each === 'end' || 'keys' in each) units.push(each)
    else for (const next of each.next) reached.add(next)
  }
  return units
}

/** Every unit that can come from here on. */
export function unitsFrom(targets: Target[]): Unit[] {
  const reached = new Set(targets)
  const units: Unit[] = []
  for (const each of reached) {
    if (each === 'end') continue
    if ('keys' in each) units.push(each)
    for (const next of 'keys' in each ? [each.ok, each.fail, each.abandon.all] : each.next) reached.add(next)
  }
  return units
}
