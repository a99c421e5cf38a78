// A listener's `next()` gives what the model would get only if no other plugin's listener is outside it.
import type { Context } from '@deepseek-ai/cordis'
import { listenerReader } from './compat.ts'
import { shared } from './between-plugins.ts'

/**
 * Listens on a waterfall, outside every listener so far. Any plugin that is loaded or reloaded later can get outside
 * this one, so call the function that is returned just before the waterfall runs: it moves the listener out again.
 */
export function listenOutermost(ctx: Context, event: string, listener: (...args: never[]) => unknown): () => void {
  const listeners = listenerReader(ctx, event)
  let own: object | undefined
  function add(): () => unknown {
    const remove = ctx.on(event as never, listener as never, { prepend: true })
    own = listeners()[0]
    if (own) shared.listeners.add(own)
    return remove
  }

  /** Moving costs more than judging most results. Where we cannot tell that it is needless, it is done. */
  function isOutermost(): boolean {
    const first = listeners().find(each => each === own || !shared.listeners.has(each))
    return own !== undefined && first === own
  }

  let remove = add()
  // A reload keeps the context, so a call that was running could bring back the listener with the old config.
  let isUnloaded = false
  ctx.effect(() => () => void (isUnloaded = true))
  return () => {
    try {
      if (isUnloaded || isOutermost()) return
      const previous = remove
      remove = add()
      previous()
    } catch {
      // The plugin is being unloaded, and its listener with it.
    }
  }
}
