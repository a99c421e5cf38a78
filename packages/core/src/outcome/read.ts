// Turns any tool result into an Outcome. It goes by the value's shape, not the tool's name.
import { fieldsOf, stringOf } from './fields.ts'
import type { Fields } from './fields.ts'
import { readJob, startJob } from './jobs.ts'
import { parseMarkers, streamOf } from './markers.ts'
import { openLog, recordCommand } from './memory.ts'
import type { Memory } from './memory.ts'
import { noiseIn } from './noise.ts'
import type { Outcome, Stream, ToolCall } from './outcome.ts'
import { SHELL_TOOLS, shellOf } from './tools.ts'

const EMPTY: Stream = { text: '' }

/** Call it once for every result, in order: it updates `memory`. */
export function readOutcome(call: ToolCall, memory: Memory): Outcome {
  const outcome = readShape(call, memory)
  const noise = noiseIn(outcome.stderr.text)
  if (noise === '') return outcome
  const stderr = { ...outcome.stderr, text: outcome.stderr.text.slice(noise.length) }
  return { ...outcome, stderr, text: outcome.text.replace(`[stderr]\n${noise}`, stderr.text && '[stderr]\n') }
}

function readShape(call: ToolCall, memory: Memory): Outcome {
  const value = fieldsOf(call.value)
  const outcome: Outcome = {
    channel: 'other',
    tool: call.tool,
    shell: shellOf(call.tool),
    command: stringOf(fieldsOf(call.args).command),
    isModelsCommand: !call.isFromProgram,
    status: { kind: 'none' },
    stdout: { text: call.text },
    stderr: EMPTY,
    merged: true,
    text: call.text,
    statusFromText: false,
    value: call.value,
    // The harness layer fills these in. It is faster for all outcomes to have the same keys.
    sandbox: undefined,
    flow: undefined,
    statuses: undefined,
    whyNotRecorded: undefined,
  }
  if (call.isError) return { ...outcome, status: { kind: 'errored' } }
  if (value.kind === 'foreground' && 'exitCode' in value) return readProcess(outcome, value)
  if (typeof value.text === 'string' && typeof fieldsOf(value.job).id === 'string')
    return readJob(outcome, value, call, memory)
  const startsJob = value.kind === 'background' || value.kind === 'promoted'
  if (startsJob && typeof value.jobId === 'string') return startJob(outcome, value, call, memory)
  if (typeof value.viewport === 'string' || typeof value.totalLines === 'number')
    return readTerminal(outcome, call, memory)
  if (typeof call.value === 'string' && outcome.command !== undefined) return readPersistent(outcome, call, memory)
  return SHELL_TOOLS.includes(call.tool) && typeof call.value === 'object'
    ? { ...outcome, channel: 'unknown' }
    : outcome
}

function processStream(value: unknown): Stream | undefined {
  const { text, truncated, spillPath } = fieldsOf(value)
  if (typeof text !== 'string') return undefined
  if (!truncated) return { text }
  // The harness cuts by bytes, and half of a Chinese character is not the program's garbled output.
  return { text: text.replace(/^\uFFFD{1,3}/, ''), partial: true, spillPath: stringOf(spillPath) }
}

function readProcess(outcome: Outcome, value: Fields): Outcome {
  const stdout = processStream(value.stdout)
  const stderr = processStream(value.stderr)
  if (!stdout || !stderr) return { ...outcome, channel: 'unknown' }
  const { exitCode, signal, timedOut, aborted, stopped, sandbox } = value
  const interrupted = signal || timedOut || aborted || stopped || fieldsOf(sandbox).denied
  outcome.channel = 'process'
  outcome.status =
    typeof exitCode !== 'number' || interrupted ? { kind: 'interrupted' } : { kind: 'exited', code: exitCode }
  outcome.merged = false
  outcome.stdout = stdout
  outcome.stderr = stderr
  return outcome
}

function readTerminal(outcome: Outcome, call: ToolCall, memory: Memory): Outcome {
  const args = fieldsOf(call.args)
  const { reported } = openLog(memory, `terminal ${String(args.sessionId)}`)
  return { ...outcome, channel: 'terminal', command: stringOf(args.text), reported }
}

function readPersistent(outcome: Outcome, call: ToolCall, memory: Memory): Outcome {
  const { body, status } = parseMarkers(call.value as string)
  const inherited = recordCommand(memory, call.owner ?? memory, outcome.command!, outcome.shell)
  const stdout = streamOf(body)
  return { ...outcome, channel: 'persistent', status, stdout, statusFromText: true, inherited }
}
