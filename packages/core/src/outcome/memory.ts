// What has to be remembered between calls: earlier reads of a job, and changes to a persistent shell.
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/catalogue.ts'
import type { Shell } from '../shell/invocation.ts'
import type { Stream } from './outcome.ts'

const MAX_ENTRIES = 64
const MAX_KEPT_CHARS = 32 * 1024
const MAX_SHADOWED_NAMES = 1000
const MAY_ALTER_SHELL =
  /\(\s{0,8}\)|\b(?:function|alias|trap|enable|hash|exec)\b|(?:PATH|PRELOAD|BASH_ENV|GREP_OPTIONS)\+?=|-alias/i

export interface JobLog {
  stdout: Stream
  stderr: Stream
  reported: Set<string>
}
export interface ShellHistory {
  shadowed: Set<string>
  altered?: string | undefined
}

export interface Memory {
  catalogue: Catalogue
  /** By job or terminal id, least recently used first. */
  logs: Map<string, JobLog>
  /** By agent, so that an entry goes when its agent does. */
  shells: WeakMap<object, ShellHistory>
}

export const createMemory = (catalogue: Catalogue): Memory => ({ catalogue, logs: new Map(), shells: new WeakMap() })

/** The log for `id`. A new one is partial, unless this call is the job's start. */
export function openLog({ logs }: Memory, id: string, atStart = false): JobLog {
  const log = (atStart ? undefined : logs.get(id)) ?? {
    stdout: { text: '', partial: !atStart },
    stderr: { text: '' },
    reported: new Set(),
  }
  logs.delete(id)
  logs.set(id, log)
  if (logs.size > MAX_ENTRIES) logs.delete(logs.keys().next().value!)
  return log
}

/** Adds a read to a log's stream. Returns the read with all that was kept before it. */
export function appendRead(log: JobLog, name: 'stdout' | 'stderr', read: Stream): Stream {
  const joined = { text: log[name].text + read.text, partial: Boolean(log[name].partial || read.partial) }
  // A clone, because a slice would keep the whole read alive.
  log[name] =
    joined.text.length <= MAX_KEPT_CHARS
      ? joined
      : { text: structuredClone(joined.text.slice(-MAX_KEPT_CHARS)), partial: true }
  return joined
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
