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
import { basename, dirname, join, relative, sep } from 'node:path'
import spawn from 'cross-spawn'
import { ALLOW_LOCAL_SCRIPTS } from '../src/recorder/pwsh/refused.ts'
import { installedVersion, manifestIn, PACKAGES, removeTarballs, run, runPluginCommand, runScript } from './profile.ts'
import type { Request } from './profile.ts'

const sourceOf = (plugin: string): string => join(import.meta.dirname, '../..', plugin)

/**
 * Packs a plugin into `store`. pnpm takes a tarball of a known name for the one that it
 * already has, so the name holds a hash of the content.
 */
function pack(plugin: string, store: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-'))
  try {
    run('pnpm', ['pack', '--pack-destination', folder], { cwd: sourceOf(plugin) })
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

function install(request: Request): void {
  const { plugins, profile, profileFolder, store } = request
  const before = plugins.map(plugin => installedVersion(request, plugin))
  const tarballs = plugins.map(plugin => pack(plugin, store))
  const specs = plugins.map((plugin, index) => specOf(plugin, tarballs[index]!, profileFolder))
  runPluginCommand(request, ['add', ...specs])
  removeTarballs(request, tarballs)

  for (const [index, plugin] of plugins.entries()) {
    const { version } = manifestIn(sourceOf(plugin))!
    const replaced = before[index] ? `, in place of ${before[index]}` : ''
    console.log(`Installed ${plugin} ${version} in the ${profile} profile${replaced}.`)
  }
  console.log('Restart dsh to load the new code.')
  if (process.platform === 'win32') warnOfExecutionPolicy()
}

runScript('plugins:add', install)
