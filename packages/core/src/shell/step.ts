// A step is one simple command.
import { oneLine } from '../text/text.ts'
import type { Command, Node, Span, Word } from './syntax/tree.ts'
import type { Invocation } from './programs/invocation.ts'

export interface Step {
  /** Its place among the flow's steps. */
  index: number
  /** Where it is in the command's text. Inside `bash -c '…'`, that is all of the `bash -c`. */
  span: Span
  /** The step as it was typed, with the arguments of the function that it is in. */
  text: string
  syntax: Command
  invocation: Invocation
  streams: Streams
  position: Position
}

export interface Streams {
  stdin: { from: 'nothing' | 'pipe' } | { from: 'file' | 'text'; word: Word }
  stdout: Sink
  stderr: Sink
  /** A redirection or an expansion can fail where the shell's complaint is hidden. */
  setupHidden: boolean
}

/** Where a stream goes. `stdout` and `stderr` are those of the whole tool call. */
export type Sink =
  | { to: 'stdout' | 'stderr' | 'nowhere' | 'substitution' }
  | { to: 'file'; path: string }
  | { to: 'pipe'; readers: Step[] }

/** What throws a step's exit status away. */
export type Discard = 'pipe' | 'sequence' | 'fallback' | 'condition' | 'negation' | 'substitution' | 'background'

/** What gets a step's status: the right side of `||`, an `if` or a loop, or a `!`. */
export type Handler = { is: 'fallback'; node: Node } | { is: 'condition' | 'negation' }

/** A step's place in the command. Steps in the same place share one object, so it is never changed. */
export type Position = Readonly<{
  /** What throws its status away, outermost last. Empty when its failure can become the command's exit code. */
  discards: readonly Discard[]
  /** The nearest one around it. A pipe or a `;` in between may still take the status first. */
  handler: Handler | undefined
  /** The step that must have succeeded for this one to run. */
  after: Step | undefined
  /** Its failure skips later steps of an `&&` chain. */
  skips: boolean
  /** Its failure ends the script early, under `set -e` or through `|| exit`. */
  aborts: boolean
  /** A later stage of its pipeline can replace its code, even under `pipefail`. */
  beforeLastStage: boolean
  /** A `!` can turn its success into the command's failure. */
  negated: boolean
  /** It is in a loop, so only its last status is kept. */
  repeats: boolean
  /** It is in a loop that its success ends. This is the most tries, or NaN if we cannot tell. Ask through `triesOf`. */
  tries: number | undefined
  /** It is in a branch, a fallback, a loop or a function, and so may never run. */
  optional: boolean
  /** It is in the substitution of an assignment whose status can become the exit code. */
  assigned: boolean
  /** It runs under the shell's `time`. */
  timed: boolean
}>

const MAX_NAME_CHARS = 40
const VERB = /^(?: run)?(?: [\w:-]+(?= |$))?/

export const isVisible = (sink: Sink): boolean => sink.to === 'stdout' || sink.to === 'stderr'

export const isDiscarded = ({ position }: Step): boolean => position.discards.length > 0

/** In a file's name, as it was typed. */
export const EXPANDS: RegExp = /[$`~*?]/

/** The files that the shell opens for a step before it starts the program. */
export function redirectedFiles({ streams: { stdin, stdout, stderr } }: Step): string[] {
  const written = [stdout, stderr].flatMap(sink => (sink.to === 'file' ? [sink.path] : []))
  return stdin.from === 'file' ? [stdin.word.value, ...written] : written
}

/** The steps before it in its `&&` chain. */
export function guardsOf({ position }: Step): Step[] {
  const guards: Step[] = []
  for (let guard = position.after; guard; guard = guard.position.after) guards.push(guard)
  return guards
}

/** The steps after this one in its pipeline. */
export function readersOf({ streams: { stdout } }: Step): Step[] {
  const readers: Step[] = []
  for (let sink: Sink | undefined = stdout; sink?.to === 'pipe'; sink = sink.readers.at(-1)?.streams.stdout) {
    readers.push(...sink.readers)
  }
  return readers
}

/** The steps that start after this one's pipeline. */
export function stepsAfter(step: Step, steps: readonly Step[]): Step[] {
  // In `{ a; b; } | c`, a's reader comes only after b.
  const readers = readersOf(step)
  const isPartOfIt = (each: Step): boolean =>
    readers.includes(each) || (each.span.start <= step.span.start && each.span.end >= step.span.end)
  let next = step.index + 1
  while (next < steps.length && isPartOfIt(steps[next]!)) next++
  return steps.slice(next)
}

export const stopsReading = ({ invocation }: Step): boolean =>
  invocation.program.output?.stopsReading?.(invocation) ?? false

/** Its failure could leave the command's exit code at 0. */
export function losesStatus(step: Step): boolean {
  if (isDiscarded(step) || step.position.repeats) return true
  return readersOf(step).some(reader => reader.invocation.program.output?.endsPipeline && stopsReading(reader))
}

/** The program that the command itself gives an interpreter to run. */
export function inlineCode({ invocation: { program, values }, streams: { stdin } }: Step): string | undefined {
  const flags = program.syntax?.codeFlags
  const given = flags?.flatMap(flag => values[flag] ?? []).join('\n')
  return given || (flags && stdin.from === 'text' ? stdin.word.value : undefined)
}

/** `x --version`, `x --help`, `go help build` or `git stash -h`. */
export function asksAboutItself({ invocation: { args, parent, program } }: Step): boolean {
  const values = args.map(word => word.value)
  if (values.length > 2) return false
  if (values.some(value => /^(?:--version|-version|--help)$/.test(value))) return true
  // To `sort` and `du`, -h means something else, and to `cat`, help is a file.
  const kind = program.output?.kind
  if (!parent && kind !== undefined && kind !== 'tests' && kind !== 'tasks') return false
  return values.at(-1) === '-h' || values[0] === 'help' || values.join() === 'version'
}

/** What to call a step in a message. */
export function nameOf({ invocation, text }: Step): string {
  const { command, path, operands, program } = invocation
  // PowerShell's `"done"` and `$run.Kill()` are read as commands whose first word nobody typed.
  const isUntyped = command === '?' || (command === 'write-output' && !/^(?:write|echo)/i.test(text))
  if (isUntyped) return oneLine(text, MAX_NAME_CHARS)
  if (/^[[(]/.test(command)) return 'the test'
  if (command.includes(' ')) return command
  // A cmdlet reads better as it was typed: `Copy-Item`, or `rm`.
  if (program.syntax?.style === 'cmdlet' && /^[\w-]+$/.test(path)) return path
  const takesVerb = program.output?.kind === 'tasks' || program.syntax?.takesVerb
  const verb = takesVerb ? VERB.exec(` ${operands[0] ?? ''} ${operands[1] ?? ''}`)![0] : ''
  return oneLine(command + verb, MAX_NAME_CHARS) || (/^\d*[&<>]/.test(text) ? 'a redirection' : 'an assignment')
}
