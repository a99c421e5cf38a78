// Applies redirections, in their order.
import { CannotTell } from '../syntax/limits.ts'
import { isVisible } from '../step.ts'
import type { Sink, Streams } from '../step.ts'
import type { Redirect } from '../syntax/tree.ts'

/** The open descriptors at one place in a command. */
export interface Descriptors {
  stdin: Streams['stdin']
  /** By descriptor number. */
  sinks: readonly (Sink | undefined)[]
  setupHidden: boolean
}

const MAX_DESCRIPTOR = 255
const NOWHERE: Sink = { to: 'nowhere' }
/** Files that stand for a descriptor. `-` is a closed one. */
const DEVICES = new Map([
  ['/dev/stdout', '1'],
  ['/dev/stderr', '2'],
  ['/dev/null', '-'],
])

export const CALL_DESCRIPTORS: Descriptors = {
  stdin: { from: 'nothing' },
  sinks: [undefined, { to: 'stdout' }, { to: 'stderr' }],
  setupHidden: false,
}

export function redirected(descriptors: Descriptors, redirects: readonly Redirect[]): Descriptors {
  if (redirects.length === 0) return descriptors
  let { stdin, setupHidden } = descriptors
  const sinks = descriptors.sinks.slice()
  for (const { fd, action, target } of redirects) {
    if (fd > MAX_DESCRIPTOR) throw new CannotTell(`the command redirects a descriptor above ${MAX_DESCRIPTOR}`)
    const copied = action === 'copy' ? target.value : DEVICES.get(target.value)
    const existing = copied === '-' ? NOWHERE : sinks[Number(copied)]
    const canFail = action === 'text' ? !target.literal : !existing
    if (canFail && !isVisible(sinks[2]!)) setupHidden = true

    if (action === 'write' || action === 'copy') {
      sinks[fd] = copied === undefined ? { to: 'file', path: target.value } : (existing ?? NOWHERE)
    } else if (fd === 0) {
      stdin = { from: action === 'read' ? 'file' : 'text', word: target }
    } else {
      // A descriptor that is opened for reading takes no output.
      sinks[fd] = NOWHERE
    }
  }
  return { stdin, sinks, setupHidden }
}

export function withStdout({ stdin, sinks, setupHidden }: Descriptors, sink: Sink): Descriptors {
  return { stdin, sinks: sinks.with(1, sink), setupHidden }
}
