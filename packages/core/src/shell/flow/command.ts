// Turns one simple command into a step, after the steps in its substitutions.
import { resolveInvocation, resolveShadowed } from '../programs/resolve.ts'
import type { Invocation } from '../programs/invocation.ts'
import type { Resolved } from '../programs/resolve.ts'
import { checkSteps } from '../syntax/limits.ts'
import { parse } from '../syntax/parse.ts'
import { discarding, forked, NO_FUNCTIONS, optionsOf, placed, redirecting } from './scope.ts'
import type { Scope, Visit } from './scope.ts'
import { applyBuiltin, applyOptions, noteAssignment } from './state.ts'
import { isVisible, redirectedFiles } from '../step.ts'
import type { Streams } from '../step.ts'
import { withStdout } from './streams.ts'
import type { Assignment, Command, Node, Redirected, Word } from '../syntax/tree.ts'
import { assign, knowsVariables } from './variables.ts'
import { visitCall, withArguments } from './functions.ts'

const NONE: readonly never[] = []

/** Returns whether each of them surely gives the word some text. */
export function visitSubstitutions({ substitutions, namesPipe }: Word, scope: Scope, visit: Visit): boolean {
  if (!substitutions) return true
  const descriptors = withStdout(scope.descriptors, { to: 'substitution' })
  const inside = discarding({ ...scope, descriptors }, 'substitution')
  let print = true
  for (const body of substitutions) {
    visit(body, forked(inside))
    print &&= scope.flow.steps.at(-1)?.invocation.program.output?.neverEmpty === true
  }
  return print || namesPipe === true
}

function visitAssignment({ name, value }: Assignment, scope: Scope, visit: Visit, lasts: boolean): void {
  const prints = visitSubstitutions(value, scope, visit)
  if (lasts) assign(scope.process.variables, name, value, prints)
}

/** Builtins that set or unset the variables which they name. */
function trackOperands({ name, operands }: Invocation, { process }: Scope): void {
  const { variables, functions, parameters } = process
  if (name === 'shift')
    process.parameters = /^\d?$/.test(operands.join()) ? parameters?.slice(Number(operands[0] ?? 1)) : undefined
  if (name === 'unset') process.functions = new Map([...functions].filter(([each]) => !operands.includes(each)))
  if (name === 'unset') for (const operand of operands) variables.delete(operand)
  if (name === 'read') for (const operand of operands) variables.set(operand, 'plain')
}

/** The source that a `bash -c` or the like runs. Its steps stand in the place of the command. */
function visitScript({ invocation, script }: Resolved, command: Command, scope: Scope, visit: Visit): void {
  const { source, language, options: given } = script!
  const { wrappers, environment } = invocation
  const child = forked(scope)
  const depth = scope.process.depth + 1
  const options = optionsOf(language)
  applyOptions(scope.flow, options, given)
  const text = {
    source,
    language,
    span: scope.process.span ?? command.span,
    functions: NO_FUNCTIONS,
    parameters: undefined,
  }
  const process = { ...child.process, ...text, wrappers, environment, options, variables: new Map(), depth }
  const tree = parse(source, language, depth)
  scope.flow.scripts.set(command, tree)
  visit(tree, { ...child, process })
}

function streamsOf(outside: Scope, { descriptors }: Scope, expands: boolean): Streams {
  const { stdin, sinks, setupHidden } = descriptors
  // Words are expanded before the step's own redirections apply.
  const expansionHidden = expands && !isVisible(outside.descriptors.sinks[2]!)
  return { stdin, stdout: sinks[1]!, stderr: sinks[2]!, setupHidden: setupHidden || expansionHidden }
}

export function visitRedirected({ body, redirects, span }: Redirected & Node, scope: Scope, visit: Visit): void {
  const { flow, process, position } = scope
  for (const { target } of redirects) visitSubstitutions(target, scope, visit)
  const inside = redirecting(scope, redirects)
  visit(body, inside)
  if (!span || !body.span) return
  const own = { start: body.span.end, end: span.end }
  const { invocation } = resolveInvocation([], process, flow.catalogue)
  const text = process.source.slice(own.start, own.end).trim()
  const streams = streamsOf(scope, inside, false)
  const syntax: Command = { type: 'command', span: own, assignments: [], words: [], redirects }
  const step = { index: flow.steps.length - 1, span: process.span ?? own, text, syntax, invocation, streams, position }
  if (redirectedFiles(step).length > 0) flow.redirections.push(step)
}

export function visitCommand(command: Command, scope: Scope, visit: Visit): void {
  const { assignments, declarations = NONE, redirects } = command
  const words = withArguments(command.words, scope)
  const { flow, process, position } = scope
  const span = process.span ?? command.span

  // A command of only assignments exits with the status of their substitutions.
  const onlyAssigns = words.length === 0
  const assigning = onlyAssigns && position.discards.length === 0 ? placed(scope, { assigned: true }) : scope
  const unknown = words.filter(
    word =>
      !word.literal && !(visitSubstitutions(word, scope, visit) && knowsVariables(word, process.variables, 'plain')),
  )
  for (const assignment of assignments) visitAssignment(assignment, assigning, visit, onlyAssigns)
  for (const declaration of declarations) visitAssignment(declaration, scope, visit, true)
  // A redirection's substitutions run with the earlier redirections in place.
  for (const [index, { target }] of redirects.entries()) {
    if (target.substitutions) visitSubstitutions(target, redirecting(scope, redirects.slice(0, index)), visit)
  }

  const inside = redirecting(scope, redirects)
  const environment = onlyAssigns ? process.environment : process.environment.concat(assignments)
  const around = { language: process.language, wrappers: process.wrappers, environment }
  const isShadowed = flow.shadowed.size > 0 && flow.shadowed.has(words[0]?.value ?? '')
  if (isShadowed && visitCall(command, words, inside, visit)) return
  const resolved = isShadowed ? resolveShadowed(words, around) : resolveInvocation(words, around, flow.catalogue)
  const { invocation } = resolved
  for (const assignment of onlyAssigns ? assignments : invocation.environment.concat(declarations))
    noteAssignment(flow, assignment)
  if (resolved.script) return visitScript(resolved, command, inside, visit)

  const expands = assignments.length + declarations.length > 0 || words.some(word => !word.literal)
  const streams = streamsOf(scope, inside, expands)
  // Text that is only passed on may be anything, as long as the command has set it.
  const isUnset = (word: Word): boolean => !knowsVariables(word, process.variables, 'set')
  invocation.unknownWords = invocation.program.output?.kind === 'arguments' ? unknown.filter(isUnset) : unknown
  if (streams.stdin.from === 'text' && isUnset(streams.stdin.word)) invocation.unknownWords.push(streams.stdin.word)
  applyBuiltin(flow, process.options, invocation, declarations)
  trackOperands(invocation, scope)
  const hasArguments = words.some((word, index) => word !== command.words[index])
  const typed = process.source.slice(command.span.start, command.span.end)
  const text = hasArguments ? words.map(word => word.value).join(' ') : typed
  checkSteps(flow.steps.push({ index: flow.steps.length, span, text, syntax: command, invocation, streams, position }))

  for (const { block } of words) {
    if (block) visit(block, discarding(placed(inside, { optional: true }), 'sequence'))
  }
}
