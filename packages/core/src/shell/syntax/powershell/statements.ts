// Reads PowerShell into our own tree. No light parser exists, so the tests check this one against PowerShell's own.
import { Cursor, refusal } from './cursor.ts'
import { checkSteps } from '../limits.ts'
import { Layout } from './calls.ts'
import type { Script } from './calls.ts'
import { commandsIn, errorActionOf, isProgram, mute, PRINTS_VALUE } from './commands.ts'
import { EXPRESSION_START, PipelineReader } from './pipelines.ts'
import { tested, withExitCode, withLoopCheck, withStatusChecks } from './status-checks.ts'
import { CLOSE_BRACE, CLOSE_PAREN, VARIABLE, variableName, WordReader } from './words.ts'
import { expanded, lastCommandOf, literal } from '../tree.ts'
import type { Command, List, Node, Word } from '../tree.ts'

const KEYWORD = /(?:if|foreach|for|while|do|try|function|filter|switch|trap|class|enum|using|param|data)(?=[\s({])/iy
const ASSIGNMENT =
  /(?:\$\w+ ?, ?)*(?:\[[\w.[\]]{1,200}\](?:::\w+| ?))?(?:\$(?:\{[^}]{0,200}\}|[\p{L}\d_:]+)(?:\.\w+|\[[^\]\n]{0,200}\])*)?[ \t]*[-+*/]?=/uy
