// Where can a shell read a file of ours, and where can it write one that we can read? The sandbox's own argv tells.
import { homedir, tmpdir } from 'node:os'
import { basename, isAbsolute, relative, resolve, sep } from 'node:path'
import type { Plan, Refusal } from './backend.ts'
import type { SandboxPolicy, SpawnSpec } from './host.ts'

export interface Rights {
  /** The session's. Undefined if the shell has no sandbox. */
  policy: SandboxPolicy | undefined
  /** The call asks for more rights than its session has, so it must use no file that the session could tamper with. */
  isEscalated: boolean
}

/** Every sandbox can read here, and none can write. */
const OUT_OF_SANDBOXES = '/var/tmp'
/** Landlock and Seatbelt let a command write in the host's /tmp, whatever TMPDIR says. */
const SHARES_TMP = /^(?:landlock-run|sandbox-exec)$/

/** `bwrap … -- bash -c …`: what comes before the shell's own argv. Empty outside a sandbox. */
function launcherOf({ argv }: SpawnSpec): readonly string[] {
  return argv.slice(0, Math.max(0, argv.indexOf('--')))
}

function isInside(path: string, root: string): boolean {
  const way = relative(root, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** `git add -A` or `ls -R` in the workspace could pick up a file in this folder. */
function isPartOfWorkspace(folder: string, workspace: string, { isEscalated }: Rights): boolean {
  if (!isInside(folder, workspace)) return false
  if (isEscalated || isInside(workspace, folder)) return true
  // Windows' temporary folder is deep in the home, where it is no part of a project and files come and go anyway.
  return !isInside(homedir(), workspace)
}

/** The first of the folders in which the command will not come across a file of ours. */
function firstUnnoticed(folders: string[], spec: SpawnSpec, rights: Rights, plan: Plan): string | Refusal {
  const workspaces = [rights.policy?.workspaceRoot, spec.cwd].filter(path => path !== undefined)
  const outside = folders.filter(folder => !workspaces.some(workspace => isPartOfWorkspace(folder, workspace, rights)))
  if (outside.length === 0) return { refusal: 'the temporary folder is in the workspace' }
  return outside.find(folder => !plan.looksInto(folder)) ?? { refusal: 'it looks into the temporary folder' }
}

/** The folders that both the shell and we can write in, best first. */
function sharedFolders(spec: SpawnSpec, { policy, isEscalated }: Rights): string[] | Refusal {
  const launcher = launcherOf(spec)
  if (launcher.length === 0) {
    if (process.platform === 'win32') return [resolve(tmpdir())]
    return isEscalated ? [OUT_OF_SANDBOXES] : [resolve(tmpdir()), OUT_OF_SANDBOXES]
  }
  if (policy?.mode === 'read-only') return { refusal: 'the sandbox is read-only, and the log needs a file here' }
  if (SHARES_TMP.test(basename(launcher[0]!))) return ['/tmp']
  // The Windows runner. With this flag, `--temp` is the session's own folder; without it, a folder that we never learn of.
  if (launcher.includes('--temp-write-sid')) return [launcher[launcher.indexOf('--temp') + 1]!]
  return {
    refusal: `the sandbox (${basename(launcher[0]!)}) shares no temporary folder, and the log needs a file here`,
  }
}

export function logFolder(spec: SpawnSpec, rights: Rights, plan: Plan): string | Refusal {
  const folders = sharedFolders(spec, rights)
  return 'refusal' in folders ? folders : firstUnnoticed(folders, spec, rights, plan)
}

/** `bwrap --tmpfs /tmp --bind /tmp/project /tmp/project`: the last mount over a path decides whether it is seen. */
function isHidden(path: string, launcher: readonly string[]): boolean {
  const covers = (flag: string, index: number): boolean =>
    /^--(?:tmpfs|dev|bind)$/.test(flag) && isInside(path, launcher[index + 1]!)
  return (launcher.findLast(covers) ?? '--bind') !== '--bind'
}

/** The session could change the file just before a call that has more rights reads it. */
function isOpenToSession(path: string, { policy }: Rights): boolean {
  const writable = [policy?.workspaceRoot, tmpdir(), '/tmp'].filter(folder => folder !== undefined)
  return writable.some(folder => isInside(path, folder))
}

/** Whether the shell can be sent to a file of the plugin's where it is installed. */
export function isUsableInPlace(path: string, spec: SpawnSpec, rights: Rights): boolean {
  if (rights.isEscalated && isOpenToSession(path, rights)) return false
  return !isHidden(path, launcherOf(spec))
}

/** Where a copy goes, of a file that is not usable in place. */
export function copyFolder(spec: SpawnSpec, rights: Rights, plan: Plan): string | Refusal {
  return firstUnnoticed([OUT_OF_SANDBOXES], spec, rights, plan)
}
