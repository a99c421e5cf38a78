// A project's own rules. The file is repository content, which the agent can write, so it is given little trust.
import { closeSync, constants, existsSync, fstatSync, lstatSync, openSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { fieldsOf } from '../outcome/fields.ts'
import { causeOf, oneLine, quoteName } from '../text/text.ts'
import { unknownIds } from './ignore.ts'
import type { IgnoreEntry } from './ignore.ts'
import type { Plugin, Product } from './plugin.ts'
import { decodeConfig, readOwnRows } from './patch-file.ts'

export interface ProjectFile {
  path: string
  /** Undefined if there is no such file. */
  text: string | undefined
  /** Why it is skipped. Either plugin may find the reason, and it holds for both. */
  problem?: string
}

const FILE = join('.dsh', 'exit-plugins.yml')
const MAX_KIB = 64
const MAX_MESSAGE_CHARS = 300

/** The nearest folder that is the top of a repository. Outside a repository, the folder itself. */
function projectRoot(folder: string): string {
  for (let each = folder; each !== dirname(each); each = dirname(each)) {
    if (existsSync(join(each, '.git'))) return each
  }
  return folder
}

/** A link could show another file's text in an error, and a pipe would never open. */
function readSmallFile(path: string): string {
  // Windows has no O_NOFOLLOW, so look first. Where it exists, it also stops a link that is made in between.
  if (lstatSync(path).isSymbolicLink()) throw new Error('it is a link')
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
  try {
    const stats = fstatSync(descriptor)
    if (!stats.isFile()) throw new Error('it is not a regular file')
    if (stats.size > MAX_KIB * 1024) throw new Error(`it is over ${MAX_KIB} KiB`)
    return decodeConfig(readFileSync(descriptor))
  } finally {
    closeSync(descriptor)
  }
}

/** An agent that is started in one part of a repository takes that part's file, if it has one. */
export function findProjectFile(cwd: string): string | undefined {
  return [resolve(cwd, FILE), defaultPath(cwd)].find(path => existsSync(path))
}

const defaultPath = (cwd: string): string => join(projectRoot(resolve(cwd)), FILE)

export function readProjectFile(cwd: string): ProjectFile {
  const path = findProjectFile(cwd) ?? defaultPath(cwd)
  try {
    return { path, text: readSmallFile(path) }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') return { path, text: undefined }
    return { path, text: undefined, problem: causeOf(error) }
  }
}

function listAt(config: unknown, key: string): unknown[] {
  const value = fieldsOf(config)[key] ?? []
  if (!Array.isArray(value)) throw new Error(`${key} must be a list`)
  return value
}

/** A profile's message is shown as written. A project's is somebody else's text, and goes out at every match. */
function withCleanMessage(rule: unknown): unknown {
  const { message } = fieldsOf(rule)
  return typeof message === 'string' ? { ...fieldsOf(rule), message: oneLine(message, MAX_MESSAGE_CHARS) } : rule
}

/** The plugin with the project's rules added. A project's rule replaces the profile's of the same id. Throws if bad. */
export function withProjectRules(plugin: Plugin, text: string, product: Product): Plugin {
  const { config, strayKeys, disabled } = readOwnRows(text, product)
  const { name: rulesKey, idOf, variantOf } = product.rulesKey
  const allowed = [rulesKey, 'ignore', 'disable']
  if (strayKeys.length > 0)
    throw new Error(`${quoteName(strayKeys[0])} is beside config: in ${product.rowId}'s row, and belongs under it`)
  if (config === undefined || config === null) {
    if (!disabled) return plugin
  } else if (typeof config !== 'object' || Array.isArray(config))
    throw new Error(`${product.rowId}'s config must be a mapping`)
  const forbidden = disabled ? 'disabled' : Object.keys(fieldsOf(config)).find(key => !allowed.includes(key))
  if (forbidden)
    throw new Error(
      `a project cannot set ${product.rowId}'s ${quoteName(forbidden)} (the keys are ${allowed.join(', ')})`,
    )

  // The project's entries come first, so that an error's index is the one in its file.
  const joined = (key: string): unknown[] => [...listAt(config, key), ...listAt(plugin.config, key)]
  const projectRules = listAt(config, rulesKey).map(withCleanMessage)
  const identityOf = (rule: unknown): string =>
    `${idOf(fieldsOf(rule) as never)} ${variantOf?.(fieldsOf(rule) as never)}`
  const replaced = new Set(projectRules.map(identityOf))
  const isReplaced = (rule: unknown): boolean => replaced.has(identityOf(rule))
  const rules = [...projectRules, ...listAt(plugin.config, rulesKey).filter(rule => !isReplaced(rule))]
  const merged = product.configure({
    ...plugin.config,
    [rulesKey]: rules,
    ignore: joined('ignore'),
    disable: joined('disable'),
  })
  // Only the profile can mean a rule of some other project.
  const [unknown] = unknownIds(listAt(config, 'ignore') as IgnoreEntry[], merged.rules())
  if (unknown !== undefined) throw new Error(`${product.rowId}: ignore: unknown rule id ${quoteName(unknown)}`)
  return merged
}
