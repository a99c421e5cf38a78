import { createReadStream } from 'node:fs'
import type { Readable } from 'node:stream'
import { causeOf } from '../text/text.ts'

const MIB = 1024 * 1024

/** Reads a file or a stream, and refuses one that is too big as soon as that is clear. */
export async function readBytes(source: string | Readable, maxMiB: number): Promise<Buffer> {
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of typeof source === 'string' ? createReadStream(source) : source) {
    if ((size += (piece as Buffer).length) > maxMiB * MIB) throw new Error(`it is over ${maxMiB} MiB`)
    pieces.push(piece as Buffer)
  }
  return Buffer.concat(pieces)
}

/** Starts the message of any error with what was being read. */
export async function reading<T>(subject: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    throw new Error(`${subject}: ${causeOf(error)}`, { cause: error })
  }
}
