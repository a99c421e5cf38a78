import type { Shell } from '../shell/invocation.ts'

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
  status: Status
  stdout: Stream
  stderr: Stream
  /** Both streams arrive in `stdout`. */
  merged: boolean
  /** The result as the model would read it. */
  text: string
  /** The status was read from a marker in the text, which output can imitate. */
  statusFromText: boolean
  /** The structured value, unless another plugin has rewritten the text. */
  value?: unknown
  /** Keys of what was already reported for this job or terminal. */
  reported?: Set<string>
  /** What earlier calls did to a persistent shell. */
  inherited?: { shadowed: ReadonlySet<string>; altered?: string | undefined }
}

export function hasFailed({ status }: Outcome): boolean {
  return status.kind === 'exited' ? status.code !== 0 : status.kind === 'interrupted' || status.kind === 'errored'
}
