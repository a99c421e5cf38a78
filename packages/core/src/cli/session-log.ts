// Reads the tool calls and notices out of a session log, in formats 0 to 4.
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { textOf } from '../harness/decide.ts'
import { LAST_KNOWN_FORMAT } from '../harness/host.ts'
import { fieldsOf } from '../outcome/read.ts'

export type Entry =
  | { type: 'session'; id: string }
  | { type: 'call'; tool: string; args: Record<string, unknown>; isError: boolean; text: string }
  | { type: 'notice'; plugin: string; text: string }

type Fields = Record<string, unknown>

function parseJson(text: string): Fields | undefined {
  try {
    return fieldsOf(JSON.parse(text))
  } catch {
    return undefined
  }
}

function textIn(content: unknown): string {
  return typeof content === 'string'
    ? content
    : Array.isArray(content)
      ? textOf(content.filter(block => typeof fieldsOf(block).text === 'string') as ContentBlock[])
      : ''
}

function call({ name, arguments: args }: Fields, { isError, content }: Fields): Entry {
  return {
    type: 'call',
    tool: String(name),
    args: typeof args === 'string' ? (parseJson(args) ?? {}) : fieldsOf(args),
    isError: isError === true,
    text: textIn(content),
  }
}

function entryOf({ type, data: payload, surfaceOp }: Fields, pending: Map<unknown, Fields>): Entry | undefined {
  const data = fieldsOf(payload)
  if (type === 'tool/call') pending.set(data.callId, data)
  if (type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch') return call(data, data)
  // Pruning logs a second, shortened result for the same call.
  if ((surfaceOp ?? 'append') !== 'append') return undefined
  if (type === 'user/message') {
    const { kind, plugin } = fieldsOf(data.source)
    return String(kind).startsWith('plugin')
      ? { type: 'notice', plugin: String(plugin ?? String(kind).slice('plugin:'.length)), text: textIn(data.content) }
      : undefined
  }
  if (type !== 'tool/result') return undefined
  const message = fieldsOf(data.message)
  // Format 4 has a `tool` message; earlier formats wrap the result in a block.
  const result = message.role === 'tool' ? message : fieldsOf(Array.isArray(message.content) && message.content[0])
  const id = result.toolCallId ?? fieldsOf(message.source).callId
  const request = pending.get(id)
  pending.delete(id)
  return request && call(request, result)
}

/** Throws on a file that is no session log, and after the last entry if some lines were unreadable. */
export function* readEntries(lines: Iterable<string>): Generator<Entry> {
  const pending = new Map<unknown, Fields>()
  let header: Fields | undefined
  let number = 0
  let torn: number | undefined
  for (const line of lines) {
    number++
    if (line.trim() === '') continue
    const event = parseJson(line)
    if (!header) {
      if (event?.type !== 'session') throw new Error('not a session log: its first line is no session header in UTF-8')
      if (typeof event.version !== 'number' || event.version > LAST_KNOWN_FORMAT)
        throw new Error(`unknown session format ${String(event.version)}`)
      header = event
      yield { type: 'session', id: String(event.id) }
    } else if (!event) torn ??= number
    // A forked session starts with a copy of its parent's events.
    else if (!(Number(event.seq) < Number(header.seedLength))) {
      const entry = entryOf(event, pending)
      if (entry) yield entry
    }
  }
  if (!header) throw new Error('empty')
  if (torn) throw new Error(`torn or damaged at line ${torn}`)
}
