// The paths that bash can take through a command, and the records that each leaves in the log.
import type { Branch, Chain, Command, Loop, Node, Pipeline } from '../shell/tree.ts'
import { keyOf } from './log.ts'

/** What sets `PIPESTATUS` once. */
export interface Unit {
  /** The records that it causes as it starts. A subshell causes none. */
  keys: string[]
  /** What each code in `PIPESTATUS` belongs to. Empty if the codes cannot be trusted. */
  stages: Node[]
  negated: boolean
  ok: Target
  fail: Target
  /** After an error in an expansion, bash drops the rest of the line and goes on with a later one. */
  abandon: Target
}

/** A choice that leaves no record. */
interface Fork {
  next: Target[]
}

export type Target = Unit | Fork | 'end'

/** Where the shell goes after a part of the command. */
interface Exits {
  ok: Target
  fail: Target
  abandon: Target
  negated: boolean
  /** The enclosing loops, outermost first. */
  loops: Record<'break' | 'continue', Target>[]
}

const always = (exits: Exits, target: Target): Exits => ({ ...exits, ok: target, fail: target })

function unit(keys: string[], stages: Node[], { ok, fail, abandon, negated }: Exits): Unit {
  return { keys, stages, negated, ok, fail, abandon }
}

export function graphOf(tree: Node): Target {
  let exits: Exits = { ok: 'end', fail: 'end', abandon: 'end', negated: false, loops: [] }
  for (const item of (tree.type === 'list' ? tree.items : [tree]).toReversed()) {
    const entry = entryOf(item, exits)
    exits = { ...always(exits, entry), abandon: { next: [entry, exits.abandon] } }
  }
  return exits.ok
}

function entryOf(node: Node, exits: Exits): Target {
  switch (node.type) {
    case 'command':
      return commandEntry(node, exits)
    case 'pipeline':
      return pipelineEntry(node, exits)
    case 'chain':
      return chainEntry(node, exits)
    case 'list':
      return listEntry(node.items, exits)
    case 'branch':
      return node.kind === 'if' ? ifEntry(node, exits) : caseEntry(node, exits)
    case 'loop':
      return loopEntry(node, exits)
    case 'group':
      return entryOf(node.body, exits)
    case 'subshell':
      // After `! (x)`, some releases leave the inverted status in PIPESTATUS.
      return unit([], exits.negated ? [] : [node], exits)
    case 'redirected': {
      const body = entryOf(node.body, exits)
      // A `!` does not always invert this failure.
      const failedRedirect = unit([], [], exits.negated ? exits : always(exits, exits.fail))
      return node.body.type === 'subshell' ? body : { next: [body, failedRedirect] }
    }
    case 'function':
    case 'background':
      return unit([], [], always(exits, exits.ok))
  }
}

function commandEntry(command: Command, exits: Exits): Unit {
  const [name, count] = command.words.map(word => word.value)
  // bash 3.2 does not set PIPESTATUS for `[[` and `((`.
  if (command.opening === undefined) return unit([name === '[[' ? '[[' : '(('], [], exits)
  const keys = [keyOf(command.opening)]
  if (name === 'exit') return unit(keys, [], always(exits, 'end'))
  if ((name === 'break' || name === 'continue') && exits.loops.length > 0) {
    const levels = Math.min(exits.loops.length, Math.max(1, Number(count) || 1))
    return unit(keys, [], always(exits, exits.loops.at(-levels)![name]))
  }
  return unit(keys, [command], exits)
}

function pipelineEntry({ stages, negated }: Pipeline, outer: Exits): Target {
  const exits = negated ? { ...outer, ok: outer.fail, fail: outer.ok, negated } : outer
  if (stages.length === 1) return entryOf(stages[0]!, exits)
  const openings = stages.flatMap(stage => (stage.type === 'command' ? (stage.opening ?? []) : []))
  return unit(openings.map(keyOf), stages, exits)
}

function chainEntry({ links, operators }: Chain, outer: Exits): Target {
  let exits = outer
  for (let index = links.length - 1; index > 0; index--) {
    const entry = entryOf(links[index]!, exits)
    exits = operators[index - 1] === '&&' ? { ...exits, ok: entry } : { ...exits, fail: entry }
  }
  return entryOf(links[0]!, exits)
}

function listEntry(items: Node[], exits: Exits): Target {
  let entry: Target | undefined
  for (const item of items.toReversed()) entry = entryOf(item, entry ? always(exits, entry) : exits)
  return entry ?? exits.ok
}

function ifEntry({ conditions, bodies }: Branch, exits: Exits): Target {
  const otherwise = bodies[conditions.length]
  let entry = otherwise ? entryOf(otherwise, exits) : exits.ok
  for (let index = conditions.length - 1; index >= 0; index--) {
    entry = entryOf(conditions[index]!, { ...exits, ok: entryOf(bodies[index]!, exits), fail: entry })
  }
  return entry
}

function caseEntry({ kind, bodies }: Branch, exits: Exits): Unit {
  const arms: Fork = { next: [exits.ok] }
  const afterArm = kind === 'case' ? exits : always(exits, { next: [arms, exits.fail] })
  arms.next.push(...bodies.map(body => entryOf(body, afterArm)))
  return unit(['case'], [], always(exits, arms))
}

function loopEntry({ kind, condition, body }: Loop, exits: Exits): Fork {
  const after: Fork = { next: [exits.ok, exits.fail] }
  const again: Fork = { next: [] }
  const loops = [...exits.loops, { break: after, continue: again }]
  const pass = entryOf(body, { ...always(exits, again), loops })
  const goesOn = { ...exits, loops, ok: pass, fail: after }
  if (kind === 'for') again.next.push(unit(['for'], [], always(exits, pass)), after)
  // Each pass starts with the loop's first or third expression, and then its test.
  else if (kind === 'arithmetic') again.next.push(unit(['((', '(('], [], goesOn))
  else again.next.push(entryOf(condition!, kind === 'while' ? goesOn : { ...goesOn, ok: after, fail: pass }))
  return again
}

/** The units that can come first from here, through any forks. */
export function nextUnits(target: Target): (Unit | 'end')[] {
  const reached = new Set([target])
  const units: (Unit | 'end')[] = []
  for (const each of reached) {
    if (each === 'end' || 'keys' in each) units.push(each)
    else for (const next of each.next) reached.add(next)
  }
  return units
}
