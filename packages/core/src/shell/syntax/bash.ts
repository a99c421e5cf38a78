// The only file that knows unbash: it turns bash source into our own tree.
import { forEachChild, parse } from 'unbash'
import type * as Bash from 'unbash'
import { CannotTell, checkDepth, checkSteps, SYNTAX_ERROR } from './limits.ts'
import { expanded, literal, STDERR_TO_STDOUT } from './tree.ts'
import type { Assignment, Command, Node, Redirect, Span, Word } from './tree.ts'

/** Longer words are prose or data, and unquoting them is slow. */
const MAX_UNQUOTED_CHARS = 4096
const PLAIN_WORD = /^(?:[^$`('"\\]*|'([^']*)'|"((?:[^$`"\\]|\\[^$`"\\\n]){0,4096})")$/
const ALL_ELEMENTS = /^"\$(?:@|\{\w*\[?@\]?\})"$/
const SPLIT_PARTS = new Set(['SimpleExpansion', 'ParameterExpansion', 'CommandExpansion'])
const MAY_SKIP_PARTS = /^(?:ParameterExpansion|TestLogical|BraceExpansion)/
const COMPARISONS = new Set(['<', '>', '<=', '>=', '==', '!='])
const ACTIONS = {
  '<': 'read',
  '<>': 'read',
  '>': 'write',
  '>|': 'write',
  '&>': 'write',
  '>>': 'write',
  '&>>': 'write',
  '<&': 'copy',
  '>&': 'copy',
} as const

/** Throws `CannotTell` on a syntax error or past a limit. */
export function parseBash(source: string, depth: number): Node {
  return script(parse(source), depth)
}

function script(parsed: Bash.ParsedScript | undefined, depth: number): Node {
  if (!parsed || parsed.errors?.length) throw new CannotTell(SYNTAX_ERROR)
  return list(parsed.commands, depth)
}

function list(statements: readonly Bash.Statement[], depth: number): Node {
  checkDepth(depth)
  checkSteps(statements.length)
  const items = statements.map(({ command, background }): Node =>
    background ? { type: 'background', body: node(command, depth) } : node(command, depth),
  )
  return items.length === 1 ? items[0]! : { type: 'list', items }
}

type Part = Bash.PipelineNode | Bash.AndOr | Bash.CompoundList

function node(syntax: Part, depth: number): Node {
  const result = nodeWithoutSpan(syntax, depth)
  result.span ??= spanOf(syntax)
  return result
}

function nodeWithoutSpan(syntax: Part, depth: number): Node {
  const inner = (child: Part): Node => node(child, depth)
  switch (syntax.type) {
    case 'Command':
      return command(syntax, depth)
    case 'CompoundList':
      return list(syntax.commands, depth + 1)
    case 'BraceGroup':
      return { type: 'group', body: inner(syntax.body) }
    case 'Subshell':
      return { type: 'subshell', body: inner(syntax.body) }
    case 'AndOr':
      return { type: 'chain', links: syntax.commands.map(inner), operators: syntax.operators }
    case 'Function':
      return { type: 'function', name: syntax.name.value, body: inner(syntax.body) }
    case 'Redirected':
      return {
        type: 'redirected',
        body: inner(syntax.command),
        redirects: syntax.redirects.flatMap(each => redirect(each, depth)),
      }
    case 'Pipeline':
      return {
        type: 'pipeline',
        stages: syntax.commands.map((stage, index): Node =>
          syntax.operators[index] === '|&' ? mergeStderr(inner(stage)) : inner(stage),
        ),
        negated: syntax.prefixes.filter(prefix => prefix.type === 'Negation').length % 2 === 1,
        timed: syntax.prefixes.some(prefix => prefix.type === 'Time'),
      }
    case 'If': {
      const arms = [syntax, ...syntax.elif]
      const bodies = [...arms.map(arm => arm.then), ...(syntax.else ? [syntax.else] : [])]
      return {
        type: 'branch',
        kind: 'if',
        words: [],
        conditions: arms.map(arm => inner(arm.clause)),
        bodies: bodies.map(inner),
      }
    }
    case 'Case': {
      const words = [syntax.word, ...syntax.items.flatMap(item => item.pattern)].map(each => word(each, depth))
      const fallsThrough = syntax.items.some(item => (item.terminator ?? ';;') !== ';;')
      const kind = fallsThrough ? 'case that falls through' : 'case'
      return { type: 'branch', kind, words, conditions: [], bodies: syntax.items.map(item => inner(item.body)) }
    }
    case 'For':
      return {
        type: 'loop',
        kind: 'for',
        variable: syntax.name.value,
        words: (syntax.wordlist ?? []).map(each => word(each, depth)),
        body: inner(syntax.body),
      }
    case 'While':
      return { type: 'loop', kind: syntax.kind, words: [], condition: inner(syntax.clause), body: inner(syntax.body) }
    case 'ArithmeticFor': {
      const parts = [syntax.initialize, syntax.test, syntax.update].filter(part => part !== undefined)
      return {
        type: 'loop',
        kind: 'arithmetic',
        words: parts.map(part => expression(part, depth)),
        body: inner(syntax.body),
      }
    }
    case 'TestCommand':
      return keyword('[[', expression(syntax.expression, depth), syntax)
    case 'ArithmeticCommand': {
      // `(( n > 1 ))` asks a question; `(( n++ ))` exits 1 by accident.
      const asks = syntax.expression?.type === 'ArithmeticBinary' && COMPARISONS.has(syntax.expression.operator)
      return keyword(asks ? '((' : 'let', expression(syntax, depth), syntax)
    }
    default:
      throw new CannotTell('the command uses select or coproc')
  }
}

