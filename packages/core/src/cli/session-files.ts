// Finds session logs, and reads their lines.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import type { Dirent } from 'node:fs'
import { access } from 'node:fs/promises'
import { join } from 'node:path'
import zlib from 'node:zlib'
import { causeOf } from '../text/text.ts'
import { readBytes, reading } from './input.ts'

const MAX_LOG_MIB = 500
const LOG_NAME = /\.(?:jsonl(?:\.zstd?)?|sqlite)$/
const IN_SQLITE = 'history is in this SQLite store, which audit cannot read; any logs beside it may be out of date'
const VERSIONED_NAME = /^session(?:\.v(\d+))?\.jsonl/

export const NEEDS_ZSTD: string = `compressed logs need Node 22.15 or later, and this is Node ${process.versions.node}`

type OnProblem = (path: string, problem: string) => void

/** An upgrade leaves the old log beside the one that it was migrated to. */
function withoutMigrated(names: string[]): string[] {
  const versionOf = (name: string): number => Number(VERSIONED_NAME.exec(name)?.[1] ?? 0)
  const newest = Math.max(...names.map(versionOf))
  return names.filter(name => !VERSIONED_NAME.test(name) || versionOf(name) === newest)
}

/** Follows links. `seen` holds the real paths so far, so that nothing is read twice. */
function logsAt(path: string, seen: Set<string>, onProblem: OnProblem): string[] {
  try {
    const real = realpathSync(path)
    if (seen.has(real)) return []
    seen.add(real)
    if (path.endsWith('.sqlite')) throw new Error(IN_SQLITE)
    if (!statSync(real).isDirectory()) return [real]
    const entries = readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
    const logs = withoutMigrated(entries.map(entry => entry.name).filter(name => LOG_NAME.test(name)))
    const folders = entries
      .filter(entry => !LOG_NAME.test(entry.name) && isFolder(entry, real))
      .map(entry => entry.name)
    return [...logs, ...folders].flatMap(name => logsAt(join(real, name), seen, onProblem))
  } catch (error) {
    onProblem(path, causeOf(error))
    return []
  }
}

/** A broken link counts, so that it is named. */
function isFolder(entry: Dirent, parent: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory()
  return !existsSync(join(parent, entry.name)) || statSync(join(parent, entry.name)).isDirectory()
}

export async function findLogs(paths: string[], onProblem: OnProblem): Promise<string[]> {
  await Promise.all(paths.map(path => reading(path, () => access(path))))
  const seen = new Set<string>()
  return paths.flatMap(path => logsAt(path, seen, onProblem))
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
