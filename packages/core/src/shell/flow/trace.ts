// Walks a tree and works out, for each step, where its streams go and what becomes of its status.
import type { Catalogue } from '../programs/catalogue.ts'
import { visitCommand, visitRedirected, visitSubstitutions } from './command.ts'
import { conditionEndsLoop, continuesOnFailure, endsLoop, failureAfter, passesOf, waitsForSuccess } from './control.ts'
import type { Branch, Chain, List, Loop, Node, Pipeline, Shell } from '../syntax/tree.ts'
import { parse } from '../syntax/parse.ts'
import { discarding, forked, outermost, placed, redirecting } from './scope.ts'
import type { Scope } from './scope.ts'
import type { Handler, Sink } from '../step.ts'
import type { Flow } from '../flow.ts'
import { withStdout } from './streams.ts'
import { knowsVariables, tentatively } from './variables.ts'

type Pipe = Extract<Sink, { to: 'pipe' }>

const CONDITION: Handler = { is: 'condition' }
const NEGATION: Handler = { is: 'negation' }

export function traceFlow(command: string, shell: Shell, catalogue: Catalogue, inherited?: Iterable<string>): Flow {
  const tree = parse(command, shell, 0)
  const flow: Flow = {
    known: true,
    shell,
    source: command,
    catalogue,
    tree,
    scripts: new Map(),
    calls: new Map(),
    definitions: new Map(),
    steps: [],
    redirections: [],
    shadowed: new Set(inherited),
    exported: [],
    altered: undefined,
    isUnfinished: false,
    traces: false,
  }
  visit(tree, outermost(flow, command))
  for (const [body, visitBody] of flow.definitions) if (![...flow.calls.values()].includes(body)) visitBody()
  return flow
}

const underErrexit = (scope: Scope): boolean => scope.process.options.errexit && scope.errexitDecides

/** `set -e; a; b`, and also `bash -ec 'a; b' | tail`: a's failure ends its shell, whoever gets that shell's status. */
function endsProcess(scope: Scope): boolean {
  const { options, discards } = scope.process
  const isAtTop = discards.length > 0 && scope.position.discards.length === discards.length
  return underErrexit(scope) || (options.errexit && isAtTop)
}

function visit(node: Node, scope: Scope): void {
  switch (node.type) {
    case 'command':
      return visitCommand(node, scope, visit)
    case 'list':
      return visitList(node, scope)
    case 'chain':
      return visitChain(node, scope)
    case 'pipeline':
      return visitPipeline(node, scope)
    case 'branch':
      return visitBranch(node, scope)
    case 'loop':
      return visitLoop(node, scope)
    case 'group':
      return visit(node.body, scope)
    case 'subshell':
      return visit(node.body, forked(scope))
    case 'background':
      return visit(node.body, forked(discarding(scope, 'background')))
    case 'redirected':
      return visitRedirected(node, scope, visit)
    case 'function':
      return visitDefinition(node.name, node.body, scope)
  }
}

function visitDefinition(name: string, body: Node, scope: Scope): void {
  const { flow, process, position, callers } = scope
  const alone = forked(discarding(placed(scope, { optional: true }), 'sequence'))
  const visitBody = (): void => visit(body, { ...alone, callers: [...callers, body] })
  const isSure = process.language === 'bash' && process.depth === 0 && !position.optional && !position.after
  const others = [...process.functions].filter(([other]) => other !== name)
  process.functions = new Map(isSure ? [...others, [name, body]] : others)
  flow.shadowed.add(name)
  if (isSure) flow.definitions.set(body, visitBody)
  else visitBody()
}

/** `x || continue; break`: the item is tried again until it succeeds. */
function itemScope(items: Node[], index: number, scope: Scope): Scope {
  const isRetried = scope.position.repeats && continuesOnFailure(items[index]!) && endsLoop(items.at(-1))
  return isRetried ? placed(scope, { tries: scope.passes }) : scope
}

function visitList({ items }: List, scope: Scope): void {
  for (const [index, item] of items.entries()) {
    const own = itemScope(items, index, scope)
    if (index === items.length - 1) visit(item, own)
    else if (endsProcess(scope)) visit(item, placed(own, { aborts: true }))
    else visit(item, discarding(own, 'sequence'))
    // `exec 2>&1` redirects the rest of the script.
    if (item.type === 'command' && item.words.length === 1 && item.words[0]!.value === 'exec') {
      scope = redirecting(scope, item.redirects)
      scope.flow.altered = 'the command redirects the shell with exec'
    }
  }
}

