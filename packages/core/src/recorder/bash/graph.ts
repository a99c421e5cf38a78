// The paths that bash can take through a command, and the records that each leaves in the log.
import type { Flow } from '../../shell/flow.ts'
import type { Branch, Chain, Command, Loop, Node, Pipeline, Word } from '../../shell/syntax/tree.ts'
import { FORK_KEY, keyOf, RETURN_KEY } from './log.ts'
import { mayAbandonLine, opaqueCommands } from './unseen.ts'
import { decidingSubstitution } from '../status-table.ts'

/** What sets `PIPESTATUS` once. */
export interface Unit {
  /** The records that it causes as it starts. Only a nested log has any for a subshell. */
  keys: (string | Child)[]
  /** What each code in `PIPESTATUS` belongs to. Empty if the codes cannot be trusted. */
  stages: Node[]
  negated: boolean
  /** If nothing runs after it, its status is the shell's. */
  isTail: boolean
  /** It may run code in the shell itself that we have not read, and that could stop the recorder. */
  isOpaque: boolean
  ok: Target
  fail: Target
  /** After an error in an expansion, bash drops the rest of the line and goes on with a later one. */
  abandon: LaterLines
}

/** A shell that a unit forks: a subshell, a substitution, or a stage that is no simple command. */
export interface Child {
  body: Node
  entry: Target
  /** The keys that its record in the parent's log can have. */
  firstKeys: Set<string>
  /** Which of the unit's stages has its exit code. */
  stage: number | undefined
  /** bash may replace it with its last program. */
  mayExec: boolean
}

/** What a nested graph is built with, and what it turns out to hold. */
export interface Nesting {
  flow: Flow
  children: Child[]
  /** A fork may be left out, or come out of order, so that another could be taken for it. */
  isAmbiguous: boolean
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
  isTail: boolean
  /** The enclosing loops, outermost first. */
  loops: Record<'break' | 'continue', Target>[]
  isOpaque: (command: Command) => boolean
  nesting: Nesting | undefined
  /** Where `return` goes, in a function that is followed. */
  returns: Target | undefined
}

const AT_END = {
  ok: 'end',
  fail: 'end',
  abandon: NO_LINES,
  negated: false,
  isTail: true,
  loops: [],
  returns: undefined,
} satisfies Partial<Onward>

const always = (onward: Onward, target: Target): Onward => ({ ...onward, ok: target, fail: target, isTail: false })

function unit(keys: Unit['keys'], stages: Node[], { ok, fail, abandon, negated, isTail }: Onward): Unit {
  return { keys, stages, negated, isTail, isOpaque: false, ok, fail, abandon }
}

function withLine(entry: Target, { all, unrecorded }: LaterLines): LaterLines {
  const startsWithRecord = entry !== 'end' && 'keys' in entry && entry.keys.length > 0
  return { all: { next: [entry, all] }, unrecorded: startsWithRecord ? unrecorded : { next: [entry, unrecorded] } }
}

/** With `nesting`, it is the graph of a log that goes into functions and forked shells. */
export function graphOf(flow: Flow, nesting?: Nesting): Target {
  const { tree } = flow
  const isOpaque = opaqueCommands(flow)
  let onward: Onward = { ...AT_END, isOpaque, nesting }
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
      return after(substitutionsIn(node.words, onward), loopEntry(node, onward), onward)
    case 'group':
      return entryOf(node.body, onward)
    case 'subshell':
      // After `! (x)`, some releases leave the inverted status in PIPESTATUS.
      return unit(forked(node, 0, onward), onward.negated ? [] : [node], onward)
    case 'redirected': {
      const body = entryOf(node.body, onward)
      // A `!` does not always invert this failure.
      const failedRedirect = unit([], [], onward.negated ? onward : always(onward, onward.fail))
      const substitutions = substitutionsIn(
        node.redirects.map(each => each.target),
        onward,
      )
      if (node.body.type !== 'subshell') return after(substitutions, { next: [body, failedRedirect] }, onward)
      // A subshell opens its files itself.
      if (substitutions.length > 0) onward.nesting!.isAmbiguous = true
      return onward.nesting ? { next: [body, unit([], onward.negated ? [] : [node.body], onward)] } : body
    }
    case 'function':
    case 'background':
      return unit([], [], always(onward, onward.ok))
  }
}