const TABLE_KEY = /(?:[\w.-]+|'[^']*'|"[^"]*")[ \t]*=[ \t]*/y
const RETURN_OF_COMMAND = /return(?=[ \t]+[a-z&.])/iy
const END_OF_LIST = /$|[)}]/y
const CMDLETS_THROW = /\$ErrorActionPreference ?= ?['"]Stop/i
const PROGRAMS_THROW = /\$PSNativeCommandUseErrorActionPreference ?= ?\$true/i

/** Throws `CannotTell` on a syntax error, or on syntax that is not read. */
export function parsePowerShell(source: string, depth: number): Script {
  const cursor = new Cursor(source, depth)
  const layout = new Layout()
  const statements = new StatementReader(cursor, layout).statements()
  cursor.need(/$/y)
  return { ...withExitCode(statements), calls: layout.calls, blocks: layout.blocks }
}

/** The only word of a statement that is a value. */
function soleValueOf(node: Node): Word | undefined {
  const { words = [], redirects = [] } = lastCommandOf(node) ?? {}
  return words.length === 2 && words[0]!.value === PRINTS_VALUE && redirects.length === 0 ? words[1] : undefined
}

class StatementReader {
  private readonly cursor: Cursor
  private readonly layout: Layout
  private readonly words: WordReader
  private readonly pipelines: PipelineReader
  private readonly throwsByDefault: { cmdlet: boolean; program: boolean }

  constructor(cursor: Cursor, layout: Layout) {
    this.cursor = cursor
    this.layout = layout
    this.words = new WordReader(cursor, opening => this.inside(opening))
    this.pipelines = new PipelineReader(cursor, this.words, layout)
    const cmdlet = CMDLETS_THROW.test(cursor.source)
    this.throwsByDefault = { cmdlet, program: cmdlet && PROGRAMS_THROW.test(cursor.source) }
  }

  /** `opening` is the bracket in a word that they are in. */
  statements(opening?: string): List {
    const { cursor, layout } = this
    const items: Node[] = []
    for (;;) {
      do cursor.skipLines()
      while (cursor.take(/;/y))
      if (cursor.peek(END_OF_LIST) !== undefined) return { type: 'list', items }
      if (opening === '@{') cursor.need(TABLE_KEY)
      const item = this.isPartOfOuter(opening)
        ? this.statement()
        : layout.inStatement(cursor.at, () => this.statement())
      checkSteps(items.push(item))
    }
  }

  /** To PowerShell, `$(a)` holds a statement of its own. `(a)` does not, and `@{ key = (a) }` may not. */
  private isPartOfOuter(opening: string | undefined): boolean {
    if (opening === undefined || opening === '{') return false
    return opening === '(' || this.cursor.peek(EXPRESSION_START) !== undefined
  }

  private inside(opening: string): Node {
    const read = (): Node => withStatusChecks(this.statements(opening))
    return opening === '{' ? this.layout.inBlock(this.cursor, read) : read()
  }

  private statement(): Node {
    const { cursor } = this
    const start = cursor.at
    const keyword = cursor.take(KEYWORD)?.toLowerCase()
    if (keyword) return this.compound(keyword)
    if (cursor.take(RETURN_OF_COMMAND)) return this.returned(start)
    const target = cursor.take(ASSIGNMENT)
    if (!target) return this.pipelines.chain()
    cursor.skipLines()
    const body = cursor.nested(() => this.statement())
    const value = soleValueOf(body) ?? {
      ...expanded(cursor.source.slice(start + target.length, cursor.at)),
      substitutions: [body],
    }
    const name = variableName(/\$[^\s,.[=+*/-]+/.exec(target)?.[0] ?? '')
    // `+=` puts the old value first.
    const assignment = { name, value: target.endsWith('+=') ? { ...value, value: `${name}${value.value}` } : value }
    return { type: 'command', span: { start, end: cursor.at }, assignments: [assignment], words: [], redirects: [] }
  }

  /** `return git describe` runs the command, and then returns. */
  private returned(start: number): Node {
    const span = { start, end: this.cursor.at }
    const leave: Command = { type: 'command', span, assignments: [], words: [literal('return')], redirects: [] }
    this.cursor.skipSpace()
    return { type: 'list', items: [this.pipelines.chain(), leave] }
  }

  private bracketed(opening: RegExp, closing: RegExp): List {
    if (!this.cursor.takeAhead(opening)) throw refusal()
    return this.cursor.nested(() => withStatusChecks(this.statements()), closing)
  }

  private block(): List {
    return this.bracketed(/\{/y, CLOSE_BRACE)
  }

  private condition(): Node {
    return this.bracketed(/\(/y, CLOSE_PAREN)
  }

  private compound(keyword: string): Node {
    switch (keyword) {
      case 'if':
        return this.branch()
      case 'try':
        return this.attempt()
      case 'foreach':
        return this.layout.inLoop(() => this.foreach())
      case 'for':
      case 'while':
        return this.layout.inLoop(() => this.whileLoop())
      case 'do':
        return this.layout.inLoop(() => this.doLoop())
      case 'switch':
        return this.layout.inLoop(() => this.cases())
      case 'function':
      case 'filter':
        return this.definition()
      case 'param':
        return this.condition()
      default:
        throw refusal()
    }
  }

  private branch(): Node {
    const conditions: Node[] = []
    const bodies: Node[] = []
    do {
      conditions.push(this.condition())
      bodies.push(this.block())
    } while (this.cursor.takeAhead(/elseif\b/iy))
    if (this.cursor.takeAhead(/else\b/iy)) bodies.push(this.block())
    return { type: 'branch', kind: 'if', words: [], conditions, bodies }
  }

  /** `switch -Regex ($a) { 'b' { … } default { … } }` */
  private cases(): Node {
    const { cursor } = this
    cursor.take(/(?:\s+-(?:regex|wildcard|exact|casesensitive))*/iy)
    const words = [{ ...expanded('$()'), substitutions: [this.condition()] }]
    const bodies: Node[] = []
    cursor.need(/\s*\{/y)
    while (!cursor.takeAhead(/[;\s]*\}/y)) {
      cursor.take(/;/y)
      cursor.skipLines()
      this.words.read(false)
      bodies.push(this.block())
    }
    return { type: 'branch', kind: 'case that falls through', words, conditions: [], bodies }
  }

  /** `Get-Item x -ErrorAction Stop`. Other errors, and programs' exit codes, go past a `catch`. */
  private throws(command: Command): boolean {
    if (isProgram(command)) return this.throwsByDefault.program
    const action = errorActionOf(command)
    return action ? action === 'stop' : this.throwsByDefault.cmdlet
  }

  /** A statement of a `try` that has a `catch`. */
  private caught(statement: Node): Node {
    // `a; if ($LASTEXITCODE) { throw }`
    const [first, fallback] = statement.type === 'chain' && statement.operators.join() === '||' ? statement.links : []
    if (lastCommandOf(fallback)?.words[0]?.value.toLowerCase() === 'throw')
      return { type: 'list', items: [tested(first!), fallback!] }
    const commands = commandsIn(statement)
    const escapes = commands.some(command => isProgram(command) && !this.throws(command))
    return !escapes && commands.some(command => this.throws(command)) ? tested(statement) : statement
  }

  private attempt(): Node {
    const first = this.layout.calls.length
    let body = this.block()
    const calls = this.layout.calls.slice(first)
    const handlers: List[] = []
    while (this.cursor.takeAhead(/catch\b(?:[ \t,]*\[[\w.]+\])*/iy)) handlers.push(this.block())
    if (handlers.some(handler => handler.items.length > 0)) {
      for (const call of calls) call.mayBeCaught = true
      body = { type: 'list', items: body.items.map(item => this.caught(item)) }
    } else if (handlers.length > 0) {
      // `try { Copy-Item a b -ErrorAction Stop } catch { }` only hides the error.
      for (const call of calls) {
        if (isProgram(call.command)) call.mayBeCaught = true
        else if (this.throws(call.command)) mute(call.command)
      }
    }
    const tried: Node = { type: 'branch', kind: 'case', words: [], conditions: [], bodies: [body, ...handlers] }
    return this.cursor.takeAhead(/finally\b/iy) ? { type: 'list', items: [tried, this.block()] } : tried
  }

  private foreach(): Node {
    const { cursor } = this
    cursor.need(/\s*\(\s*/y)
    const variable = variableName(cursor.need(VARIABLE))
    cursor.need(/\s+in\s+/iy)
    const source = cursor.nested(() => this.pipelines.chain(), CLOSE_PAREN)
    const word = soleValueOf(source) ?? { ...expanded('$()'), substitutions: [source] }
    const words = word.literal ? word.value.split(',').map(literal) : [word]
    return { type: 'loop', kind: 'for', variable, words, body: this.block() }
  }

  private whileLoop(): Node {
    return withLoopCheck({ type: 'loop', kind: 'while', words: [], condition: this.condition(), body: this.block() })
  }

  private doLoop(): Node {
    const body = this.block()
    const kind = this.cursor.takeAhead(/while|until/iy)?.toLowerCase() === 'until' ? 'until' : 'while'
    return withLoopCheck({ type: 'loop', kind, words: [], condition: this.condition(), body })
  }

  private definition(): Node {
    const name = this.cursor.need(/\s+[\w:-]+/y).trim()
    if (this.cursor.peek(/\s*\(/y)) this.condition()
    return { type: 'function', name, body: this.layout.inBlock(this.cursor, () => this.block()) }
  }
}
