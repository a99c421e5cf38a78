import { oneLine } from '../rules/text.ts'
import type { Invocation } from './invocation.ts'
import type { Word } from './tree.ts'

/** Where a stream goes. `stdout` and `stderr` are those of the whole tool call. */
export type Sink =
  | { to: 'stdout' | 'stderr' | 'nowhere' | 'substitution' }
  | { to: 'file'; path: string }
  | { to: 'pipe'; readers: Step[] }

/** What throws a step's exit status away. */
export type Discard = 'pipe' | 'sequence' | 'fallback' | 'condition' | 'negation' | 'substitution' | 'background'

/** What the command does when a step fails: `|| true`, `|| echo …`, `|| another way`, or `if`. */
export type Handling = 'ignored' | 'reported' | 'replaced' | 'tested'

/** A step's place in the command. */
export interface Position {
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
  outranked: boolean
  /** A `!` can turn its success into the command's failure. */
  negated: boolean
  /** It is in a loop, so only its last status is kept. */
  repeats: boolean
  timed: boolean
}

/** One simple command. */
export interface Step extends Omit<Invocation, 'environment' | 'source' | 'values'>, Position {
  stdin: { from: 'nothing' | 'pipe' } | { from: 'file' | 'text'; word: Word }
  stdout: Sink
  stderr: Sink
  /** A redirection or expansion of it can fail where the shell's complaint is hidden. */
  setupHidden: boolean
  /** An argument may have expanded to nothing. */
  argumentMayVanish: boolean
}

export const isVisible = (sink: Sink): boolean => sink.to === 'stdout' || sink.to === 'stderr'

/** `x --version` or `x --help`. */
export function asksAboutItself({ args }: Step): boolean {
  return (
    args.length <= 2 &&
    args.some(
      ({ value }) =>
        /^(?:--version|-version|--help)$/.test(value) || (args.length === 1 && /^(?:-[vV]|version)$/.test(value)),
    )
  )
}

export const tracesCommands = (steps: readonly Step[]): boolean =>
  steps.some(step => step.program === 'set' && step.flags.has('-x'))

/** What to call a step in a message. */
export function nameOf({ command, operands, traits }: Step): string {
  if (/^[[(]/.test(command)) return 'the test'
  if (command.includes(' ') && traits.role) return command
  const task =
    traits.role === 'tasks' || /^(?:go|cargo|git|dotnet)$/.test(command)
      ? /^(?: run)?(?: [\w:-]+(?= |$))?/.exec(` ${operands[0] ?? ''} ${operands[1] ?? ''}`)![0]
      : ''
  return oneLine(command + task, 40) || 'an assignment'
}
