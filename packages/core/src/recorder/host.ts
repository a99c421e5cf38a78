// As much of the harness's services as the recorder uses.
import type { Readable } from 'node:stream'
import type { Launch } from './backend.ts'

export interface SpawnSpec extends Launch {
  stdio: { control?: 'pipe' }
}

export interface ProcessHandle {
  done: Promise<unknown>
  /** Our end of the control pipe, on the releases that have one. */
  control?: Readable | undefined
}

export type Spawn = (spec: SpawnSpec) => ProcessHandle

export interface Terminal {
  output: Readable
  write: (typed: string) => unknown
}

export interface SandboxPolicy {
  mode: string
  workspaceRoot?: string
}

export interface ShellResult {
  exitCode: number | null
  timedOut?: boolean
  stdout: { text: string }
  stderr: { text: string }
}

export interface ShellService {
  /** Absent if the shell has no sandbox. */
  sandboxMode?: string
  resolve: (request: object) => unknown
  /** 0.1.0 has `run`, and 0.2.1 has `execute`. */
  run?: (spec: unknown) => Promise<ShellResult>
  execute?: (spec: unknown) => Promise<{ result: () => Promise<ShellResult> }>
}

export interface Services {
  shell: ShellService
  subprocess: { spawn: Spawn; spawnTerminal?: (spec: Launch) => Promise<Terminal> }
  sandboxPolicy: { resolve: (request: { session?: unknown }) => SandboxPolicy }
  jobs: object
}

export interface Agent {
  session?: unknown
}

export interface Host {
  /** The service itself, not a context's view of it. */
  service: <Name extends keyof Services>(name: Name) => Services[Name] | undefined
  /** Whether the job can still be read. */
  hasJob: (id: string, owner: Agent | undefined) => boolean
  /** The recorder's place among what the plugins share at run time. */
  shared: { recorder?: unknown }
}
