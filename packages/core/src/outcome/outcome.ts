import type { Shell } from '../shell/syntax/tree.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { StepStatus } from './statuses.ts'
import { analyse } from '../shell/analyse.ts'
import type { Analysis } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'

export type Status =
  | { kind: 'exited'; code: number }
  /** A job that has not ended. */
  | { kind: 'running' }
  /** Killed, timed out, aborted or denied by the sandbox. */
  | { kind: 'interrupted' }
  /** The tool itself reported an error. */
  | { kind: 'errored' }
  /** The tool reports no exit status. */
  | { kind: 'none' }

export interface Stream {
  text: string
  /** Some of the stream is missing from `text`. */
  partial?: boolean
  /** A file that holds all of it. Only ever taken from the structured value. */
  spillPath?: string | undefined
}

export type BothStreams = Record<'stdout' | 'stderr', Stream>

/** What the sandbox that a call ran in kept from it. */
export interface Sandbox {
  /** The harness's name for its rights, such as `workspace-write`. */
  mode: string
  /** The call, or the persistent shell that it ran in, saw only its own processes. */
  hidesProcesses: boolean
  /** The call had a new, empty `/tmp`. */
  privateTmp: boolean
  /** The folder that `workspace-write` lets it write to. It is the real one, even under a private `/tmp`. */
  workspace?: string | undefined
  /** How this back end's refusals read, in lower case: `read-only file system` for bubblewrap. */
  denials?: readonly string[] | undefined
}

/** A tool result as the harness gives it. */
export interface ToolCall {
  tool: string
  args: unknown
  isError: boolean
  value: unknown
  text: string
  /** A Code Mode program made the call. */
  isFromProgram?: boolean
  /** The agent, which owns any persistent shell. */
  owner?: object | undefined
  /** The host may hand a job's last output to the model without a tool call. */
  jobsMayBypass?: boolean
  /** It tells of a job's end, and leaves the job's output for a later read. */
  leavesOutput?: boolean
  /** Gets all that the host still has of a job's output, if it can be asked. */
  retainedOutput?: ((jobId: string) => BothStreams | undefined) | undefined
}

/** One tool result, in the same shape whichever tool and harness release produced it. */
export interface Outcome {
  /**
   * `process`: one process per call. `job`: a read of a background job, with the earlier reads.
   * `persistent`: a long-lived shell. `terminal`: a terminal's screen. `other`: any other tool.
   * `unknown`: a shell tool's result in a shape that we do not know.
   */
  channel: 'process' | 'job' | 'persistent' | 'terminal' | 'other' | 'unknown'
  tool: string
  shell: Shell
  command: string | undefined
  /** The model wrote the command itself, so it may be quoted. */
  isModelsCommand: boolean
  status: Status
  stdout: Stream
  stderr: Stream
  /** Both streams arrive in `stdout`. */
  merged: boolean
  /** The result's text as the tool gave it, before any listener. */
  text: string
  /** The status was read from a marker in the text, which output can imitate. */
  statusFromText: boolean
  /** The structured value. */
  value?: unknown
  jobId?: string
  /** Present only if the call ran in a sandbox. */
  sandbox?: Sandbox | undefined
  /** Present if the steps' statuses were recorded. Ask through `statusOf`. */
  statuses?: ((step: Step) => StepStatus) | undefined
  /** Why they were not, where those of other commands are. */
  whyNotRecorded?: string | undefined
  /** The recorder's analysis of the command, which saves a second one. */
  flow?: Flow | undefined
  /** Keys of what was already reported for this job or terminal. */
  reported?: Set<string>
  /** What earlier calls did to a persistent shell. */
  inherited?: { shadowed: ReadonlySet<string>; altered?: string | undefined }
}

export function hasFailed({ status }: Outcome): boolean {
  return status.kind === 'exited' ? status.code !== 0 : status.kind === 'interrupted' || status.kind === 'errored'
}

/** The recorder's analysis of the command, or else a new one. */
export function analysisOf({ flow, command, shell, inherited }: Outcome, catalogue: Catalogue): Analysis {
  if (command === undefined) return { known: false, reason: 'there is no command' }
  return flow ?? analyse(command, shell, catalogue, inherited?.shadowed)
}
