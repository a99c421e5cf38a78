// The harness has no seam for changing how a shell starts, so we wrap a method of its `subprocess` service. That sees
// the real argv, sandbox included. Both plugins use one hook.
import { AsyncLocalStorage } from 'node:async_hooks'
import type { ProcessHandle, SpawnSpec } from './host.ts'

type Start<Spec, Handle> = (spec: Spec) => Handle

/** Starts the process by calling `spawn`, with the spec as it is or amended. */
export type Interceptor<Spec = SpawnSpec, Handle = ProcessHandle> = (spec: Spec, spawn: Start<Spec, Handle>) => Handle

export type SpawnHook = Hook<SpawnSpec, ProcessHandle>

export class Hook<Spec, Handle> {
  private readonly current = new AsyncLocalStorage<Interceptor<Spec, Handle>>()
  private readonly users = new Set<object>()
  private readonly service: Record<string, Start<Spec, Handle>>
  private readonly method: string
  private remove: (() => void) | undefined

  constructor(service: object, method: string) {
    this.service = service as Record<string, Start<Spec, Handle>>
    this.method = method
  }

  /** Gives `interceptor` the spawns that `work` causes, also after it has returned, and no others. */
  intercept<Result>(interceptor: Interceptor<Spec, Handle>, work: () => Result): Result {
    return this.current.run(interceptor, work)
  }

  hold(user: object): void {
    this.users.add(user)
    this.remove ??= this.install()
  }

  /** The last user to let go removes the hook. */
  release(user: object): void {
    this.users.delete(user)
    if (this.users.size > 0) return
    this.remove?.()
    this.remove = undefined
    this.current.disable()
  }

  private install(): () => void {
    const { service, method, current } = this
    const spawn = service[method]!
    const wasOwn = Object.hasOwn(service, method)
    let isRemoved = false
    function hooked(this: object, spec: Spec): Handle {
      const interceptor = isRemoved ? undefined : current.getStore()
      return interceptor ? interceptor(spec, amended => spawn.call(this, amended)) : spawn.call(this, spec)
    }
    service[method] = hooked
    return () => {
      isRemoved = true
      // If somebody has wrapped the hook, it has to stay, and only passes calls on.
      if (service[method] !== hooked) return
      if (wasOwn) service[method] = spawn
      else delete service[method]
    }
  }
}
