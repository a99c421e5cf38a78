// How much of what a step prints reaches the call's output unchanged?
import type { Kept } from '../programs/program.ts'
import { copiesOf, filesRead, normalPath } from './sources.ts'
import type { Sink, Step } from '../step.ts'
import type { Flow } from '../flow.ts'

/** What two filters in a row keep. */
function both(a: Kept | undefined, b: Kept | undefined): Kept | undefined {
  if (!a || !b) return undefined
  if (a === 'all' || b === 'all') return a === 'all' ? b : a
  if ('last' in a && 'last' in b) return { last: Math.min(a.last, b.last) }
  return 'first' in a && 'first' in b ? { first: Math.min(a.first, b.first) } : undefined
}

function keptBy(filter: Step, flow: Flow): Kept | undefined {
  const { invocation, streams } = filter
  const [copy] = copiesOf(filter)
  const onward =
    keptOf(filter, streams.stdout, flow) ?? (copy ? keptOf(filter, { to: 'file', path: copy }, flow) : undefined)
  return both(invocation.program.output?.keeps?.(invocation), onward)
}

const sameSink = (a: Sink, b: Sink): boolean => a === b || (a.to === 'file' && b.to === 'file' && a.path === b.path)

/** What is kept of the text that `step` writes to `sink`. Undefined if it is dropped, or we cannot say. */
export function keptOf(step: Step, sink: Sink, flow: Flow): Kept | undefined {
  if (sink.to !== 'pipe' && sink.to !== 'file') return sink.to === 'stdout' || sink.to === 'stderr' ? 'all' : undefined
  const later = flow.steps.slice(step.index + 1)
  const readers =
    sink.to === 'pipe' ? sink.readers : later.filter(each => filesRead(each).includes(normalPath(sink.path)))
  const [reader] = readers
  const readsOnlyThis = reader && filesRead(reader).length === (sink.to === 'file' ? 1 : 0)
  if (!readsOnlyThis || (sink.to === 'pipe' ? readers.length > 1 : reader.position.optional)) return undefined
  // Another step that writes to the same place may push the text out, or replace it.
  const isShared = later.some(({ streams }) => sameSink(streams.stdout, sink))
  const kept = keptBy(reader, flow)
  return isShared && (kept !== 'all' || sink.to === 'file') ? undefined : kept
}
