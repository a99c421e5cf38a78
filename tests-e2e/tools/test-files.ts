// Which test files can run where? One that starts no program runs anywhere. The others need bash and Linux's programs.
import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'

const ROOT = join(import.meta.dirname, '../..')
const UNIT_FOLDERS = [
  'packages/core/test',
  'packages/loud-failure/test',
  'packages/benign-exit/test',
  'tests-e2e/portable',
]

/** These start no program, but are about Linux's own paths. */
const ABOUT_LINUX = ['packages/core/test/recorder-places.test.ts']

/** Each runs hundreds of commands without and with the plugins, which is too slow for a newcomer's `verify`. */
const ONLY_IN_CI = ['tests-e2e/accuracy.test.ts', 'tests-e2e/persistent.test.ts']

const SUPPORT = 'packages/core/test/support.ts'
/** Of the shared helpers, only these start a program. */
const STARTERS = /\b(?:run|runAsync|needs|installed)\b/
const IMPORT = /^import ([^']*)'([^']+)'/gm

function startsProgram(file: string): boolean {
  const imports = [...readFileSync(join(ROOT, file), 'utf8').matchAll(IMPORT)]
  return imports.some(([, names, specifier]) => {
    if (!specifier!.startsWith('.')) return specifier === 'node:child_process' || specifier === 'cross-spawn'
    const path = posix.join(file, '..', specifier!)
    if (path === SUPPORT) return STARTERS.test(names!)
    return !path.includes('/src/') && startsProgram(path)
  })
}

function testsIn(folder: string, recursive: boolean): string[] {
  const names = readdirSync(join(ROOT, folder), { recursive, encoding: 'utf8' })
  return names.filter(name => name.endsWith('.test.ts')).map(name => `${folder}/${name.replaceAll('\\', '/')}`)
}

export const UNIT: string[] = UNIT_FOLDERS.flatMap(folder => testsIn(folder, true))
/** The folders below it are projects of their own. */
export const END_TO_END: string[] = testsIn('tests-e2e', false).filter(
  file => process.env.CI || !ONLY_IN_CI.includes(file),
)
export const PORTABLE: string[] = UNIT.filter(file => !startsProgram(file) && !ABOUT_LINUX.includes(file))
export const NEED_BASH: string[] = [...UNIT, ...END_TO_END].filter(file => !PORTABLE.includes(file))
