// Reads one PowerShell word: a bare word, a string, a variable or a bracketed part, with what is attached to it.
import { refusal } from './cursor.ts'
import type { Cursor } from './cursor.ts'
import { literal } from '../tree.ts'
import type { Node, Word } from '../tree.ts'

/** Reads the statements after an opening bracket. */
export type ReadStatements = (opening: string) => Node

// A pattern that looks for a closing bracket has a bound, or text with many opening ones would cost quadratic time.
export const VARIABLE: RegExp = /\$(?:\{[^}]{0,200}\}|[\p{L}\d_]+(?::[\p{L}\d_]+)?|[?$^])/uy
export const CLOSE_PAREN: RegExp = /\)/y
export const CLOSE_BRACE: RegExp = /\}/y
const BARE = /[^\s;|&(){},'"`$\u2018-\u201E]+/y
const SINGLE_QUOTED = /'(?:[^'\u2018-\u201B]|'')*'/y
const HERE_STRING_START = /@['"][ \t]*\r?\n/y
const HERE_STRING = /@(['"])[ \t]*\r?\n[^]*?(?<=\n)\1@/y
const IN_QUOTES = /[^"`$\u201C-\u201E]+/y
const ESCAPE = /`[^]/y
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' }
const MEMBER = /(?:\??\.|::)[\p{L}\d_]+|\[[^\]\n]{0,200}\]/uy
/** `@name` passes a table of parameters. */
const SPLAT = /@\w+(?![^\s;|&)}])/y
const TYPE = /\[[\w.]+(?:\[[\w., ]*\])?\]/y

/** PowerShell ignores the case of a variable's name. */
export const variableName = (text: string): string => text.replace(/[{}]/g, '').toLowerCase()

export class WordReader {
  private readonly cursor: Cursor
  private readonly readStatements: ReadStatements

  constructor(cursor: Cursor, readStatements: ReadStatements) {
    this.cursor = cursor
    this.readStatements = readStatements
  }

  /** A word with any others that commas join to it. In an expression, a word may start with a type. */
  read(inExpression: boolean): Word {
    const { cursor } = this
    const word = literal('')
    const start = cursor.at
    for (;;) {
      this.readOne(word, inExpression)
      if (!cursor.take(/[ \t]*,/y)) break
      cursor.skipLines()
      word.value += ','
    }
    if (cursor.at === start) throw refusal()
    if (!word.literal && /^[$@(]/.test(cursor.source[start]!)) word.bare = true
    return word
  }

  private readOne(word: Word, inExpression: boolean): void {
    const { cursor } = this
    if (this.string(word) || this.bracketed(word) || (inExpression && this.code(word, TYPE))) return this.members(word)
    const splat = cursor.peek(SPLAT)
    if (splat) this.addVariable(word, `$${splat.slice(1)}`)
    if (cursor.peek(VARIABLE)) {
      this.expansion(word)
      this.members(word)
      if (inExpression) return
    }
    while (this.text(word, BARE) || this.escape(word) || this.string(word) || this.expansion(word));
  }

  private text(word: Word, pattern: RegExp): boolean {
    const text = this.cursor.take(pattern)
    word.value += text ?? ''
    return text !== undefined
  }

  /** Text that PowerShell evaluates. */
  private code(word: Word, pattern: RegExp): boolean {
    const found = this.text(word, pattern)
    if (found) word.literal = false
    return found
  }

  private escape(word: Word): boolean {
    // At the end of a line, a backtick continues the command.
    const text = this.cursor.peek(/`[\r\n]/y) ? undefined : this.cursor.take(ESCAPE)
    if (text) word.value += ESCAPES[text[1]!] ?? text[1]
    return text !== undefined
  }

  private addVariable(word: Word, text: string): void {
    word.literal = false
    word.variables ??= []
    word.variables.push(variableName(text))
  }

  /** A variable, a `$(…)`, or a dollar sign that is neither. */
  private expansion(word: Word): boolean {
    if (this.cursor.peek(/\$\(/y)) return this.bracketed(word)
    const variable = this.cursor.peek(VARIABLE)
    if (variable) this.addVariable(word, variable)
    return this.text(word, variable ? VARIABLE : /\$/y)
  }

  private string(word: Word): boolean {
    const { cursor } = this
    if (cursor.peek(HERE_STRING_START)) {
      const here = cursor.need(HERE_STRING)
      word.value += here.slice(here.indexOf('\n') + 1, -2).replace(/\r?\n$/, '')
      word.literal &&= here[1] === "'" || !/[$`]/.test(here)
      return true
    }
    const single = cursor.take(SINGLE_QUOTED)
    if (single) word.value += single.slice(1, -1).replaceAll("''", "'")
    if (single || !cursor.take(/"/y)) return single !== undefined
    for (;;) {
      if (cursor.take(/""/y)) word.value += '"'
      else if (cursor.take(/"/y)) return true
      else if (!(this.text(word, IN_QUOTES) || this.escape(word) || this.text(word, ESCAPE) || this.expansion(word)))
        throw refusal()
    }
  }

  /** `(…)`, `$(…)`, `@(…)`, a script block or a hash table. */
  private bracketed(word: Word): boolean {
    const { cursor } = this
    const start = cursor.at
    const opening = cursor.take(/[$@]?\(|@?\{/y)
    if (!opening) return false
    const read = (): Node => this.readStatements(opening)
    const body = cursor.nested(read, opening.endsWith('(') ? CLOSE_PAREN : CLOSE_BRACE)
    if (opening === '{') word.block = body
    else (word.substitutions ??= []).push(body)
    word.value += cursor.source.slice(start, cursor.at)
    word.literal = false
    return true
  }

  /** Properties, indexes and the arguments of methods. */
  private members(word: Word): void {
    while (this.code(word, MEMBER) || (this.cursor.peek(/\(/y) && this.bracketed(word)));
  }
}
