// Walks a tree and works out, for each step, where its streams go and what becomes of its status.
import { parseBash } from './bash.ts'
import { resolveInvocation } from './invocation.ts'
import type { Shell } from './invocation.ts'
import { checkSteps } from './limits.ts'
import { copy, discarding, forked, outermost } from './scope.ts'
import type { Scope } from './scope.ts'
import { applyBuiltin, assign } from './state.ts'
import type { ShellState } from './state.ts'
import { isVisible } from './step.ts'
import type { Handling, Sink, Step } from './step.ts'
import { redirected, withStdin, withStdout } from './streams.ts'
import type { Chain, Command, List, Node, Pipeline, Word } from './tree.ts'

export interface Flow extends ShellState {
  known: true
  shell: Shell
  /** In the order they start, so a substitution comes before the step that uses it. */
  steps: Step[]
}

export function traceFlow(tree: Node, shell: Shell): Flow {
  const flow: Flow = { known: true, shell, steps: [], filled: new Set(), shadowed: new Set(), altered: undefined }
  visit(tree, outermost(flow))
  return flow
}

function visit(node: Node, scope: Scope): void {
  switch (node.type) {
    case 'command':
      return visitCommand(node, scope)
    case 'list':
      return visitList(node, scope)
    case 'chain':
      return visitChain(node, scope)
    case 'pipeline':
      return visitPipeline(node, scope)
    case 'subshell':
      return visit(node.body, forked(scope))
    case 'background':
      return visit(node.body, forked(discarding(scope, 'background')))
    case 'redirected':
      for (const { target } of node.redirects) expand(target, scope)
      return visit(node.body, { ...scope, streams: redirected(scope.streams, node.redirects) })
    case 'function':
      scope.flow.shadowed.add(node.name)
      return visit(node.body, forked(discarding(scope, 'sequence')))
    case 'branch':
      for (const word of node.words) expand(word, scope)
      for (const condition of node.conditions) visit(condition, discarding(scope, 'condition', 'tested'))
      for (const body of node.bodies) visit(body, scope)
      return
    case 'loop':
      for (const word of node.words) expand(word, scope)
      if (node.variable) scope.flow.filled.add(node.variable)
      if (node.condition) visit(node.condition, discarding(scope, 'condition', 'tested'))
      return visit(node.body, {
        ...scope,
        repeats: true,
        aborts: scope.aborts || (scope.options.errexit && scope.errexitDecides),
      })
  }
}

function visitList({ items }: List, scope: Scope): void {
  items.forEach((item, index) => {
    if (index === items.length - 1) visit(item, scope)
    else if (scope.options.errexit && scope.errexitDecides) visit(item, { ...scope, aborts: true })
    else visit(item, discarding(scope, scope.discard ?? 'sequence'))
    // `exec 2>&1` redirects the rest of the script.
    if (item.type === 'command' && item.words.length === 1 && item.words[0]!.value === 'exec') {
      scope = { ...scope, streams: redirected(scope.streams, item.redirects) }
      scope.flow.altered = 'the command redirects the shell with exec'
    }
  })
}

/** What a fallback does, judged by its last command. One that fails on purpose handles nothing. */
function handlingBy(node: Node): Handling | undefined {
  if (node.type === 'list') return node.items.length > 0 ? handlingBy(node.items.at(-1)!) : undefined
  if (node.type === 'subshell') return handlingBy(node.body)
  if (node.type === 'pipeline' && node.stages.length === 1) return handlingBy(node.stages[0]!)
  const name = node.type === 'command' ? (node.words[0]?.value ?? '') : ''
  if (/^(?:exit|return|false)$/.test(name)) return undefined
  return /^(?:true|:)$/.test(name) ? 'ignored' : /^(?:echo|printf|write-\w+)$/i.test(name) ? 'reported' : 'replaced'
}

