// Turns any tool result into an Outcome. It goes by the value's shape, not the tool's name.
import type { Shell } from '../shell/invocation.ts'
import { parseMarkers, splitLastLine, splitStreams, streamOf } from './markers.ts'
import { appendRead, openLog, recordCommand } from './memory.ts'
import type { Memory } from './memory.ts'
import type { Outcome, Status, Stream } from './outcome.ts'
import { COMMAND_TOOLS, SHELL_TOOLS } from './tools.ts'

export interface ToolCall {
  tool: string
  args: unknown
  isError: boolean
  value: unknown
  text: string
  /** `text` is another plugin's rewrite, and the value's own text must not be used. */
  rewritten?: boolean
  /** The agent, which owns any persistent shell. */
  owner?: object | undefined
  /** The host may hand a job's last output to the model without a tool call. */
  jobsMayBypass?: boolean
}

type Fields = Record<string, unknown>

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {}
const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
const shellOf = (name: unknown): Shell => (name === 'pwsh' ? 'pwsh' : 'bash')
const EMPTY: Stream = { text: '' }

/** Call it once for every result, in order: it updates `memory`. */
export function readOutcome(call: ToolCall, memory: Memory): Outcome {
  const value = fieldsOf(call.value)
  const outcome: Outcome = {
    channel: 'other',
    tool: call.tool,
    shell: shellOf(call.tool),
    command: stringOf(fieldsOf(call.args).command),
    status: { kind: 'none' },
    stdout: { text: call.text },
    stderr: EMPTY,
    merged: true,
    text: call.text,
    statusFromText: false,
    value: call.rewritten ? undefined : call.value,
  }
  if (call.isError) return { ...outcome, status: { kind: 'errored' } }
  if (value.kind === 'foreground' && 'exitCode' in value) return readProcess(outcome, value, call)
  if (typeof value.text === 'string' && typeof fieldsOf(value.job).id === 'string')
    return readJob(outcome, value, call, memory)
  if (typeof value.jobId === 'string' && (value.kind === 'background' || value.kind === 'promoted'))
    return startJob(outcome, value, call, memory)
  if (typeof value.viewport === 'string' || typeof value.totalLines === 'number')
    return readTerminal(outcome, call, memory)
  if (typeof call.value === 'string' && outcome.command !== undefined) return readPersistent(outcome, call, memory)
  return SHELL_TOOLS.includes(call.tool) && typeof call.value === 'object'
    ? { ...outcome, channel: 'unknown' }
    : outcome
}

function readProcess(outcome: Outcome, value: Fields, call: ToolCall): Outcome {
  const [stdout, stderr] = [fieldsOf(value.stdout), fieldsOf(value.stderr)]
  if (typeof stdout.text !== 'string' || typeof stderr.text !== 'string') return { ...outcome, channel: 'unknown' }
  const stream = ({ text, truncated, spillPath }: Fields): Stream =>
    truncated ? { text: text as string, partial: true, spillPath: stringOf(spillPath) } : { text: text as string }
  const interrupted =
    typeof value.exitCode !== 'number' ||
    value.signal ||
    value.timedOut ||
    value.aborted ||
    value.stopped ||
    fieldsOf(value.sandbox).denied
  outcome.channel = 'process'
  outcome.status = interrupted ? { kind: 'interrupted' } : { kind: 'exited', code: value.exitCode as number }
  outcome.merged = false
  outcome.stdout = stream(stdout)
  outcome.stderr = stream(stderr)
  return call.rewritten ? { ...outcome, ...splitStreams(call.text) } : outcome
}

/** A command that starts in the background, or is moved there with the output it has so far. */
function startJob(outcome: Outcome, value: Fields, call: ToolCall, memory: Memory): Outcome {
  const log = openLog(memory, value.jobId as string, true)
  const known = value.kind === 'background' || (typeof value.output === 'string' && !call.rewritten)
  const read = known
    ? splitStreams(stringOf(value.output) ?? '')
    : { stdout: { text: '', partial: true }, stderr: EMPTY }
  const streams = { stdout: appendRead(log, 'stdout', read.stdout), stderr: appendRead(log, 'stderr', read.stderr) }
  return { ...outcome, ...streams, channel: 'job', status: { kind: 'running' }, merged: false, reported: log.reported }
}

function jobStatus({ status, detail }: Fields): Status {
  if (status === 'running' || status === 'stopping') return { kind: 'running' }
  if (status !== 'completed') return { kind: 'interrupted' }
  const [, code, more] = /^exit code: (-?\d+)(.*)$/s.exec(stringOf(detail) ?? '') ?? []
  if (code === undefined) return { kind: 'none' }
  return more ? { kind: 'interrupted' } : { kind: 'exited', code: Number(code) }
}

function readJob(outcome: Outcome, value: Fields, call: ToolCall, memory: Memory): Outcome {
  const job = fieldsOf(value.job)
  const id = job.id as string
  const text = call.rewritten ? splitLastLine(call.text).body : (value.text as string)
  const status = /^\[sandbox: /m.test(text) ? ({ kind: 'interrupted' } as const) : jobStatus(job)
  const ended = job.status !== 'running' && job.status !== 'stopping'
  // The final read can be repeated. There is nothing new to say about it.
  if (ended && value.text === '' && !memory.logs.has(id)) return { ...outcome, channel: 'unknown' }
  const log = openLog(memory, id)
  if (ended) memory.logs.delete(id)
  const read = splitStreams(text)
  if (ended && text === '' && call.jobsMayBypass) read.stderr = { text: '', partial: true }
  return {
    ...outcome,
    channel: 'job',
    shell: shellOf(job.kind),
    command: COMMAND_TOOLS.includes(String(job.kind)) ? stringOf(job.label) : undefined,
    status,
    stdout: appendRead(log, 'stdout', read.stdout),
    stderr: appendRead(log, 'stderr', read.stderr),
    merged: false,
    reported: log.reported,
  }
}

function readTerminal(outcome: Outcome, call: ToolCall, memory: Memory): Outcome {
  const args = fieldsOf(call.args)
  const { reported } = openLog(memory, `terminal ${String(args.sessionId)}`)
  return { ...outcome, channel: 'terminal', command: stringOf(args.text), reported }
}

function readPersistent(outcome: Outcome, call: ToolCall, memory: Memory): Outcome {
  const { body, status } = parseMarkers(call.value as string)
  const inherited = recordCommand(memory, call.owner ?? memory, outcome.command!, outcome.shell)
  return {
    ...outcome,
    channel: 'persistent',
    status,
    stdout: streamOf(call.rewritten ? call.text : body),
    statusFromText: true,
    inherited,
  }
}
