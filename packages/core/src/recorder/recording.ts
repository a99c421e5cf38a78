// One command's recording: its shell is started with the recorder in it, and its log is kept.
import { existsSync, readFileSync } from 'node:fs'
import type { Flow } from '../shell/flow.ts'
import type { Backend, Destination, Log, Plan, Refusal, StartupFile } from './backend.ts'
import { readPipe } from './control-pipe.ts'
import type { ProcessHandle, Spawn, SpawnSpec } from './host.ts'
import { copyFolder, isUsableInPlace, logFolder } from './folders.ts'
import type { Rights } from './folders.ts'
import { FILE_PREFIX, TemporaryFile } from './temporary-file.ts'

/** What takes the records from the shell to us. */
export type Carrier = Destination['kind']

export interface Recording {
  command: string
  backend: Backend
  /** As the plugin that recorded it understands the command. */
  flow?: Flow
  /** Settles soon after the shell has ended. Absent until it has started. */
  log?: Promise<Log | undefined> | undefined
  /** Why there is no log. */
  refusal?: string | undefined
  /** From a persistent shell: the functions and aliases that it had, and the code that the command really ended with. */
  inherited?: string[] | undefined
  exitCode?: number
  /** Is told why nothing more should be recorded under this shell. */
  onFinalRefusal?: (refusal: Refusal) => void
}

/** How a recording is to be made. */
export interface Method {
  plan: Plan
  carrier: Carrier
  rights: Rights
}

export const NO_PIPE = 'the harness has no control pipe'

/** Node has no name for Windows' errors about a virus or a policy. A folder that is missing gives ENOENT. */
const REFUSED_START = /\b(?:EPERM|EACCES|UNKNOWN)\b/

const ignore = (): void => {}

/** The files that one shell needs. */
class Files {
  log: TemporaryFile | undefined
  startupCopy: TemporaryFile | undefined

  remove(): void {
    this.log?.remove()
    this.startupCopy?.remove()
  }
}

function destinationFor(spec: SpawnSpec, { plan, carrier, rights }: Method, files: Files): Destination | Refusal {
  if (carrier === 'pipe') return spec.stdio.control ? { refusal: 'the control pipe is in use' } : { kind: 'pipe' }
  const folder = logFolder(spec, rights, plan)
  if (typeof folder !== 'string') return folder
  files.log = new TemporaryFile(folder)
  return { kind: 'file', path: files.log.path }
}

/** A copy is made of a file that is gone, as after an upgrade, and of one whose path bash would expand. */
function copyIfNeeded({ path, text }: StartupFile, spec: SpawnSpec, method: Method, files: Files): string | Refusal {
  const isUsable = !/[$`\\]/.test(path) && isUsableInPlace(path, spec, method.rights) && existsSync(path)
  if (isUsable) return path
  const folder = copyFolder(spec, method.rights, method.plan)
  if (typeof folder !== 'string') return folder
  files.startupCopy = new TemporaryFile(folder, text)
  return files.startupCopy.path
}

function isIntact({ path, text }: StartupFile): boolean {
  try {
    return readFileSync(path, 'utf8') === text
  } catch {
    return false
  }
}

function startupFileFor(file: StartupFile, spec: SpawnSpec, method: Method, files: Files): string | Refusal {
  if (file.mayBeCopied) return copyIfNeeded(file, spec, method, files)
  if (!isIntact(file)) return { refusal: "the recorder's script was removed or changed", isFinal: true }
  if (isUsableInPlace(file.path, spec, method.rights)) return file.path
  return { refusal: "the recorder's script is installed where this call may not run it" }
}

function amend(spec: SpawnSpec, backend: Backend, method: Method, files: Files): SpawnSpec | Refusal {
  // Another version of the plugin has put its recorder in, or the command is about our files.
  if (spec.env?.DSH_STEPS_FILE || spec.argv.at(-1)!.includes(FILE_PREFIX))
    return { refusal: "it names a recorder's log" }
  try {
    const destination = destinationFor(spec, method, files)
    if ('refusal' in destination) return destination
    const startupFile = startupFileFor(backend.startupFile, spec, method, files)
    if (typeof startupFile === 'object') return startupFile
    const launch = method.plan.amend(spec, destination, startupFile)
    if ('refusal' in launch) return launch
    const stdio = destination.kind === 'pipe' ? { ...spec.stdio, control: 'pipe' as const } : spec.stdio
    return { ...spec, ...launch, stdio }
  } catch (error) {
    return { refusal: `a temporary file could not be made (${(error as NodeJS.ErrnoException).code ?? error})` }
  }
}

async function collect({ done, control }: ProcessHandle, files: Files): Promise<Log | undefined> {
  const ended = done.then(ignore, ignore)
  try {
    if (control && !files.log) return await readPipe(control, ended)
    await ended
    return files.log?.read()
  } finally {
    files.remove()
  }
}

/** The call fails as it is. It is not run again, since an error does not prove that nothing ran. */
function noteFailedStart({ backend, onFinalRefusal }: Recording, error: unknown): void {
  if (!backend.whyNotLoaded) return
  const code = REFUSED_START.exec(`${(error as NodeJS.ErrnoException)?.code} ${error}`)?.[0]
  if (code) onFinalRefusal?.({ refusal: `a recorded shell was refused at its start (${code})`, isFinal: true })
}

/** Starts the shell, with the recorder if that is safe and otherwise as it is. It throws only what `spawn` does. */
export function spawnRecorded(recording: Recording, method: Method, spec: SpawnSpec, spawn: Spawn): ProcessHandle {
  const files = new Files()
  const amended = amend(spec, recording.backend, method, files)
  if ('refusal' in amended) {
    files.remove()
    recording.log = Promise.resolve(undefined)
    recording.refusal = amended.refusal
    if (amended.isFinal) recording.onFinalRefusal?.(amended)
    return spawn(spec)
  }
  try {
    const handle = spawn(amended)
    handle.done.catch(error => noteFailedStart(recording, error))
    recording.log = collect(handle, files).catch(() => undefined)
    // A release that has no such pipe ignores the request, and the shell then records nothing.
    recording.refusal = method.carrier === 'pipe' && !handle.control ? NO_PIPE : undefined
    return handle
  } catch (error) {
    files.remove()
    noteFailedStart(recording, error)
    throw error
  }
}
