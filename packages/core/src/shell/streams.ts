// Applies redirections, in their order.
import { CannotTell } from './limits.ts'
import { isVisible } from './step.ts'
import type { Sink, Step } from './step.ts'
import type { Redirect } from './tree.ts'

export interface Streams {
  stdin: Step['stdin']
  /** By descriptor number. */
  sinks: readonly (Sink | undefined)[]
  setupHidden: boolean
}

const MAX_DESCRIPTOR = 255
const NOWHERE: Sink = { to: 'nowhere' }
const DEVICES = new Map([
  ['/dev/stdout', '1'],
  ['/dev/stderr', '2'],
  ['/dev/null', '-'],
])

export const CALL_STREAMS: Streams = {
  stdin: { from: 'nothing' },
  sinks: [undefined, { to: 'stdout' }, { to: 'stderr' }],
  setupHidden: false,
}

export function redirected(streams: Streams, redirects: readonly Redirect[]): Streams {
  if (redirects.length === 0) return streams
  let { stdin, setupHidden } = streams
  const sinks = streams.sinks.slice()
  redirects.forEach(({ fd, action, target }) => {
    if (fd > MAX_DESCRIPTOR) throw new CannotTell(`the command redirects a descriptor above ${MAX_DESCRIPTOR}`)
    const copied = action === 'copy' ? target.value : DEVICES.get(target.value)
    const sink = copied === '-' ? NOWHERE : copied === undefined ? undefined : sinks[Number(copied)]
    const canFail = action === 'text' ? !target.literal : !sink
    if (canFail && !isVisible(sinks[2]!)) setupHidden = true
    if (action === 'read' || action === 'text') {
      if (fd === 0) stdin = { from: action === 'read' ? 'file' : 'text', word: target }
    } else sinks[fd] = copied === undefined ? { to: 'file', path: target.value } : (sink ?? NOWHERE)
  })
  return { stdin, sinks, setupHidden }
}

export const withStdin = ({ sinks, setupHidden }: Streams, stdin: Step['stdin']): Streams => ({
  stdin,
  sinks,
  setupHidden,
})

export const withStdout = ({ stdin, sinks, setupHidden }: Streams, sink: Sink): Streams => ({
  stdin,
  sinks: sinks.with(1, sink),
  setupHidden,
})
