// Builds the plugins, and installs or upgrades them in a dsh profile.
import { createHash } from 'node:crypto'
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, delimiter, dirname, join, relative, resolve, sep } from 'node:path'
import { parseArgs } from 'node:util'
import spawn from 'cross-spawn'
import { harnessHome } from '../src/cli/home.ts'
import { ALLOW_LOCAL_SCRIPTS } from '../src/recorder/pwsh/refused.ts'

const PACKAGES = new Map([
  ['loud-failure', 'dsh-plugin-loud-failure'],
  ['benign-exit', 'dsh-benign-exit'],
])
const USAGE = 'usage: plugins:add --profile NAME [--dsh PROGRAM] [loud-failure] [benign-exit]'
/** Where the user typed the command. pnpm runs scripts from the repository's root. */
const START_FOLDER = process.env.INIT_CWD ?? process.cwd()

/** Shows the program's output only if it fails. */
function run(program: string, args: string[], options: { cwd: string; env?: NodeJS.ProcessEnv }): void {
  const { error, status, stdout, stderr } = spawn.sync(program, args, { ...options, encoding: 'utf8' })
  if (error) throw new Error(`cannot run ${program}: ${error.message}`)
  if (status !== 0) throw new Error(`${basename(program)} ${args.join(' ')} failed:\n${stdout}${stderr}`)
}

/**
 * Packs a plugin into `store`, which outlives the checkout. pnpm takes a tarball of a known name for the one that it
 * already has, so the name holds a hash of the content.
 */
function pack(plugin: string, store: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-'))
  try {
    run('pnpm', ['pack', '--pack-destination', folder], { cwd: join(import.meta.dirname, '../..', plugin) })
    const packed = join(folder, readdirSync(folder)[0]!)
    const hash = createHash('sha256').update(readFileSync(packed)).digest('hex').slice(0, 12)
    const tarball = join(store, `${basename(packed, '.tgz')}-${hash}.tgz`)
    mkdirSync(store, { recursive: true })
    copyFileSync(packed, tarball)
    return tarball
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** The end of the path need not exist yet. */
function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(withoutLinks(dirname(path)), basename(path))
}

/**
 * With its name in the spec, pnpm replaces an installed package even if its old tarball is gone. The path is from the
 * profile, because on Windows dsh 0.1.0 passes it through cmd unquoted, where a home such as `C:\Users\Li Lei` splits.
 */
function specOf(plugin: string, tarball: string, profileFolder: string): string {
  const path = relative(withoutLinks(profileFolder), withoutLinks(tarball))
  return `${PACKAGES.get(plugin)}@file:${path.replaceAll(sep, '/')}`
}

/** A profile belongs to the pnpm that made it, so the user's own goes before the one that runs this script. */
function withOwnProgramsFirst(): NodeJS.ProcessEnv {
  const key = Object.keys(process.env).find(name => name.toUpperCase() === 'PATH')!
  const isBorrowed = (folder: string): number => Number(/node_modules[\\/]\.bin$/.test(folder))
  const folders = process.env[key]!.split(delimiter).toSorted((a, b) => isBorrowed(a) - isBorrowed(b))
  return { ...process.env, [key]: folders.join(delimiter) }
}

/** The harness uses PowerShell 7 if it is installed. Each PowerShell has a policy of its own. */
function warnOfExecutionPolicy(): void {
  for (const shell of ['pwsh', 'powershell']) {
    const { error, stdout } = spawn.sync(shell, ['-NoProfile', '-Command', 'Get-ExecutionPolicy'], { encoding: 'utf8' })
    if (error) continue
    if (!/Restricted|AllSigned/.test(stdout)) return
    console.log(`Statuses will not be recorded, because the execution policy forbids scripts.`)
    console.log(`To allow local ones, run this in ${shell}: ${ALLOW_LOCAL_SCRIPTS}`)
    return
  }
}

function install(args: string[]): void {
  const options = { profile: { type: 'string' }, dsh: { type: 'string', default: 'dsh' } } as const
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true })
  const { profile } = values
  const plugins = positionals.length > 0 ? [...new Set(positionals)] : [...PACKAGES.keys()]
  if (!profile || !/^\w[\w.-]*$/.test(profile) || plugins.some(plugin => !PACKAGES.has(plugin))) throw new Error(USAGE)

  const home = resolve(START_FOLDER, harnessHome())
  const store = join(home, 'exit-plugins', profile)
  const tarballs = plugins.map(plugin => pack(plugin, store))
  const specs = plugins.map((plugin, index) => specOf(plugin, tarballs[index]!, join(home, 'profiles', profile)))
  const dsh = /[\\/]/.test(values.dsh) ? resolve(START_FOLDER, values.dsh) : values.dsh
  run(dsh, ['plugin', '--profile', profile, 'add', ...specs], { cwd: START_FOLDER, env: withOwnProgramsFirst() })

  for (const name of readdirSync(store)) {
    const replaced = plugins.some(plugin => name.startsWith(`${PACKAGES.get(plugin)}-`))
    if (replaced && !tarballs.includes(join(store, name))) rmSync(join(store, name))
  }
  console.log(`Installed ${plugins.join(' and ')} in the ${profile} profile. Restart dsh to load the new code.`)
  if (process.platform === 'win32') warnOfExecutionPolicy()
}

try {
  install(process.argv.slice(2))
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 1
}
