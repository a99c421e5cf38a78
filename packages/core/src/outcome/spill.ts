// Reads the file in which the harness keeps the whole of a long stream.
import { countLines } from '../text/text.ts'
import { noiseIn } from './noise.ts'

// Not an import: that loads every lazy part of the module, which takes about 10 ms.
const { createReadStream } = process.getBuiltinModule('node:fs')

const MAX_SPILL_BYTES = 64 * 1024 * 1024
/** Small enough that a chunk holds the event loop for under 10 ms, even before the scanner is optimised. */
const CHUNK_BYTES = 32 * 1024
/** A longer unfinished line is scanned in pieces that overlap by this much. */
const CARRY_CHARS = 2048

export interface Chunk {
  text: string
  firstLine: number
}

/** Streams a spill file in whole lines. It ends quietly if the file cannot be read or the call is aborted. */
export async function* readSpill(path: string, signal: AbortSignal | undefined): AsyncGenerator<Chunk> {
  let carry = ''
  let firstLine = 1
  try {
    for await (const piece of createReadStream(path, {
      encoding: 'utf8',
      highWaterMark: CHUNK_BYTES,
      end: MAX_SPILL_BYTES - 1,
      signal,
    })) {
      const joined = carry + (piece as string)
      const cut = joined.lastIndexOf('\n') + 1
      const unfinished = joined.length - cut > CARRY_CHARS
      const text = unfinished ? joined : joined.slice(0, cut)
      carry = unfinished ? `…${joined.slice(-CARRY_CHARS)}` : joined.slice(cut)
      const noise = firstLine === 1 ? noiseIn(text) : ''
      yield { text: text.slice(noise.length), firstLine: firstLine + countLines(noise) }
      firstLine += countLines(text)
    }
  } catch {
    return
  }
  if (carry) yield { text: carry, firstLine }
}
