// The harness caps accepted results but not blocks, and its cap has been applied before we add our words.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { capOf } from './compat.ts'
import type { Cap } from './compat.ts'
import { headerOf, service } from './host.ts'

const sizeOf = (text: string, { encoding }: Cap): number => Buffer.byteLength(text, encoding)

export function fitsCap(ctx: Context, text: string): boolean {
  const cap = capOf(ctx)
  return sizeOf(text, cap) <= cap.size
}

/** As many of the characters, from the first on, as fit in `size`. */
function take(characters: string[], size: number, cap: Cap): string[] {
  let used = 0
  const end = characters.findIndex(character => (used += sizeOf(character, cap)) > size)
  return end < 0 ? characters : characters.slice(0, end)
}

/** Where the text now is, in the harness's words. Undefined if it cannot be stored. */
async function store(ctx: Context, exec: ToolExecution, content: string): Promise<string | undefined> {
  try {
    const { locator, retrievalHint } = await service(ctx, 'spillStore')!.saveText({
      owner: { sessionId: headerOf(exec.agent).id },
      source: { kind: 'tool', toolName: exec.name, callId: exec.callId, label: 'result' },
      suggestedName: `${exec.name}.txt`,
      content,
    })
    return `${locator}. ${retrievalHint}`
  } catch {
    return undefined
  }
}

/**
 * `header` and `output` within the cap, with the middle of the output stored away if need be. Undefined if that cannot
 * be done. `output` must be what the model would have got: the stored copy passes no other listener.
 */
export async function withinCap(
  ctx: Context,
  exec: ToolExecution,
  header: string,
  output: string,
): Promise<string | undefined> {
  const cap = capOf(ctx)
  if (sizeOf(header + output, cap) <= cap.size) return header + output
  const place = await store(ctx, exec, output)
  if (place === undefined) return undefined

  const note = (omitted: number): string => `\n(Omitted ${omitted} bytes. They are stored in: ${place})\n`
  const half = (cap.size - sizeOf(header + note(Buffer.byteLength(output)), cap)) / 2
  if (half <= 0) return undefined
  const characters = [...output]
  const head = take(characters, half, cap).join('')
  const tail = take(characters.reverse(), half, cap).reverse().join('')
  return header + head + note(Buffer.byteLength(output) - Buffer.byteLength(head + tail)) + tail
}
