// A log keeps only a result's final text. This rebuilds what the listener was given.
import { OUTPUT_DIVIDER } from '../verdict/verdict.ts'
import { parseMarkers, splitLastLine, splitStreams } from '../outcome/markers.ts'
import { createMemory } from '../outcome/memory.ts'
import type { Outcome, Stream } from '../outcome/outcome.ts'
import { readOutcome } from '../outcome/read.ts'
import { COMMAND_TOOLS, JOB_TOOL } from '../outcome/tools.ts'
import type { Plugin } from '../verdict/plugin.ts'
import type { Entry } from './session-log.ts'

type Call = Extract<Entry, { type: 'call' }>

export interface Replayed {
  outcome: Outcome
  /** What one of the plugins did to it at the time. */
  earlier: 'block' | 'annotation' | undefined
}

const ANNOTATION = /^\(exit \d+ = [^\n]*\)\n(?=\[[^\n]*\]$(?![^]))/m
/** The harness's spill policy puts this after the exit marker. */
const SPILL_NOTE = /\n\n\(Omitted \d+ bytes\.[^\n]*\)$/

function withoutOurWords({ text, isError }: Call): Pick<Call, 'text' | 'isError'> & Pick<Replayed, 'earlier'> {
  if (!text.startsWith('[loud-failure]')) {
    const bare = text.replace(ANNOTATION, '')
    return { text: bare, isError, earlier: bare === text ? undefined : 'annotation' }
  }
  const at = text.indexOf(OUTPUT_DIVIDER)
  const original = at < 0 ? text : text.slice(at + OUTPUT_DIVIDER.length)
  return {
    text: original,
    isError: isError && (at < 0 || original.startsWith('Error: ')),
    earlier: isError ? 'block' : undefined,
  }
}

function processValue(text: string, cut: boolean): object {
  const { body, status } = parseMarkers(text)
  const { stdout, stderr } = splitStreams(body)
  const stream = ({ text: kept, partial }: Stream): object => ({ text: kept, truncated: cut || partial })
  return {
    kind: 'foreground',
    exitCode: status.kind === 'exited' ? status.code : null,
    stdout: stream(stdout),
    stderr: stream(stderr),
  }
}

/** Replays one session's calls, which must come in order. */
export function createReplay(plugin: Plugin): (call: Call) => Replayed {
  const memory = createMemory(plugin.catalogue)
  const jobs = new Map<unknown, { kind: string; label: unknown }>()

  function valueOf({ tool, args }: Call, text: string, cut: boolean): unknown {
    if (tool === JOB_TOOL) {
      const { body, last } = splitLastLine(text)
      const [, status, detail] = /^\[status: (\w+)(?:, (.*))?\]$/.exec(last) ?? []
      return {
        text: body === '(no new output)\n' ? '' : body,
        job: { id: String(args.job_id), ...jobs.get(args.job_id), status: cut ? undefined : status, detail },
      }
    }
    if (!COMMAND_TOOLS.includes(tool)) return undefined
    const jobId = args.run_in_background ? /^started background job (\S+)/.exec(text)?.[1] : undefined
    if (jobId) {
      jobs.set(jobId, { kind: tool, label: args.command })
      return { kind: 'background', jobId }
    }
    // Only the one-process tools take a description and divide the streams.
    return 'description' in args || /^(?:\(no output\)|\[stderr\])$/m.test(text) ? processValue(text, cut) : text
  }

  return call => {
    const uncut = call.text.replace(SPILL_NOTE, '')
    const { text, isError, earlier } = withoutOurWords({ ...call, text: uncut })
    const outcome = readOutcome(
      { tool: call.tool, args: call.args, isError, value: valueOf(call, text, uncut !== call.text), text },
      memory,
    )
    return { outcome: { ...outcome, value: undefined, statusFromText: outcome.channel !== 'job' }, earlier }
  }
}
