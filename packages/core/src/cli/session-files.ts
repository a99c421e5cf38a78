// Finds session logs, and reads their lines.
import { readdirSync, statSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import zlib from 'node:zlib'
import { causeOf, readBytes, reading } from './input.ts'

const MAX_LOG_MIB = 500
const LOG_NAME = /\.jsonl(?:\.zstd?)?$/
const VERSIONED_NAME = /^session(?:\.v(\d+))?\.jsonl/

export const NEEDS_ZSTD: string = `compressed logs need Node 22.15 or later, and this is Node ${process.versions.node}`

function logsIn(folder: string, onProblem: (path: string, problem: string) => void): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
    const names = entries.filter(entry => !entry.isDirectory() && LOG_NAME.test(entry.name)).map(entry => entry.name)
    // An upgrade leaves the old log beside the one that it was migrated to.
    const versionOf = (name: string): number => Number(VERSIONED_NAME.exec(name)?.[1] ?? 0)
    const newest = Math.max(...names.map(versionOf))
    const current = names.filter(name => !VERSIONED_NAME.test(name) || versionOf(name) === newest)
    return [
      ...current.map(name => join(folder, name)),
      ...entries.filter(entry => entry.isDirectory()).flatMap(entry => logsIn(join(folder, entry.name), onProblem)),
    ]
  } catch (error) {
    onProblem(folder, causeOf(error))
    return []
  }
}

export async function findLogs(paths: string[], onProblem: (path: string, problem: string) => void): Promise<string[]> {
  const real = await Promise.all(paths.map(path => reading(path, () => realpath(path))))
  return [...new Set(real.flatMap(path => (statSync(path).isDirectory() ? logsIn(path, onProblem) : [path])))]
}

/** A compressed log is many zstd frames end to end, and Node decodes one a call. Throws at a torn frame. */
function* frames(bytes: Buffer): Generator<Buffer> {
  if (!('zstdDecompressSync' in zlib)) throw new Error(NEEDS_ZSTD)
  for (let at = 0; at < bytes.length;) {
    let frame: { buffer: Buffer; engine: { bytesWritten: number } } | undefined
    try {
      frame = zlib.zstdDecompressSync(bytes.subarray(at), {
        info: true,
        maxOutputLength: MAX_LOG_MIB * 1024 * 1024,
      } as zlib.ZstdOptions) as unknown as typeof frame
    } catch {
      // Reported below. Some Node releases return nothing for a torn frame, and others throw.
    }
    if (!frame?.engine.bytesWritten || frame.buffer.length === 0) throw new Error(`torn or damaged at byte ${at}`)
    at += frame.engine.bytesWritten
    yield frame.buffer
  }
}

function* linesIn(pieces: Iterable<Buffer>): Generator<string> {
  const decoder = new TextDecoder()
  let carry = ''
  for (const piece of pieces) {
    const lines = (carry + decoder.decode(piece, { stream: true })).split(/\r\n?|\n/)
    carry = lines.pop()!
    yield* lines
  }
  yield carry
}

export async function readLines(path: string): Promise<Iterable<string>> {
  const bytes = await readBytes(path, MAX_LOG_MIB)
  return linesIn(/\.zstd?$/.test(path) ? frames(bytes) : [bytes])
}