function visitChain({ links, operators }: Chain, scope: Scope): void {
  const { steps } = scope.flow
  const firstOr = operators.indexOf('||')
  let after = scope.after
  links.forEach((link, index) => {
    const nextOr = firstOr < 0 ? -1 : operators.indexOf('||', index)
    const last = index === operators.length
    // `set -e` ignores every link but the last.
    const inner =
      nextOr >= 0
        ? discarding(scope, 'fallback', handlingBy(links[nextOr + 1]!))
        : !last && scope.aborts
          ? discarding(scope, 'sequence')
          : copy(scope)
    inner.after = after
    inner.skips ||= !last
    inner.errexitDecides &&= last
    visit(link, inner)
    const plain =
      link.type === 'command' || (link.type === 'pipeline' && !link.negated && link.stages.at(-1)?.type === 'command')
    if (firstOr >= 0 && index >= firstOr) after = scope.after
    else if (plain && steps.at(-1)?.after === after && steps.at(-1)?.wrappers.length === scope.wrappers.length)
      after = steps.at(-1)
  })
}

function visitPipeline({ stages, negated, timed }: Pipeline, outer: Scope): void {
  const scope = negated ? { ...discarding(outer, 'negation', 'tested'), negated: !outer.discard } : outer
  const { steps } = scope.flow
  let feed: Extract<Sink, { to: 'pipe' }> | undefined
  stages.forEach((stage, index) => {
    const pipe: typeof feed = index < stages.length - 1 ? { to: 'pipe', readers: [] } : undefined
    const placed = pipe && !scope.options.pipefail ? discarding(scope, 'pipe') : scope
    const inner = stages.length > 1 ? forked(placed) : copy(placed)
    inner.timed ||= timed
    inner.outranked ||= pipe !== undefined
    if (feed) inner.streams = withStdin(inner.streams, { from: 'pipe' })
    if (pipe) inner.streams = withStdout(inner.streams, pipe)
    const first = steps.length
    visit(stage, inner)
    if (feed) feed.readers = steps.slice(first)
    feed = pipe
  })
}

function expand({ substitutions }: Word, scope: Scope): void {
  substitutions?.forEach(body => {
    const inner = forked(discarding(scope, 'substitution'))
    inner.streams = withStdout(scope.streams, { to: 'substitution' })
    visit(body, inner)
  })
}

function visitCommand({ assignments, words, redirects }: Command, scope: Scope): void {
  const { flow } = scope
  const expanded = assignments.length > 0 ? assignments.map(each => each.value).concat(words) : words
  expanded.forEach(word => expand(word, scope))
  // A redirection's substitutions run with the earlier redirections in place.
  redirects.forEach(({ target }, index) => {
    if (target.substitutions)
      expand(target, { ...scope, streams: redirected(scope.streams, redirects.slice(0, index)) })
  })
  const streams = redirected(scope.streams, redirects)
  const invocation = resolveInvocation(words, flow.shell)
  const wrappers = scope.wrappers.length > 0 ? scope.wrappers.concat(invocation.wrappers) : invocation.wrappers
  const argumentMayVanish = invocation.args.some(
    ({ bare }) => bare !== undefined && !flow.filled.has(bare) && bare !== 'HOME' && bare !== 'PWD',
  )
  if (assignments.length + invocation.environment.length > 0)
    for (const assignment of [...assignments, ...invocation.environment]) assign(flow, assignment)
  if (invocation.source !== undefined) {
    const depth = scope.depth + 1
    return visit(parseBash(invocation.source, depth), {
      ...forked(scope),
      options: { errexit: false, pipefail: false },
      streams,
      wrappers,
      depth,
    })
  }
  applyBuiltin(flow, scope.options, invocation)
  // Spelled out, because a step made by spreading is several times slower to make and to read.
  const { program, path, command, traits, args, flags, operands, scripts, files } = invocation
  const { discard, handling, after, skips, aborts, outranked, negated, repeats, timed } = scope
  checkSteps(
    flow.steps.push({
      program,
      path,
      command,
      traits,
      args,
      flags,
      operands,
      scripts,
      files,
      wrappers,
      discard,
      handling,
      after,
      skips,
      aborts,
      outranked,
      negated,
      repeats,
      timed,
      origin: wrappers.some(wrapper => wrapper.foreign) ? 'foreign' : invocation.origin,
      stdin: streams.stdin,
      stdout: streams.sinks[1]!,
      stderr: streams.sinks[2]!,
      // Words are expanded before the step's own redirections apply.
      setupHidden: streams.setupHidden || (!isVisible(scope.streams.sinks[2]!) && expanded.some(word => !word.literal)),
      argumentMayVanish,
    }),
  )
}
