// What is remembered for the length of a conversation.
import { fieldsOf } from '../outcome/fields.ts'
import { ourWordsIn } from '../plugin/marks.ts'
import type { Agent } from './host.ts'
import { shared } from './between-plugins.ts'
import type { Conversation, History } from './between-plugins.ts'

/** Calls that have no agent count as one conversation, that of the harness's `root` context. */
export function conversationOf(root: object, agent: Agent | undefined): Conversation {
  const { conversations } = shared
  const key = agent?.session ?? agent ?? root
  if (!conversations.has(key)) conversations.set(key, { said: new Set(), histories: new Map() })
  return conversations.get(key)!
}

export function historyOf({ histories }: Conversation, plugin: string): History {
  if (!histories.has(plugin)) histories.set(plugin, { counts: new Map() })
  return histories.get(plugin)!
}

/** The texts of a message. In older logs a tool's result is one level further in. */
function textsOf(message: unknown): string[] {
  const { text, content } = fieldsOf(message)
  if (typeof text === 'string') return [text]
  return Array.isArray(content) ? content.flatMap(textsOf) : []
}

/** A resumed session has what we said earlier only in its messages: in a notice, or above a result. */
function wasSaidEarlier(words: string, agent: Agent | undefined): boolean {
  const messages = agent?.session?.deriveMessages?.() ?? []
  return messages.flatMap(textsOf).some(text => ourWordsIn(text).includes(words))
}

/** Whether these words have yet to be said in the conversation. Asking counts as saying them. */
export function isFirstTime(words: string, { said }: Conversation, agent: Agent | undefined): boolean {
  if (said.has(words)) return false
  said.add(words)
  return !wasSaidEarlier(words, agent)
}