/** The keys that can come first from here. */
function firstKeysOf(entry: Target): string[] {
  const units = new Set(nextUnits(entry))
  const keys: string[] = []
  for (const each of units) {
    if (each === 'end') continue
    const [first] = each.keys
    if (first !== undefined) keys.push(...(typeof first === 'string' ? [first] : first.firstKeys))
    else for (const next of [...nextUnits(each.ok), ...nextUnits(each.fail)]) units.add(next)
  }
  return keys
}

/** The shell that runs `node`, if the log is nested. */
function forked(node: Node, stage: number | undefined, onward: Onward, isSubstitution = false): Child[] {
  const { nesting } = onward
  if (!nesting) return []
  const inner = node.type === 'redirected' && node.body.type === 'subshell' && !isSubstitution ? node.body : node
  const isSubshell = inner.type === 'subshell' && !isSubstitution
  const body = isSubshell ? inner.body : node
  const inside = { ...onward, ...AT_END }
  // A function that is a stage has had its record in the parent.
  const isCall = node.type === 'command' && !isSubstitution
  const entry = isCall ? callEntry(node, inside) : entryOf(body, inside)
  const firstKeys = new Set(firstKeysOf(entry).map(key => FORK_KEY + key))
  const child = { body, entry, firstKeys, stage, mayExec: isSubshell || isSubstitution }
  nesting.children.push(child)
  return [child]
}

function substitutionsIn(words: Word[], onward: Onward, deciding?: Node): Child[] {
  if (onward.nesting && words.some(word => word.maySkip)) onward.nesting.isAmbiguous = true
  const bodies = onward.nesting ? words.flatMap(word => word.substitutions ?? []) : []
  // `$(<file)` runs no command.
  const running = bodies.filter(body => body.type !== 'command' || body.opening !== '')
  return running.flatMap(body => forked(body, body === deciding ? 0 : undefined, onward, true))
}

const after = (children: Child[], entry: Target, onward: Onward): Target =>
  children.length === 0 ? entry : unit(children, [], always(onward, entry))

/** Its own record, and then its substitutions in the order that bash runs them. */
function keysOf(command: Command, onward: Onward, isStage = false): Unit['keys'] {
  const { opening, words, declarations = [], assignments, redirects } = command
  const key = opening === undefined ? (words[0]!.value === '[[' ? '[[' : '((') : keyOf(opening)
  if (!onward.nesting) return [key]
  const declared = declarations.map(({ value }) => value)
  if ([words, declared].every(some => some.some(word => word.substitutions))) onward.nesting.isAmbiguous = true
  const all = [...words, ...declared, ...assignments.map(({ value }) => value), ...redirects.map(each => each.target)]
  return [key, ...substitutionsIn(all, onward, isStage ? undefined : decidingSubstitution(command))]
}

/** A function's entry repeats the record of its call, and its return has one too. */
function callEntry(call: Command, onward: Onward): Unit {
  const returns = unit([RETURN_KEY], [call], onward)
  const inside = { ...always(onward, returns), negated: false, loops: [], returns }
  const body = entryOf(onward.nesting!.flow.scripts.get(call)!, inside)
  return unit([keyOf(call.opening!)], [], always(onward, body))
}

