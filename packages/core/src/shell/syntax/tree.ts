// The syntax that the readers of bash, PowerShell and cmd all produce.

export type Shell = 'bash' | 'pwsh'
export type Language = Shell | 'cmd'

/** Offsets in the command's text. */
export interface Span {
  start: number
  end: number
}

export interface Word {
  /** The word without its quotes. Expansions stay as they were typed. */
  value: string
  /** The program receives exactly `value`. */
  literal: boolean
  /** It is only unquoted expansions, and so may become no word at all. */
  bare?: boolean
  /** The variables that it expands. */
  variables?: string[]
  /** Commands whose output becomes part of it. */
  substitutions?: Node[]
  /** One of them may not run, as in `${a:-$(b)}`. */
  maySkip?: boolean
  /** It is the name of a pipe from or to its substitution, as in `<(…)`. */
  namesPipe?: boolean
  /** A PowerShell script block, which the program may run. */
  block?: Node
}

export interface Redirect {
  fd: number
  /** `copy` is `2>&1`; `text` is a here-document or a here-string. */
  action: 'read' | 'write' | 'copy' | 'text'
  target: Word
  /** A here-document that has no last line, and so runs to the end of the text. */
  isOpen?: boolean
}

export interface Assignment {
  name: string
  value: Word
}

export interface Command {
  type: 'command'
  span: Span
  /** Those before the program's name, or all that there is. */
  assignments: Assignment[]
  /** Assignments among the arguments of `export`, `local` or the like. */
  declarations?: Assignment[]
  words: Word[]
  redirects: Redirect[]
  /** Its first word as typed. Absent for `[[ … ]]` and `(( … ))`, which are no simple commands to bash. */
  opening?: string
}

export interface Pipeline {
  type: 'pipeline'
  stages: Node[]
  negated: boolean
  timed: boolean
}

export interface Chain {
  type: 'chain'
  links: Node[]
  operators: readonly ('&&' | '||')[]
}

export interface List {
  type: 'list'
  items: Node[]
  /** A PowerShell script that ends with `exit $LASTEXITCODE`. */
  passesCode?: boolean
}

/** A body beyond the last condition of an `if` is its `else`. */
export interface Branch {
  type: 'branch'
  kind: 'if' | 'case' | 'case that falls through'
  words: Word[]
  conditions: Node[]
  bodies: Node[]
}

export interface Loop {
  type: 'loop'
  kind: 'for' | 'arithmetic' | 'while' | 'until'
  variable?: string
  words: Word[]
  condition?: Node
  body: Node
}

export interface Redirected {
  type: 'redirected'
  body: Node
  redirects: Redirect[]
}

/** The bash reader gives every node its span. */
export type Node = Syntax & { span?: Span }

type Syntax =
  | Command
  | Pipeline
  | Chain
  | List
  | Branch
  | Loop
  | Redirected
  | { type: 'subshell' | 'group' | 'background'; body: Node }
  | { type: 'function'; name: string; body: Node }

/** Every word has these fields in this order, which makes them faster to read. */
export const literal = (value: string): Word => ({
  value,
  literal: true,
  bare: undefined,
  variables: undefined,
  substitutions: undefined,
})

export const expanded = (value: string): Word => ({ ...literal(value), literal: false })

export const STDERR_TO_STDOUT: Redirect = { fd: 2, action: 'copy', target: literal('1') }

/** The command that a node ends with, if it surely ends with one. */
export function lastCommandOf(node: Node | undefined): Command | undefined {
  switch (node?.type) {
    case 'command':
      return node
    case 'list':
      return lastCommandOf(node.items.at(-1))
    case 'group':
      return lastCommandOf(node.body)
    case 'pipeline':
      return node.stages.length === 1 ? lastCommandOf(node.stages[0]) : undefined
    default:
      return undefined
  }
}

/** The nodes directly inside a node, in order. Those in its words' substitutions are not among them. */
export function partsOf(node: Node): Node[] {
  switch (node.type) {
    case 'command':
      return []
    case 'list':
      return node.items
    case 'chain':
      return node.links
    case 'pipeline':
      return node.stages
    case 'branch':
      return [...node.conditions, ...node.bodies]
    case 'loop':
      return node.condition ? [node.condition, node.body] : [node.body]
    default:
      return [node.body]
  }
}
