// Reads PowerShell's pipelines, and the commands and expressions in them.
import { refusal } from './cursor.ts'
import type { Cursor } from './cursor.ts'
import { checkSteps } from '../limits.ts'
import type { Layout } from './calls.ts'
import { errorActionOf, isKeyword, mute, namesProgram, PRINTS_VALUE } from './commands.ts'
import type { WordReader } from './words.ts'
import { expanded, literal, STDERR_TO_STDOUT } from '../tree.ts'
import type { Command, Node, Redirect, Word } from '../tree.ts'

export const EXPRESSION_START: RegExp = /[$'"([{!,+-]|@[({'"]|\d[\d.]*(?:[kmg]b)?(?![\w\\/])/iy
const OPERATOR = /-[a-z]+\b|\+\+|--|\.\.|[-+*/%!,]/iy
const REDIRECT = /[1-6*]?>&[12]|[1-6*]?>>?/y
const END_OF_COMMAND = /$|[;|)}\r\n]|&&/y
const SPLIT_AT_DOT = /^-[a-z][^.:'"]{0,100}\./i
const BRACES_AND_REST = /(?:\{{1,2}[^{}\n]{0,200}\}{1,2}[^\s;|&(){}'"]*)+/y
/** The program gets the rest of the line as it is, and splits it in its own way. */
const STOPS_PARSING = /--%[^|\r\n]*/y
const MUTING_ACTION = /^(?:silent\w*|ignore|0|4)$/
const METHOD_CALL = /(?:\.|::)(\w+)\(/g
/** Methods that neither print nor change anything outside the shell. */
const HARMLESS_METHOD =
  /^(?:trim\w*|split|join|substring|to(?:string|upper|lower)|pad\w+|contains\w*|\w+with|\w*indexof|where|round|min|max|isnullor\w+|waitforexit)$/i

/** It counts as a variable that nothing has set. */
const unknownWord = (typed: string): Word => ({ ...expanded(typed), bare: true, variables: [typed] })

export class PipelineReader {
  private readonly cursor: Cursor
  private readonly words: WordReader
  private readonly layout: Layout

  constructor(cursor: Cursor, words: WordReader, layout: Layout) {
    this.cursor = cursor
    this.words = words
    this.layout = layout
  }

  chain(): Node {
    const links = [this.pipeline()]
    const operators: ('&&' | '||')[] = []
    while (this.cursor.peek(/&&|\|\|/y)) {
      operators.push(this.cursor.need(/../y) as '&&' | '||')
      this.cursor.skipLines()
      links.push(this.layout.inStatement(this.cursor.at, () => this.pipeline()))
    }
    return links.length === 1 ? links[0]! : { type: 'chain', links, operators }
  }

  private pipeline(): Node {
    const calls: Command[] = []
    const stages = [this.stage(calls)]
    while (this.cursor.takeAhead(/\|(?!\|)/y)) {
      this.cursor.skipLines()
      checkSteps(stages.push(this.stage(calls)))
    }
    this.layout.addPipeline(calls, this.cursor.at)
    return stages.length === 1 ? stages[0]! : { type: 'pipeline', stages, negated: false, timed: false }
  }

  private redirect(operator: string): Redirect[] {
    if (operator.endsWith('&1')) return /^[2*]/.test(operator) ? [STDERR_TO_STDOUT] : []
    this.cursor.skipSpace()
    const file = this.words.read(false)
    const target = /^\$null$/i.test(file.value) ? literal('/dev/null') : file
    if (/^[3-6]/.test(operator)) return []
    const first: Redirect = { fd: operator.startsWith('2') ? 2 : 1, action: 'write', target }
    return operator.startsWith('*') ? [first, STDERR_TO_STDOUT] : [first]
  }

  /** PowerShell gives a program `stash@{0}` or `-Dapp.port=1` in pieces, so we do not know what it gets. */
  private argument(name: Word): Word {
    const { cursor } = this
    const start = cursor.at
    const rest = cursor.take(STOPS_PARSING)
    if (rest) return unknownWord(rest)
    const word = this.words.read(false)
    const isSplit = cursor.peek(/\{/y) !== undefined || SPLIT_AT_DOT.test(cursor.source.slice(start, cursor.at))
    if (!isSplit || !namesProgram(name)) return word
    cursor.take(BRACES_AND_REST)
    return { ...unknownWord(cursor.source.slice(start, cursor.at)), substitutions: word.substitutions }
  }

  /** A command, or an expression, which is read as a command that prints it. A command is added to `calls`. */
  private stage(calls: Command[]): Node {
    const { cursor } = this
    const start = cursor.at
    const called = cursor.take(/&(?!&)[ \t]*|\.[ \t]+/y) !== undefined
    const isExpression = !called && cursor.peek(EXPRESSION_START) !== undefined
    const words: Word[] = []
    const redirects: Redirect[] = []
    let end = start
    while (cursor.peek(END_OF_COMMAND) === undefined) {
      const redirect = cursor.take(REDIRECT)
      const operator = isExpression && !redirect ? cursor.take(OPERATOR) : undefined
      if (redirect) redirects.push(...this.redirect(redirect))
      else if (cursor.peek(/</y)) throw refusal()
      else if (operator) words.push(expanded(operator))
      else words.push(isExpression || words.length === 0 ? this.words.read(isExpression) : this.argument(words[0]!))
      end = cursor.at
      if (operator && !/^(?:\+\+|--)$/.test(operator)) cursor.skipLines()
      else cursor.skipSpace()
    }
    if (words.length === 0) throw refusal()
    // Unlike in bash, `2>&1` follows the output wherever that goes.
    redirects.sort((a, b) => Number(a.action === 'copy') - Number(b.action === 'copy'))
    const command: Command = { type: 'command', span: { start, end }, assignments: [], words, redirects }
    if (isExpression) return asStatement(command)
    if (!isKeyword(command)) calls.push(command)
    if (MUTING_ACTION.test(errorActionOf(command) ?? '')) mute(command)
    return command
  }
}

const methodsIn = (word: Word): string[] =>
  word.literal ? [] : Array.from(word.value.matchAll(METHOD_CALL), match => match[1]!)

function asStatement(expression: Command): Node {
  const { words, redirects } = expression
  const [first] = words
  // A pipeline that is only put in brackets keeps its status.
  const bracketed = words.length === 1 && first!.substitutions?.length === 1 && /^[$@]?\([^]*\)$/.test(first!.value)
  if (bracketed && methodsIn(first!).length === 0)
    return { type: 'redirected', body: first!.substitutions![0]!, redirects }
  // `$client.DownloadFile(…)` may do anything.
  const isHarmless = words.flatMap(methodsIn).every(name => HARMLESS_METHOD.test(name))
  return { ...expression, words: [isHarmless ? literal(PRINTS_VALUE) : expanded(''), ...words] }
}
