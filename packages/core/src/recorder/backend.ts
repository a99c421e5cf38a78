// What the recorder needs to know of a shell. Each shell has a folder that implements this, and keeps the rest to itself.
import type { StepStatus } from '../outcome/statuses.ts'
import type { Shell } from '../shell/syntax/tree.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'

/** Completes "it is not recorded, because …". */
export interface Refusal {
  refusal: string
  /** Trying again could raise an alert each time, so nothing is recorded until the harness is restarted. */
  isFinal?: true
}

export const HIDES_NO_STATUS: Refusal = { refusal: 'it hides no status' }

/** How the harness starts a shell. `argv` begins with the sandbox's launcher, if there is one, and ends with the script. */
export interface Launch {
  argv: readonly string[]
  cwd?: string | undefined
  /** Added to the harness's own environment. */
  env?: Record<string, string | undefined> | undefined
}

/** Where the shell writes its records. The file exists and is empty, and we have it open only for reading. */
export type Destination = { kind: 'pipe' } | { kind: 'file'; path: string }

/** How one command is recorded. */
export interface Plan {
  /** Whether the command could notice a file of ours in this folder. */
  looksInto: (folder: string) => boolean
  /** Puts the recorder into the shell. `startupFile` is where this shell can read the backend's own. */
  amend: (launch: Launch, destination: Destination, startupFile: string) => Launch | Refusal
}

export const MAX_LOG_BYTES: number = 128 * 1024

/** What a shell wrote. The command can write there too, so none of the text may reach the model. */
export interface Log {
  text: string
  /** Later records may be missing: the log was too long, or the command removed its file. */
  isCut: boolean
}

/** It knows the steps of the flow that was decoded. */
export type Statuses = (step: Step) => StepStatus

/** A small, harmless command that `plan` accepts, and how it must turn out. It prints nothing on stderr. */
export interface SelfCheck {
  command: string
  /** Without the line break at its end. */
  stdout: string
  exitCode: number
  /** What some of its steps must be recorded with, by the step's text. */
  codes: Record<string, number>
}

export interface StartupFile {
  path: string
  text: string
  /** Where the shell cannot use it in place, it may read a temporary copy. */
  mayBeCopied: boolean
}

export interface Backend {
  shell: Shell
  /** It can write to the harness's control pipe. Every backend can write to a file. */
  usesPipe: boolean
  /** A file of the plugin's that the shell must read before the command. */
  startupFile: StartupFile
  selfCheck: SelfCheck
  /** A cheap test before the command is parsed. If it is false, the command is not recorded. */
  mayHideStatus: (command: string) => boolean
  /** Whether this is how the harness starts a shell for the command. */
  runs: (launch: Launch, command: string) => boolean
  /** Refuses a command that hides no status, or that might behave otherwise when recorded. */
  plan: (command: string, flow: Flow) => Plan | Refusal
  /** `exitCode` is the shell's own. Undefined if the log tells nothing of this command. */
  decode: (flow: Flow, log: Log, exitCode: number) => Statuses | undefined
  /** For a shell in which a policy or an antivirus can refuse the recorder: whether that happened. */
  whyNotLoaded?: (log: Log, stderr: string) => Refusal | undefined
}
