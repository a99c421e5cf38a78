// A narrow reader for what follows `cmd /c`: plain commands, redirections, pipes, `&`, `&&` and `||`.
import { checkDepth } from './limits.ts'
import { expanded, literal, STDERR_TO_STDOUT } from './tree.ts'
import type { Command, Node, Redirect, Span, Word } from './tree.ts'

const TOKEN = /[12]?>&[12]|[12]?>>?|&&|\|\||[&|<]|(?:"[^"]*"?|[^\s&|<>"])+/g
/** Outside quotes: brackets, escapes and control statements. */
const BEYOND_US = /[()^]|(?:^|[&|])\s{0,8}(?:if|for|start|goto)\s/i

interface Token extends Span {
  text: string
}

function wordOf(token: string): Word {
  const value = token.replaceAll('"', '')
  const variable = /%(\w+)%/.exec(value)?.[1]
  return variable ? { ...expanded(value), variables: [variable] } : literal(value)
}

function redirectOf(operator: string, file: string | undefined): Redirect {
  if (operator === '2>&1') return STDERR_TO_STDOUT
  if (operator.includes('&')) return { fd: 1, action: 'copy', target: literal('2') }
  const target = file?.toLowerCase() === 'nul' ? literal('/dev/null') : wordOf(file ?? '')
  return operator === '<'
    ? { fd: 0, action: 'read', target }
    : { fd: operator.startsWith('2') ? 2 : 1, action: 'write', target }
}

function commandOf(found: Token[]): Command {
  const tokens = found.map(token => token.text)
  const span = { start: found[0]?.start ?? 0, end: found.at(-1)?.end ?? 0 }
  const words: Word[] = []
  const redirects: Redirect[] = []
  for (let at = tokens[0]?.toLowerCase() === 'call' ? 1 : 0; at < tokens.length; at++) {
    const token = tokens[at]!
    if (!/^[12]?[<>]/.test(token)) words.push(wordOf(token))
    else redirects.push(redirectOf(token, token.includes('&') ? undefined : tokens[++at]))
  }
  return { type: 'command', span, assignments: [], words, redirects }
}

function split(tokens: Token[], separators: string[]): Token[][] {
  const parts: Token[][] = [[]]
  for (const token of tokens) {
    if (separators.includes(token.text)) parts.push([])
    else parts.at(-1)!.push(token)
  }
  return parts
}

function pipelineOf(tokens: Token[]): Node {
  return { type: 'pipeline', stages: split(tokens, ['|']).map(commandOf), negated: false, timed: false }
}

function chainOf(tokens: Token[]): Node {
  const operators = tokens.map(token => token.text).filter(text => text === '&&' || text === '||')
  return { type: 'chain', links: split(tokens, ['&&', '||']).map(pipelineOf), operators }
}

/** Anything beyond the narrow form is one step that we know nothing about. */
export function parseCmd(source: string, depth: number): Node {
  checkDepth(depth)
  if (BEYOND_US.test(source.replace(/"[^"]*"/g, '')))
    return { ...commandOf([]), span: { start: 0, end: source.length }, words: [expanded('')] }
  const tokens = Array.from(source.matchAll(TOKEN), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }))
  const statements = split(tokens, ['&']).filter(statement => statement.length > 0)
  return { type: 'list', items: statements.map(chainOf) }
}
