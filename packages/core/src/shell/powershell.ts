// A narrow PowerShell reader: plain commands joined by `;`, newlines, `|`, `&&` and `||`.
// A bracketed part is kept whole, as a step that we know nothing about.
import { CannotTell } from './limits.ts'
import { literal, STDERR_TO_STDOUT } from './tree.ts'
import type { Command, Node, Redirect, Span, Word } from './tree.ts'

type Token = Span & ({ operator: string } | { word: Word; quoted: boolean })

const SPACE = /[ \t]+|`\r?\n|#[^\r\n]*/y
const OPERATOR = /&&|\|\||[12*]?>&1|[12*]?>>?|[;|&]|\r?\n/y
const WORD = /(?:'(?:[^']|'')*'|"(?:[^"`]|`[^])*"|[^\s;|&'"`<>(){}\u2018-\u201E])+/y
const BRACKETED_PART = /'[^']*'|"(?:[^"`]|`[^])*"|[(){}]/g
const VARIABLE = /^\$\w+$/
const UNKNOWN_STEP: Command = {
  type: 'command',
  span: { start: 0, end: 0 },
  assignments: [],
  words: [{ value: '', literal: false }],
  redirects: [],
}

const refusal = (): CannotTell => new CannotTell('the command uses PowerShell syntax beyond plain commands and pipes')

function matchAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at
  return pattern.exec(source)?.[0]
}

function bracketed(source: string, start: number): string {
  let depth = 0
  BRACKETED_PART.lastIndex = start
  for (let match; (match = BRACKETED_PART.exec(source));) {
    if (match[0] === '(' || match[0] === '{') depth++
    else if (match[0].length === 1 && --depth === 0) return source.slice(start, BRACKETED_PART.lastIndex)
  }
  throw refusal()
}

function word(text: string): Word {
  const expanding = text.replace(/"[^"]*"|'[^']*'/g, part => (part.startsWith('"') ? part : ''))
  const value = text.replace(
    /'((?:[^']|'')*)'|"([^"]*)"/g,
    (_, single?: string, double?: string) => single?.replaceAll("''", "'") ?? double!,
  )
  if (!/[$`]|^@|""/.test(expanding)) return literal(value)
  return {
    value,
    literal: false,
    ...(expanding.includes('$(') && { substitutions: [UNKNOWN_STEP] }),
    ...(/^[$@]/.test(text) && { bare: '' }),
  }
}

function tokenize(source: string): Token[] {
  const tokens: Token[] = []
  for (let at = 0, text; at < source.length; at += text.length) {
    if ((text = matchAt(SPACE, source, at))) continue
    if ((text = matchAt(OPERATOR, source, at))) tokens.push({ start: at, end: at + text.length, operator: text })
    else if ((text = matchAt(WORD, source, at)))
      tokens.push({ start: at, end: at + text.length, word: word(text), quoted: /^['"]/.test(text) })
    else if ('({'.includes(source[at]!)) {
      text = bracketed(source, at)
      tokens.push({
        start: at,
        end: at + text.length,
        word: { value: text, literal: false, substitutions: [UNKNOWN_STEP] },
        quoted: false,
      })
    } else throw refusal()
  }
  return tokens
}

function split(tokens: Token[], separator: RegExp): { parts: Token[][]; operators: string[] } {
  const parts: Token[][] = [[]]
  const operators: string[] = []
  for (const token of tokens) {
    if ('operator' in token && separator.test(token.operator)) {
      parts.push([])
      operators.push(token.operator)
    } else parts.at(-1)!.push(token)
  }
  return { parts, operators }
}

function redirect(operator: string, next: () => Token | undefined): Redirect[] {
  if (operator.endsWith('&1')) return [STDERR_TO_STDOUT]
  const file = next()
  if (!operator.includes('>') || !file || !('word' in file)) throw refusal()
  const target = /^\$null$/i.test(file.word.value) ? literal('/dev/null') : file.word
  const first: Redirect = { fd: operator.startsWith('2') ? 2 : 1, action: 'write', target }
  return operator.startsWith('*') ? [first, STDERR_TO_STDOUT] : [first]
}

const spanOf = (tokens: Token[]): Span => ({ start: tokens[0]!.start, end: tokens.at(-1)!.end })

function command(tokens: Token[]): Command {
  const [first] = tokens
  if (!first) throw refusal()
  const called = 'operator' in first && first.operator === '&'
  // A statement that starts with a string or a variable prints it.
  const words = 'word' in first && (first.quoted || VARIABLE.test(first.word.value)) ? [literal('write-output')] : []
  const redirects: Redirect[] = []
  for (let at = called ? 1 : 0; at < tokens.length; at++) {
    const token = tokens[at]!
    if ('word' in token) words.push(token.word)
    else redirects.push(...redirect(token.operator, () => tokens[++at]))
  }
  if (words[0]?.value === 'write-output' && words[1]?.bare !== undefined && words.length > 2) throw refusal()
  if (words.length === 0 || words.some(each => each.value === '--%')) throw refusal()
  // Unlike in bash, `2>&1` follows the output wherever that goes.
  redirects.sort((a, b) => Number(a.action === 'copy') - Number(b.action === 'copy'))
  return { type: 'command', span: spanOf(tokens), assignments: [], words, redirects }
}

function statement(tokens: Token[]): Node {
  const [name = '', operator = ''] = tokens.slice(0, 2).map(token => ('word' in token ? token.word.value : ''))
  if (name.startsWith('$') && operator === '=') {
    return {
      type: 'command',
      span: spanOf(tokens),
      assignments: [{ name, value: { value: '', literal: false, substitutions: [statement(tokens.slice(2))] } }],
      words: [],
      redirects: [],
    }
  }
  const { parts, operators } = split(tokens, /^(?:&&|\|\|)$/)
  const links = parts.map((link): Node => ({
    type: 'pipeline',
    stages: split(link, /^\|$/).parts.map(command),
    negated: false,
    timed: false,
  }))
  return { type: 'chain', links, operators: operators as ('&&' | '||')[] }
}

/** Throws `CannotTell` on anything outside the narrow form. */
export function parsePowerShell(source: string): Node {
  // This ending passes the last native status on, which the last statement does anyway.
  const body = source.trimEnd().replace(/[;\n] {0,8}exit \$LASTEXITCODE;?$/i, '')
  return {
    type: 'list',
    items: split(tokenize(body), /[;\n]/)
      .parts.filter(part => part.length > 0)
      .map(statement),
  }
}
