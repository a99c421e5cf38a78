// Where each command of a PowerShell script stands. The tree says what a script means; this says how it is laid out,
// which the recorder needs to tell which command PowerShell was about to run.
import type { Command, List, Node, Span } from '../tree.ts'

/** A command that PowerShell looks up by its name: a program, a script, a cmdlet or a function. */
export interface Call {
  command: Command
  /** All the calls of its pipeline, in order. */
  pipeline: Call[]
  /** From the start of its statement to the end of its pipeline: all of `$v = (a) + (b $(c))` up to b's end, for b. */
  statement: Span
  /** The script block or function that it is directly in. */
  block: Span | undefined
  /** It is in a loop, a script block or a function. */
  mayRepeat: boolean
  /** It is in a `try` with a `catch`. For a cmdlet, an empty `catch` does not count. */
  mayBeCaught: boolean
}

export interface Script extends List {
  /** In the order in which they are looked up: a command's arguments come before it. */
  calls: Call[]
  /** Script blocks and functions, each after those around it. */
  blocks: Span[]
}

export const isScript = (tree: Node): tree is Script => 'calls' in tree

/** Follows the reader through a script, and collects its calls. */
export class Layout {
  readonly calls: Call[] = []
  readonly blocks: Span[] = []
  private statementStart = 0
  private block: Span | undefined
  private loops = 0

  inStatement<T>(start: number, read: () => T): T {
    const outer = this.statementStart
    this.statementStart = start
    const result = read()
    this.statementStart = outer
    return result
  }

  inLoop<T>(read: () => T): T {
    this.loops++
    const result = read()
    this.loops--
    return result
  }

  inBlock<T>(cursor: { at: number }, read: () => T): T {
    const outer = this.block
    const block = { start: cursor.at, end: cursor.at }
    this.blocks.push(block)
    this.block = block
    const result = read()
    block.end = cursor.at
    this.block = outer
    return result
  }

  addPipeline(commands: Command[], end: number): void {
    const { block } = this
    const statement = { start: this.statementStart, end }
    const mayRepeat = this.loops > 0 || block !== undefined
    const pipeline: Call[] = []
    for (const command of commands)
      pipeline.push({ command, pipeline, statement, block, mayRepeat, mayBeCaught: false })
    this.calls.push(...pipeline)
  }
}
