// A background job's outcome, from its start, its reads and the announcement of its end.
import { analyse } from '../shell/analyse.ts'
import { traceSources } from '../shell/output/sources.ts'
import { fieldsOf, stringOf } from './fields.ts'
import type { Fields } from './fields.ts'
import { countDividers, endsInSandboxNote, splitStreams } from './markers.ts'
import { appendRead, finishLog, openLog, startLog } from './memory.ts'
import type { JobLog, Memory } from './memory.ts'
import type { BothStreams, Outcome, Status, ToolCall } from './outcome.ts'
import { COMMAND_TOOLS, shellOf } from './tools.ts'

const UNSEEN: BothStreams = { stdout: { text: '', partial: true }, stderr: { text: '', partial: true } }

/** `cat session.log` may show a line `[stderr]`, and `echo '[stderr]'` does. */
function mayPrintDivider({ command, shell }: Outcome, { catalogue }: Memory): boolean {
  if (command === undefined) return false
  if (command.includes('[stderr]')) return true
  const flow = analyse(command, shell, catalogue)
  return flow.known && traceSources(flow).stdout.viewers.length > 0
}

/** A read has both streams in one text, divided by a line that the job can print too. In doubt it is not divided. */
function addRead(text: string | undefined, log: JobLog, outcome: Outcome, memory: Memory): BothStreams {
  if (text === undefined) return appendRead(memory, log, UNSEEN)
  const dividers = countDividers(text)
  if (dividers === 0) return appendRead(memory, log, splitStreams(text))

  const streams = splitStreams(text)
  const isSure = dividers === 1 && streams.stderr.text !== '' && !mayPrintDivider(outcome, memory)
  if (isSure) return appendRead(memory, log, streams)
  log.merged = true
  return appendRead(memory, log, { stdout: { text }, stderr: UNSEEN.stderr })
}

/** The host's own copy has the streams apart, and what was never read. Of a long job it has only the end. */
function withBestStreams(outcome: Outcome, fromReads: BothStreams, log: JobLog, call: ToolCall): Outcome {
  const retained = call.retainedOutput?.(outcome.jobId!)
  const isBetter = retained && (call.leavesOutput || !retained.stdout.partial)
  const streams = isBetter ? { ...retained, merged: false } : { ...fromReads, merged: log.merged === true }
  return { ...outcome, ...streams, reported: log.reported }
}

/** A command that starts in the background, or is moved there with the output it has so far. */
export function startJob(result: Outcome, value: Fields, call: ToolCall, memory: Memory): Outcome {
  const jobId = value.jobId as string
  const outcome: Outcome = { ...result, channel: 'job', jobId, status: { kind: 'running' } }
  const log = startLog(memory, jobId, { kind: call.tool, label: outcome.command, isModels: outcome.isModelsCommand })
  if (value.kind === 'background') return { ...outcome, ...splitStreams(''), merged: false, reported: log.reported }
  return withBestStreams(outcome, addRead(stringOf(value.output), log, outcome, memory), log, call)
}

function statusOfJob({ status, detail }: Fields, text: string): Status {
  if (status === 'running' || status === 'stopping') return { kind: 'running' }
  if (status !== 'completed') return { kind: 'interrupted' }
  const [, code, more] = /^exit code: (-?\d+)(.*)$/s.exec(stringOf(detail) ?? '') ?? []
  if (code === undefined) return { kind: 'none' }
  // The sandbox's note is in the detail, or on 0.1.0 in the text. Only a job that failed gets one.
  const wasDenied = code !== '0' && endsInSandboxNote(text)
  return more || wasDenied ? { kind: 'interrupted' } : { kind: 'exited', code: Number(code) }
}

export function readJob(result: Outcome, value: Fields, call: ToolCall, memory: Memory): Outcome {
  const job = fieldsOf(value.job)
  const jobId = job.id as string
  const text = value.text as string
  const log = openLog(memory, jobId)
  // The final read can be repeated, or come before the announcement. There is nothing new to say then.
  if (log.finished && text === '') return { ...result, channel: 'unknown' }

  const { kind = log.job?.kind, label = log.job?.label } = job
  const command = COMMAND_TOOLS.includes(String(kind)) ? stringOf(label) : undefined
  const status = statusOfJob(job, text)
  const isModelsCommand = log.job?.isModels === true
  const outcome: Outcome = { ...result, channel: 'job', jobId, shell: shellOf(kind), command, isModelsCommand, status }
  if (call.leavesOutput) return withBestStreams(outcome, UNSEEN, log, call)

  const hasEnded = status.kind !== 'running'
  const lacksEnd = hasEnded && text === '' && call.jobsMayBypass
  const fromReads = addRead(lacksEnd ? undefined : text, log, outcome, memory)
  if (hasEnded) finishLog(memory, log)
  return withBestStreams(outcome, fromReads, log, call)
}
