// Walks a tree and works out, for each step, where its streams go and what becomes of its status.
import { parseBash } from './bash.ts'
import type { Catalogue } from './catalogue.ts'
import { resolveInvocation } from './invocation.ts'
import type { Shell } from './invocation.ts'
import { checkSteps } from './limits.ts'
import { discarding, forked, outermost, placed } from './scope.ts'
import type { Scope } from './scope.ts'
import { applyBuiltin, assign, mayVanish } from './state.ts'
import { isVisible } from './step.ts'
import type { Flow, Handling, Sink } from './step.ts'
import { redirected, withStdin, withStdout } from './streams.ts'
import type { Chain, Command, List, Node, Pipeline, Redirect, Word } from './tree.ts'

type Pipe = Extract<Sink, { to: 'pipe' }>

export function traceFlow(tree: Node, shell: Shell, catalogue: Catalogue): Flow {
  const flow: Flow = {
    known: true,
    shell,
    catalogue,
    steps: [],
    filled: new Set(),
    shadowed: new Set(),
    altered: undefined,
  }
  visit(tree, outermost(flow))
  return flow
}

const underErrexit = (scope: Scope): boolean => scope.options.errexit && scope.errexitDecides

function redirecting(scope: Scope, redirects: readonly Redirect[]): Scope {
  return { ...scope, descriptors: redirected(scope.descriptors, redirects) }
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
      for (const { target } of node.redirects) visitSubstitutions(target, scope)
      return visit(node.body, redirecting(scope, node.redirects))
    case 'function':
      scope.flow.shadowed.add(node.name)
      return visit(node.body, forked(discarding(scope, 'sequence')))
    case 'branch':
      for (const word of node.words) visitSubstitutions(word, scope)
      for (const condition of node.conditions) visit(condition, discarding(scope, 'condition', 'tested'))
      for (const body of node.bodies) visit(body, scope)
      return
    case 'loop':
      for (const word of node.words) visitSubstitutions(word, scope)
      if (node.variable) scope.flow.filled.add(node.variable)
      if (node.condition) visit(node.condition, discarding(scope, 'condition', 'tested'))
      return visit(node.body, placed(scope, { repeats: true, aborts: scope.position.aborts || underErrexit(scope) }))
  }
}

function visitList({ items }: List, scope: Scope): void {
  for (const [index, item] of items.entries()) {
    if (index === items.length - 1) visit(item, scope)
    else if (underErrexit(scope)) visit(item, placed(scope, { aborts: true }))
    else visit(item, discarding(scope, scope.position.discard ?? 'sequence'))
    // `exec 2>&1` redirects the rest of the script.
    if (item.type === 'command' && item.words.length === 1 && item.words[0]!.value === 'exec') {
      scope = redirecting(scope, item.redirects)
      scope.flow.altered = 'the command redirects the shell with exec'
    }
  }
}

/** What a fallback does, judged by its last command. One that fails on purpose handles nothing. */
function handlingBy(node: Node): Handling | undefined {
  if (node.type === 'list') return node.items.length > 0 ? handlingBy(node.items.at(-1)!) : undefined
  if (node.type === 'subshell') return handlingBy(node.body)
  if (node.type === 'pipeline' && node.stages.length === 1) return handlingBy(node.stages[0]!)
  const name = node.type === 'command' ? (node.words[0]?.value ?? '') : ''
  if (/^(?:exit|return|false)$/.test(name)) return undefined
  if (/^(?:true|:)$/.test(name)) return 'ignored'
  return /^(?:echo|printf|write-\w+)$/i.test(name) ? 'reported' : 'replaced'
}

/** The scope of one link of an `&&` and `||` chain. */
function linkScope({ links, operators }: Chain, index: number, scope: Scope): Scope {
  const nextOr = operators.indexOf('||', index)
  if (nextOr >= 0) return discarding(scope, 'fallback', handlingBy(links[nextOr + 1]!))
  if (index === operators.length) return scope
  // `set -e` ignores every link but the last.
  return scope.position.aborts ? discarding(scope, 'sequence') : { ...scope, errexitDecides: false }
}

