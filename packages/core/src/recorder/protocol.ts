// What the recorders of separately bundled plugins share. The first to see a call records it for all.
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Services, ShellRequest } from './reach.ts'

// Protocol v1. Other releases of both plugins read these shapes, and the log's format: add optional fields, and change
// nothing. They share the raw log and never a parse, so each may understand commands in its own way.

export interface Recording {
  command: string
  /** Gives the request what it needs to be recorded, if it is this call's and that is safe. */
  amend: (request: ShellRequest) => ShellRequest
  /** Ends the recording, and returns the log. */
  finish: () => string | undefined
  /** Why there is no log. */
  refusal?: string | undefined
}

interface Shared {
  /** By tool call. */
  calls: WeakMap<object, Recording>
  /** By job registry, then by job id. */
  jobs: WeakMap<object, Map<string, Recording>>
  /** The recording of the tool call that is running. */
  current: AsyncLocalStorage<Recording>
  /** By shell service. */
  hooks: WeakMap<object, { users: number; remove: () => void }>
}

const PROTOCOL = Symbol.for('dsh-exit-plugins.recorder.v1')

export const shared: Shared = ((globalThis as { [PROTOCOL]?: Shared })[PROTOCOL] ??= {
  calls: new WeakMap(),
  jobs: new WeakMap(),
  current: new AsyncLocalStorage(),
  hooks: new WeakMap(),
})

type Shell = NonNullable<Services['shell']>

function installHook(shell: Shell): () => void {
  const { resolve } = shell
  const wasOwn = Object.hasOwn(shell, 'resolve')
  function hooked(this: Shell, request: ShellRequest): unknown {
    return resolve.call(this, shared.current.getStore()?.amend(request) ?? request)
  }
  shell.resolve = hooked
  return () => {
    // If somebody has wrapped the hook, it stays. It does nothing outside a recorded call.
    if (shell.resolve !== hooked) return
    if (wasOwn) shell.resolve = resolve
    else delete (shell as Partial<Shell>).resolve
  }
}

/** Lets the current recording amend the shell's requests. Returns how to let go; the last to do so removes the hook. */
export function hookShell(shell: Shell): () => void {
  const hook = shared.hooks.get(shell) ?? { users: 0, remove: installHook(shell) }
  shared.hooks.set(shell, hook)
  hook.users++
  return () => {
    if (--hook.users > 0) return
    hook.remove()
    shared.hooks.delete(shell)
  }
}
