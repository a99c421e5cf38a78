// All that the two plugins share at run time. They are bundled apart, so they meet at a global symbol.
import type { ProjectFile } from '../plugin/project-file.ts'
import type { Verdict } from '../plugin/verdict.ts'

/** What one plugin has done. */
export interface History {
  /** How often each rule gave each kind of verdict. */
  counts: Map<string, Record<string, number>>
  /** The last verdict that said something, and the last shell call if nothing was said of it. */
  lastVerdict?: Judged
  lastSilence?: Judged | undefined
}

export interface Judged {
  command: string | undefined
  verdict: Verdict
  /** Whether its statuses were recorded, or why not. */
  recorded: true | string | undefined
}

export interface Conversation {
  /** Words that are said only once. */
  said: Set<string>
  /** By plugin name. */
  histories: Map<string, History>
  projectFile?: ProjectFile
}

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
const KEY = Symbol.for('dsh-exit-plugins.4')

export const shared: Shared = ((globalThis as { [KEY]?: Shared })[KEY] ??= {
  enrolled: new Map(),
  listeners: new WeakSet(),
  conversations: new WeakMap(),
  loaded: new WeakMap(),
})
