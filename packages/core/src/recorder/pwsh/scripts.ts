// The text of the scripts that a command names, and of those that they name. They run in the recorded shell too.
import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { Flow } from '../../shell/flow.ts'

const MAX_SCRIPTS = 16
const MAX_FOLDERS = 4
const MAX_SCRIPT_BYTES = 512 * 1024
/** `.\tools\a.ps1`, `"my tools/a.psm1"`, `$PSScriptRoot/a.ps1` */
const SCRIPT_PATH = /(?<=['"])[^'"\n]{1,260}\.psm?1(?=['"])|(?<![^\s'"(;|&{=])[^\s'"(;|&{=]{1,260}\.psm?1\b/gi
/** Looking at a file on another machine could keep the harness waiting. */
const NETWORK_PATH = /^[\\/]{2}/

function read(path: string): string | undefined {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= MAX_SCRIPT_BYTES ? legacyHookDecode(readFileSync(path)) : undefined
  } catch {
    return undefined
  }
}

function resolved(folder: string, typed: string): string[] {
  const path = typed.replace(/^\$PSScriptRoot/i, '.').replaceAll('\\', '/')
  return NETWORK_PATH.test(path) ? [] : [resolve(folder, path)]
}

function pathsIn(text: string, folders: string[]): string[] {
  const typed = text.match(SCRIPT_PATH)?.slice(0, MAX_SCRIPTS) ?? []
  return folders.flatMap(folder => typed.flatMap(path => resolved(folder, path)))
}

/** `cwd` is where the command starts. */
export function scriptsOf({ source, steps }: Flow, cwd: string): string[] {
  const moves = steps.filter(({ invocation }) => /^(?:set|push)-location$/.test(invocation.name))
  const targets = moves.flatMap(({ invocation }) => invocation.args.at(-1)?.value ?? [])
  const folders = [cwd, ...targets.slice(0, MAX_FOLDERS).flatMap(target => resolved(cwd, target))]
  const paths = new Set(pathsIn(source, folders))
  const texts: string[] = []
  for (const path of paths) {
    const text = read(path)
    if (text === undefined) continue
    if (texts.push(text) === MAX_SCRIPTS) break
    for (const inner of pathsIn(text, [dirname(path), ...folders])) paths.add(inner)
  }
  return texts
}