function endsInCommand(link: Node): boolean {
  if (link.type !== 'pipeline') return link.type === 'command'
  return !link.negated && link.stages.at(-1)?.type === 'command'
}

function visitChain(chain: Chain, scope: Scope): void {
  const firstOr = chain.operators.indexOf('||')
  let { after } = scope.position
  for (const [index, link] of chain.links.entries()) {
    const skips = scope.position.skips || index < chain.operators.length
    visit(link, placed(linkScope(chain, index, scope), { after, skips }))
    const step = scope.flow.steps.at(-1)
    const unwrapped = step?.invocation.wrappers.length === (scope.inner?.wrappers.length ?? 0)
    if (firstOr >= 0 && index >= firstOr) after = scope.position.after
    else if (endsInCommand(link) && unwrapped && step.position.after === after) after = step
  }
}

/** The scope of one stage, which reads `input` and writes `output`. */
function stageScope(scope: Scope, input: Pipe | undefined, output: Pipe | undefined): Scope {
  if (!input && !output) return scope
  let { descriptors } = scope
  if (input) descriptors = withStdin(descriptors, { from: 'pipe' })
  if (!output) return forked({ ...scope, descriptors })
  const piped = placed({ ...scope, descriptors: withStdout(descriptors, output) }, { beforeLastStage: true })
  return forked(scope.options.pipefail ? piped : discarding(piped, 'pipe'))
}

function visitPipeline({ stages, negated, timed }: Pipeline, outer: Scope): void {
  let scope = timed ? placed(outer, { timed }) : outer
  if (negated) scope = placed(discarding(scope, 'negation', 'tested'), { negated: !outer.position.discard })
  const { steps } = scope.flow
  let input: Pipe | undefined
  for (const [index, stage] of stages.entries()) {
    const output: Pipe | undefined = index < stages.length - 1 ? { to: 'pipe', readers: [] } : undefined
    const first = steps.length
    visit(stage, stageScope(scope, input, output))
    if (input) input.readers = steps.slice(first)
    input = output
  }
}

function visitSubstitutions({ substitutions }: Word, scope: Scope): void {
  if (!substitutions) return
  const descriptors = withStdout(scope.descriptors, { to: 'substitution' })
  for (const body of substitutions) visit(body, forked(discarding({ ...scope, descriptors }, 'substitution')))
}

function visitCommand({ span: ownSpan, assignments, words, redirects }: Command, scope: Scope): void {
  const { flow, inner, position } = scope
  const span = inner?.span ?? ownSpan
  const expanded = assignments.length > 0 ? assignments.map(each => each.value).concat(words) : words
  for (const word of expanded) visitSubstitutions(word, scope)
  // A redirection's substitutions run with the earlier redirections in place.
  for (const [index, { target }] of redirects.entries()) {
    if (target.substitutions) visitSubstitutions(target, redirecting(scope, redirects.slice(0, index)))
  }
  const descriptors = redirected(scope.descriptors, redirects)
  const { invocation, environment, source } = resolveInvocation(words, inner?.wrappers ?? [], flow)
  invocation.argumentMayVanish = invocation.args.some(word => mayVanish(word, flow))
  for (const assignment of assignments) assign(flow, assignment)
  for (const assignment of environment) assign(flow, assignment)

  if (source !== undefined) {
    const depth = (inner?.depth ?? 0) + 1
    const options = { errexit: false, pipefail: false }
    const child = { ...forked(scope), options, descriptors, inner: { span, wrappers: invocation.wrappers, depth } }
    return visit(parseBash(source, depth), child)
  }
  applyBuiltin(flow, scope.options, invocation)
  // Words are expanded before the step's own redirections apply.
  const expansionHidden = !isVisible(scope.descriptors.sinks[2]!) && expanded.some(word => !word.literal)
  const { stdin, sinks, setupHidden } = descriptors
  const streams = { stdin, stdout: sinks[1]!, stderr: sinks[2]!, setupHidden: setupHidden || expansionHidden }
  checkSteps(flow.steps.push({ span, invocation, streams, position }))
}