function mergeStderr(stage: Node): Node {
  if (stage.type === 'command' || stage.type === 'redirected')
    return { ...stage, redirects: [...stage.redirects, STDERR_TO_STDOUT] }
  return { type: 'redirected', span: stage.span, body: stage, redirects: [STDERR_TO_STDOUT] }
}

const spanOf = ({ pos, end }: { pos: number; end: number }): Span => ({ start: pos, end })

function keyword(name: string, operand: Word, syntax: Bash.CommandNode): Command {
  return { type: 'command', span: spanOf(syntax), assignments: [], words: [literal(name), operand], redirects: [] }
}

function command(syntax: Bash.Command, depth: number): Command {
  const assignments: Assignment[] = []
  const declarations: Assignment[] = []
  const words = syntax.name ? [word(syntax.name, depth)] : []
  const redirects: Redirect[] = []
  for (const item of syntax.prefix) {
    if (item.type === 'Assignment') assignments.push(assignment(item, depth))
    else redirects.push(...redirect(item, depth))
  }
  for (const item of syntax.suffix) {
    if (item.type === 'Word') words.push(word(item, depth))
    else if (item.type === 'Assignment') declarations.push(assignment(item, depth))
    else redirects.push(...redirect(item, depth))
  }
  const opening = assignments[0]?.name ?? syntax.name?.text ?? ''
  return { type: 'command', span: spanOf(syntax), assignments, declarations, words, redirects, opening }
}

function assignment(syntax: Bash.Assignment, depth: number): Assignment {
  const plain = syntax.value.type === 'Word' && !syntax.index
  return { name: syntax.name, value: plain ? word(syntax.value as Bash.Word, depth) : expression(syntax, depth) }
}

function redirect(syntax: Bash.Redirection, depth: number): Redirect[] {
  if (syntax.descriptor?.type === 'FileDescriptorVariable')
    throw new CannotTell('the command redirects a named descriptor')
  const fd = syntax.descriptor?.value ?? (syntax.operator[0] === '<' ? 0 : 1)
  if (syntax.type === 'HereDoc') {
    const target = expand(literal(syntax.body.text), syntax.body, depth)
    return [{ fd, action: 'text', target, isOpen: syntax.closing === undefined }]
  }
  if (!syntax.target) throw new CannotTell(SYNTAX_ERROR)
  const target = word(syntax.target, depth)
  if (syntax.type === 'HereString') return [{ fd, action: 'text', target }]
  const action = ACTIONS[syntax.operator]
  // `>&file` means `&>file`.
  const both = syntax.operator[0] === '&' || (action === 'copy' && !/^(?:\d+|-)$/.test(target.value))
  return both ? [{ fd, action: 'write', target }, STDERR_TO_STDOUT] : [{ fd, action, target }]
}

function word(syntax: Bash.Word, depth: number): Word {
  // Asking the parser for a value makes it read the word again, which most words do not need.
  const plain = PLAIN_WORD.exec(syntax.text)
  if (plain) return literal(plain[1] ?? plain[2] ?? plain[0])
  if (!/[$`(]/.test(syntax.text)) {
    return syntax.text.length > MAX_UNQUOTED_CHARS ? expanded(syntax.text) : literal(syntax.value)
  }
  const result = expand(literal(syntax.value), syntax, depth)
  result.bare = ALL_ELEMENTS.test(syntax.text) || syntax.parts?.every(part => SPLIT_PARTS.has(part.type))
  return result
}

/** A test, a sum or an array, as one word that only carries its substitutions. */
function expression(syntax: Bash.SyntaxNode, depth: number): Word {
  return expand(expanded(''), syntax, depth)
}

function addVariable(into: Word, name: string): void {
  into.literal = false
  into.variables ??= []
  into.variables.push(name)
}

/** Records in `into` what expanding `syntax` can do. */
function expand(into: Word, syntax: Bash.SyntaxNode, depth: number): Word {
  switch (syntax.type) {
    case 'CommandExpansion':
    case 'ProcessSubstitution':
    case 'ArithmeticCommandExpansion':
      into.literal = false
      into.substitutions ??= []
      into.substitutions.push(script(syntax.script, depth + 1))
      if (syntax.type === 'ProcessSubstitution') into.namesPipe = true
      return into
    case 'ArithmeticExpansion':
      checkDepth(++depth)
      into.literal = false
      break
    case 'ParameterExpansion':
      checkDepth(++depth)
      addVariable(into, syntax.parameter)
      break
    case 'SimpleExpansion':
      addVariable(into, syntax.text.slice(1))
  }
  const before = into.substitutions?.length
  forEachChild(syntax, child => {
    expand(into, child, depth)
  })
  if (into.substitutions?.length !== before && MAY_SKIP_PARTS.test(syntax.type)) into.maySkip = true
  return into
}
