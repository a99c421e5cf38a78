// The syntax that the bash and PowerShell readers both produce.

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
  /** Set when the word is only unquoted expansions, and so may expand to no word: the variable's name, or ''. */
  bare?: string
  substitutions?: Node[]
}

export interface Redirect {
  fd: number
  /** `copy` is `2>&1`; `text` is a here-document or a here-string. */
  action: 'read' | 'write' | 'copy' | 'text'
  target: Word
}

export interface Assignment {
  name: string
  value: Word
}

export interface Command {
  type: 'command'
  span: Span
  assignments: Assignment[]
  words: Word[]
  redirects: Redirect[]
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
}
/** `if` and `case`. */
export interface Branch {
  type: 'branch'
  words: Word[]
  conditions: Node[]
  bodies: Node[]
}
export interface Loop {
  type: 'loop'
  variable?: string
  words: Word[]
  condition?: Node
  body: Node
}

export type Node =
  | Command
  | Pipeline
  | Chain
  | List
  | Branch
  | Loop
  | { type: 'subshell' | 'background'; body: Node }
  | { type: 'redirected'; body: Node; redirects: Redirect[] }
  | { type: 'function'; name: string; body: Node }

export const literal = (value: string): Word => ({ value, literal: true, bare: undefined, substitutions: undefined })

export const STDERR_TO_STDOUT: Redirect = { fd: 2, action: 'copy', target: literal('1') }