function commandEntry(command: Command, onward: Onward): Unit {
  const [name, count] = command.words.map(word => word.value)
  const keys = keysOf(command, onward)
  // bash 3.2 does not set PIPESTATUS for `[[` and `((`.
  if (command.opening === undefined) return unit(keys, [], onward)
  if (onward.nesting?.flow.calls.has(command)) return unit(keys, [], always(onward, callEntry(command, onward)))
  if (name === 'exit') return unit(keys, [], always(onward, 'end'))
  if (name === 'return' && onward.returns) return unit(keys, [], always(onward, onward.returns))
  if ((name === 'break' || name === 'continue') && onward.loops.length > 0) {
    const levels = Math.min(onward.loops.length, Math.max(1, Number(count) || 1))
    return unit(keys, [], always(onward, onward.loops.at(-levels)![name]))
  }
  const isOpaque = onward.isOpaque(command)
  const abandon = isOpaque || mayAbandonLine(command) ? onward.abandon : NO_LINES
  return { ...unit(keys, [command], onward), isOpaque, abandon }
}

function stageKeys(stage: Node, index: number, onward: Onward): Unit['keys'] {
  if (stage.type !== 'command') return forked(stage, index, onward)
  if (stage.opening === undefined) return forked({ type: 'group', body: stage }, index, onward)
  const keys = keysOf(stage, onward, true)
  return onward.nesting?.flow.calls.has(stage) ? [...keys, ...forked(stage, index, onward)] : keys
}

/** A stage forks its own children while the parent goes on to fork the next stage. */
function mayRace(stages: Unit['keys'][]): boolean {
  const forksEarly = (key: string | Child): boolean =>
    typeof key !== 'string' &&
    (key.stage === undefined || [...key.firstKeys].some(each => each.startsWith(FORK_KEY + FORK_KEY)))
  const keys = stages.flat()
  return keys.some((key, at) => {
    const next = keys[at + 1]
    return forksEarly(key) && typeof next === 'object' && next.stage !== undefined
  })
}

function pipelineEntry({ stages, negated }: Pipeline, outer: Onward): Target {
  const onward = negated ? { ...outer, ok: outer.fail, fail: outer.ok, negated, isTail: false } : outer
  if (stages.length === 1) return entryOf(stages[0]!, onward)
  const keys = stages.map((stage, index) => stageKeys(stage, index, onward))
  if (onward.nesting && mayRace(keys)) onward.nesting.isAmbiguous = true
  // Each stage is expanded in a process of its own, so no error there drops the line.
  return unit(keys.flat(), stages, { ...onward, abandon: NO_LINES })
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
    entry = entryOf(conditions[index]!, { ...onward, ok: entryOf(bodies[index]!, onward), fail: entry, isTail: false })
  }
  return entry
}

function caseEntry({ kind, words, bodies }: Branch, onward: Onward): Unit {
  const arms: Fork = { next: [onward.ok] }
  const afterArm = kind === 'case' ? onward : always(onward, { next: [arms, onward.fail] })
  arms.next.push(...bodies.map(body => entryOf(body, afterArm)))
  if (onward.nesting && words.slice(1).some(word => word.substitutions)) onward.nesting.isAmbiguous = true
  return unit(['case', ...substitutionsIn(words, onward)], [], always(onward, arms))
}

function loopEntry({ kind, condition, body }: Loop, onward: Onward): Fork {
  const after: Fork = { next: [onward.ok, onward.fail] }
  const again: Fork = { next: [] }
  const loops = [...onward.loops, { break: after, continue: again }]
  const turn = entryOf(body, { ...always(onward, again), loops, isTail: onward.isTail && kind === 'for' })
  const goesOn = { ...onward, loops, ok: turn, fail: after, isTail: false }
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

/** The same, with the units of the shells that they fork. */
export function unitsWithin(entry: Target): Unit[] {
  const units = unitsFrom([entry])
  return [...units, ...units.flatMap(childrenOf).flatMap(child => unitsWithin(child.entry))]
}

export const childrenOf = ({ keys }: Unit): Child[] => keys.filter(key => typeof key !== 'string')