function visitBranch(branch: Branch, scope: Scope): void {
  const { words, conditions, bodies } = branch
  for (const word of words) visitSubstitutions(word, scope, visit)
  for (const [index, condition] of conditions.entries()) {
    const tries = conditionEndsLoop(branch, index) ? scope.passes : undefined
    const optional = scope.position.optional || index > 0
    visit(condition, discarding(placed(scope, { tries, optional }), 'condition', CONDITION))
  }
  for (const body of bodies) tentatively(scope.process.variables, () => visit(body, placed(scope, { optional: true })))
}

function visitLoop(loop: Loop, scope: Scope): void {
  const { variables } = scope.process
  for (const word of loop.words) visitSubstitutions(word, scope, visit)
  // Each pass has a word, so the loop's variable is not empty.
  if (loop.variable && loop.words.every(word => knowsVariables(word, variables, 'set')))
    variables.set(loop.variable, 'plain')
  if (loop.condition) {
    const tries = waitsForSuccess(loop) ? NaN : undefined
    visit(loop.condition, discarding(placed(scope, { tries }), 'condition', CONDITION))
  }
  const aborts = scope.position.aborts || underErrexit(scope)
  const inside = { ...placed(scope, { repeats: true, optional: true, aborts }), passes: passesOf(loop) }
  tentatively(variables, () => visit(loop.body, inside))
}

/** The scope of one link of an `&&` and `||` chain. */
function linkScope({ links, operators }: Chain, index: number, scope: Scope): Scope {
  if (index === operators.length) return scope
  const nextOr = operators.indexOf('||', index)
  const fallback = nextOr < 0 ? undefined : links[nextOr + 1]
  const failure = fallback && failureAfter(fallback)
  if (failure === 'exits')
    return { ...placed(scope, { discards: scope.process.discards, aborts: true }), errexitDecides: false }
  if (fallback && !failure) return discarding(scope, 'fallback', { is: 'fallback', node: fallback })
  // `set -e` ignores every link but the last.
  return scope.position.aborts ? discarding(scope, 'sequence') : { ...scope, errexitDecides: false }
}

function endsInCommand(link: Node): boolean {
  if (link.type !== 'pipeline') return link.type === 'command'
  return !link.negated && link.stages.at(-1)?.type === 'command'
}

function visitChain(chain: Chain, scope: Scope): void {
  const { links, operators } = chain
  const firstOr = operators.includes('||') ? operators.indexOf('||') : operators.length
  const retries = endsLoop(links[firstOr])
  let { after } = scope.position

  function visitLink(index: number): void {
    const link = links[index]!
    const skips = scope.position.skips || index < operators.length
    const optional = scope.position.optional || index > firstOr
    const tries = retries && index < firstOr ? scope.passes : scope.position.tries
    visit(link, placed(linkScope(chain, index, scope), { after, skips, optional, tries }))
    const step = scope.flow.steps.at(-1)
    const unwrapped = step?.invocation.wrappers.length === scope.process.wrappers.length
    if (index >= firstOr) after = scope.position.after
    else if (endsInCommand(link) && unwrapped && step.position.after === after) after = step
  }

  visitLink(0)
  tentatively(scope.process.variables, () => {
    for (let index = 1; index < links.length; index++) visitLink(index)
  })
}

/** The scope of one stage, which reads `input` and writes `output`. */
function stageScope(scope: Scope, input: Pipe | undefined, output: Pipe | undefined): Scope {
  if (!input && !output) return scope
  let { descriptors } = scope
  if (input) descriptors = { ...descriptors, stdin: { from: 'pipe' } }
  if (!output) return forked({ ...scope, descriptors })
  const piped = placed({ ...scope, descriptors: withStdout(descriptors, output) }, { beforeLastStage: true })
  return forked(scope.process.options.pipefail ? piped : discarding(piped, 'pipe'))
}

function visitPipeline({ stages, negated, timed }: Pipeline, outer: Scope): void {
  let scope = timed ? placed(outer, { timed }) : outer
  if (negated) {
    const { discards } = outer.position
    const handler = discards.includes('condition') ? CONDITION : NEGATION
    scope = placed(discarding(scope, 'negation', handler), { negated: discards.length === 0 })
  }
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
