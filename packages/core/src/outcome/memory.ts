// What has to be remembered between calls: earlier reads of a job, and changes to a persistent shell.
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { Shell } from '../shell/syntax/tree.ts'
import type { Stream, BothStreams } from './outcome.ts'

/** What was reported is small, and must last until a job is read, however late. Its output is not. */
const MAX_LOGS = 10_000
const MAX_LOGS_WITH_OUTPUT = 64
const MAX_KEPT_CHARS = 32 * 1024
const MAX_SHADOWED_NAMES = 1000
const NOTHING: Stream = { text: '' }
const MISSING: Stream = { text: '', partial: true }
const MAY_ALTER_SHELL =
  /\(\s{0,8}\)|\b(?:function|alias|trap|enable|hash|exec)\b|(?:PATH|PRELOAD|BASH_ENV|GREP_OPTIONS)\+?=|-alias/i

export interface JobLog {
  stdout: Stream
  stderr: Stream
  reported: Set<string>
  /** What was started, if we saw that. */
  job?: { kind: string; label: string | undefined; isModels: boolean }
  /** A read could not be divided, so `stdout` may hold both streams. */
  merged?: true
  /** Its last output has been read. */
  finished?: true
}
export interface ShellHistory {
  shadowed: Set<string>
  altered?: string | undefined
}

export interface Memory {
  catalogue: Catalogue
  /** By job or terminal id, least recently used first. */
  logs: Map<string, JobLog>
  /** Those of them that hold output, in the same order. */
  withOutput: Set<JobLog>
  /** By agent, so that an entry goes when its agent does. */
  shells: WeakMap<object, ShellHistory>
}

export const createMemory = (catalogue: Catalogue): Memory => ({
  catalogue,
  logs: new Map(),
  withOutput: new Set(),
  shells: new WeakMap(),
})

function keep({ logs }: Memory, id: string, log: JobLog): JobLog {
  logs.delete(id)
  logs.set(id, log)
  if (logs.size > MAX_LOGS) logs.delete(logs.keys().next().value!)
  return log
}

export function startLog(memory: Memory, id: string, job: NonNullable<JobLog['job']>): JobLog {
  return keep(memory, id, { stdout: NOTHING, stderr: NOTHING, reported: new Set(), job })
}

/** The log for `id`. If we did not see its start, its output so far is missing. */
export function openLog(memory: Memory, id: string): JobLog {
  return keep(memory, id, memory.logs.get(id) ?? { stdout: MISSING, stderr: NOTHING, reported: new Set() })
}

function dropOutput({ withOutput }: Memory, log: JobLog): void {
  Object.assign(log, { stdout: MISSING, stderr: MISSING })
  withOutput.delete(log)
}

/** Lets go of the output, and keeps what was reported. */
export function finishLog(memory: Memory, log: JobLog): void {
  dropOutput(memory, log)
  log.finished = true
}

function joined(earlier: Stream, later: Stream): Stream {
  return { text: earlier.text + later.text, partial: Boolean(earlier.partial || later.partial) }
}

function bounded(stream: Stream): Stream {
  if (stream.text.length <= MAX_KEPT_CHARS) return stream
  // A clone, because a slice would keep the whole read alive.
  return { text: structuredClone(stream.text.slice(-MAX_KEPT_CHARS)), partial: true }
}

/** Adds a read to a log. Returns the read with all that was kept before it. */
export function appendRead(memory: Memory, log: JobLog, read: BothStreams): BothStreams {
  const stdout = joined(log.stdout, read.stdout)
  const stderr = joined(log.stderr, read.stderr)
  log.stdout = bounded(stdout)
  log.stderr = bounded(stderr)
  const { withOutput } = memory
  withOutput.delete(log)
  if (stdout.text !== '' || stderr.text !== '') withOutput.add(log)
  if (withOutput.size > MAX_LOGS_WITH_OUTPUT) dropOutput(memory, withOutput.values().next().value!)
  return { stdout, stderr }
}

/** Records the functions, aliases and redirections that a command leaves behind in a persistent shell. */
export function recordCommand(
  { shells, catalogue }: Memory,
  owner: object,
  command: string,
  shell: Shell,
): ShellHistory {
  const history = shells.get(owner) ?? { shadowed: new Set<string>() }
  shells.set(owner, history)
  if (!MAY_ALTER_SHELL.test(command)) return history
  const analysis = analyse(command, shell, catalogue)
  if (analysis.known) for (const name of analysis.shadowed) history.shadowed.add(name)
  const redirects = analysis.known && analysis.steps.some(step => step.invocation.name === 'exec')
  if (
    !analysis.known ||
    analysis.altered ||
    redirects ||
    shell === 'pwsh' ||
    history.shadowed.size > MAX_SHADOWED_NAMES
  ) {
    history.altered = 'a command has changed how this shell finds programs or where it writes'
    history.shadowed.clear()
  }
  return history
}
