// A step is one simple command. A flow is all the steps of a command line.
import { oneLine } from '../text/text.ts'
import type { Catalogue } from './catalogue.ts'
import type { Invocation, Shell } from './invocation.ts'
import type { Span, Word } from './tree.ts'

export interface Step {
  /** Where it is in the command's text. Inside `bash -c '…'`, that is all of the `bash -c`. */
  span: Span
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

/** What the command does when a step fails: `|| true`, `|| echo …`, `|| another way`, or `if`. */
export type Handling = 'ignored' | 'reported' | 'replaced' | 'tested'

/** A step's place in the command. Steps in the same place share one object, so it is never changed. */
export type Position = Readonly<{
  /** Absent when a failure of this step can become the command's exit code. */
  discard: Discard | undefined
  handling: Handling | undefined
  /** The step that must have succeeded for this one to run. */
  after: Step | undefined
  /** Its failure skips later steps of an `&&` chain. */
  skips: boolean
  /** Its failure ends the script early, under `set -e`. */
  aborts: boolean
  /** A later stage of its pipeline can replace its code, even under `pipefail`. */
  beforeLastStage: boolean
  /** A `!` can turn its success into the command's failure. */
  negated: boolean
  /** It is in a loop, so only its last status is kept. */
  repeats: boolean
  /** It runs under the shell's `time`. */
  timed: boolean
}>

/** What earlier steps have done to the shell. */
export interface ShellState {
  /** Variables that are known not to be empty. */
  filled: Set<string>
  /** Names that a function or an alias has taken. */
  shadowed: Set<string>
  /** Why no program name or stream can be taken at face value. */
  altered: string | undefined
}

export interface Flow extends ShellState {
  known: true
  shell: Shell
  catalogue: Catalogue
  /** In the order they start, so a substitution comes before the step that uses it. */
  steps: Step[]
}

const MAX_NAME_CHARS = 40
const VERB = /^(?: run)?(?: [\w:-]+(?= |$))?/

export const isVisible = (sink: Sink): boolean => sink.to === 'stdout' || sink.to === 'stderr'

/** Its failure could leave the command's exit code at 0. */
export const losesStatus = ({ position }: Step): boolean => position.discard !== undefined || position.repeats

/** `x --version` or `x --help`. */
export function asksAboutItself({ invocation: { args } }: Step): boolean {
  if (args.length === 1 && /^(?:-[vV]|version)$/.test(args[0]!.value)) return true
  return args.length <= 2 && args.some(({ value }) => /^(?:--version|-version|--help)$/.test(value))
}

export function tracesCommands(steps: readonly Step[]): boolean {
  return steps.some(({ invocation }) => invocation.name === 'set' && invocation.flags.has('-x'))
}

/** What to call a step in a message. */
export function nameOf({ invocation: { command, operands, program } }: Step): string {
  if (/^[[(]/.test(command)) return 'the test'
  if (command.includes(' ')) return command
  const takesVerb = program.output?.kind === 'tasks' || program.syntax?.takesVerb
  const verb = takesVerb ? VERB.exec(` ${operands[0] ?? ''} ${operands[1] ?? ''}`)![0] : ''
  return oneLine(command + verb, MAX_NAME_CHARS) || 'an assignment'
}
