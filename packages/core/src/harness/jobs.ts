// What the harness's job registry can tell us, without consuming a job's output.
import type { Context } from '@deepseek-ai/cordis'
import type { Streams } from '../outcome/outcome.ts'
import { service } from './host.ts'
import type { Agent } from './host.ts'

/** Undefined if the registry does not know the job. */
export function describeJob(ctx: Context, id: string, agent: Agent | undefined): Record<string, unknown> | undefined {
  const jobs = service(ctx, 'jobs')
  try {
    // The releases that have `readAt` know a caller by its id.
    const { kind, label, status, detail } = jobs!.get(id, jobs!.readAt ? agent?.id : agent)
    return { kind, label, status, detail }
  } catch {
    return undefined
  }
}

/** All that the registry still has of a job's output. Undefined on releases that cannot be asked. */
export function retainedOutput(ctx: Context, id: string, agent: Agent | undefined): Streams | undefined {
  try {
    const { chunks, lossy } = service(ctx, 'jobs')!.readAt!(id, 0, agent?.id)
    const partial = lossy || chunks.some(chunk => chunk.gapBefore)
    const joined = (channel: string): string =>
      chunks.flatMap(chunk => ((chunk.channel ?? 'stdout') === channel ? chunk.text : [])).join('')
    return { stdout: { text: joined('stdout'), partial }, stderr: { text: joined('stderr'), partial } }
  } catch {
    return undefined
  }
}
