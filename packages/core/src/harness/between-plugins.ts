// All that the two plugins share at run time. They are bundled apart, so they meet at a global symbol.
import type { Conversation } from './conversation.ts'

interface Shared {
  /** The stages that have enrolled for a tool call or for an agent's step, while its listeners run. */
  enrolled: Map<object, unknown[]>
  /** The listeners of both plugins that keep themselves outermost, so that they do not displace each other. */
  listeners: WeakSet<object>
  /** By session. They are kept here so that a reload does not reset them. */
  conversations: WeakMap<object, Conversation>
  /** By root context: the plugins that have loaded in it, so that a reload can be told from the boot. */
  loaded: WeakMap<object, Set<string>>
  /** The recorder's own state. The first plugin to load it fills this in. */
  recorder?: unknown
}

/**
 * Raise the number in a release that changes any shape that can be reached from here, the recorder's included.
 * A plugin that finds no other with its number works on its own.
 */
const KEY = Symbol.for('dsh-exit-plugins.3')

export const shared: Shared = ((globalThis as { [KEY]?: Shared })[KEY] ??= {
  enrolled: new Map(),
  listeners: new WeakSet(),
  conversations: new WeakMap(),
  loaded: new WeakMap(),
})
