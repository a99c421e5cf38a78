// The harness caps accepted results but not blocks. So a block has to cap itself, and an annotation must stay within it.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { fieldsOf } from '../outcome/fields.ts'
import { headerOf, service } from './host.ts'

const MAX_INLINE_BYTES = 50_000
/** Later releases count a token for every four characters, and a few more for the message. */
const CHARS_PER_TOKEN = 4
const SLACK_CHARS = 64

/** The caps that the harness's spill policy is configured with. */
function capsOf(ctx: Context): { bytes: number; chars: number } {
  const policy = [...ctx.registry.values()].find(runtime => runtime.name === 'spill-policy')
  const { maxInlineBytes, maxInlineTokens } = fieldsOf(policy && [...policy.fibers][0]?.config)
  return { bytes: Number(maxInlineBytes ?? Infinity), chars: Number(maxInlineTokens ?? Infinity) * CHARS_PER_TOKEN }
}

/** Whether the harness would cut the text, and put its own note after the exit marker. */
export function passesCap(ctx: Context, text: string): boolean {
  const { bytes, chars } = capsOf(ctx)
  return Buffer.byteLength(text) > bytes || text.length + SLACK_CHARS > chars
}

/** Moves `at` back to the start of a UTF-8 character. */
function boundary(bytes: Buffer, at: number): number {
  while (((bytes[at] ?? 0) & 0xc0) === 0x80) at--
  return at
}

/** `header` and `output` together, with the middle of a long output stored away. Whole if it cannot be stored. */
export async function withinCap(ctx: Context, exec: ToolExecution, header: string, output: string): Promise<string> {
  const whole = header + output
  const store = Buffer.byteLength(whole) > MAX_INLINE_BYTES ? service(ctx, 'spillStore') : undefined
  if (!store) return whole
  try {
    const { locator, retrievalHint } = await store.saveText({
      owner: { sessionId: headerOf(exec.agent).id },
      source: { kind: 'tool', toolName: exec.name, callId: exec.callId, label: 'result' },
      suggestedName: `${exec.name}.txt`,
      content: whole,
    })
    const bytes = Buffer.from(whole)
    const note = (omitted: number): string =>
      `\n(Omitted ${omitted} bytes. Full result stored at: ${locator}. ${retrievalHint})\n`
    // Three bytes are spare for the tail's move back to a character's start.
    const half = Math.floor((MAX_INLINE_BYTES - Buffer.byteLength(note(bytes.length)) - 3) / 2)
    const [headEnd, tailStart] = [boundary(bytes, half), boundary(bytes, bytes.length - half)]
    return bytes.toString('utf8', 0, headEnd) + note(tailStart - headEnd) + bytes.toString('utf8', tailStart)
  } catch {
    return whole
  }
}
