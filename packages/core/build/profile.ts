// What adding and removing the plugins have in common: the arguments, the profile's folders, and running dsh.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, delimiter, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import spawn from 'cross-spawn'
import { harnessHome } from '../src/cli/home.ts'

export interface Request {
  plugins: string[]
  profile: string
  profileFolder: string
  /** The folder of the profile's tarballs, which outlives the checkout. */
  store: string
  dsh: string
}

export const PACKAGES: Map<string, string> = new Map([
  ['loud-failure', 'dsh-plugin-loud-failure'],
  ['benign-exit', 'dsh-benign-exit'],
])
/** Where the user typed the command. pnpm runs scripts from the repository's root. */
const START_FOLDER = process.env.INIT_CWD ?? process.cwd()

/** Shows the program's output only if it fails. */
export function run(program: string, args: string[], options: { cwd: string; env?: NodeJS.ProcessEnv }): void {
  const { error, status, stdout, stderr } = spawn.sync(program, args, { ...options, encoding: 'utf8' })
  if (error) throw new Error(`cannot run ${program}: ${error.message}`)
  if (status !== 0) throw new Error(`${basename(program)} ${args.join(' ')} failed:\n${stdout}${stderr}`)
}

/** A profile belongs to the pnpm that made it, so the user's own goes before the one that runs this script. */
function withOwnProgramsFirst(): NodeJS.ProcessEnv {
  const key = Object.keys(process.env).find(name => name.toUpperCase() === 'PATH')!
  const isBorrowed = (folder: string): number => Number(/node_modules[\\/]\.bin$/.test(folder))
  const folders = process.env[key]!.split(delimiter).toSorted((a, b) => isBorrowed(a) - isBorrowed(b))
  return { ...process.env, [key]: folders.join(delimiter) }
}

export function runPluginCommand({ dsh, profile }: Request, args: string[]): void {
  run(dsh, ['plugin', '--profile', profile, ...args], { cwd: START_FOLDER, env: withOwnProgramsFirst() })
}

/** Undefined if there is no such package. */
export function manifestIn(folder: string): { version?: string; dependencies?: object } | undefined {
  const path = join(folder, 'package.json')
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
}

export function installedVersion({ profileFolder }: Request, plugin: string): string | undefined {
  return manifestIn(join(profileFolder, 'node_modules', PACKAGES.get(plugin)!))?.version
}

export function removeTarballs({ store, plugins }: Request, kept: string[]): void {
  for (const name of existsSync(store) ? readdirSync(store) : []) {
    const isOurs = plugins.some(plugin => name.startsWith(`${PACKAGES.get(plugin)}-`))
    if (isOurs && !kept.includes(join(store, name))) rmSync(join(store, name))
  }
}

function readRequest(script: string): Request {
  const options = { profile: { type: 'string' }, dsh: { type: 'string', default: 'dsh' } } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const { profile } = values
  const plugins = positionals.length > 0 ? [...new Set(positionals)] : [...PACKAGES.keys()]
  if (!profile || !/^\w[\w.-]*$/.test(profile) || plugins.some(plugin => !PACKAGES.has(plugin)))
    throw new Error(`usage: ${script} --profile NAME [--dsh PROGRAM] [loud-failure] [benign-exit]`)
  const home = resolve(START_FOLDER, harnessHome())
  const dsh = /[\\/]/.test(values.dsh) ? resolve(START_FOLDER, values.dsh) : values.dsh
  return {
    plugins,
    profile,
    profileFolder: join(home, 'profiles', profile),
    store: join(home, 'exit-plugins', profile),
    dsh,
  }
}

export function runScript(script: string, work: (request: Request) => void): void {
  try {
    work(readRequest(script))
  } catch (error) {
    console.error((error as Error).message)
    process.exitCode = 1
  }
}
