// Is the program at a path the one that the catalogue knows by that name, or somebody's script?
import type { Facts } from './program.ts'

/** `grep`, `/usr/bin/grep` */
const POSIX_PATH = /^(?:[^/\\]*|\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/[^/]+)$/
/** `C:\Windows\System32\findstr.exe` */
const WINDOWS_PATH = /^[a-z]:[\\/](?:Windows|Program Files(?: \(x86\))?)[\\/]/i
/** `.venv/bin/pip`, `venv\Scripts\pip.exe`, `node_modules/.bin/tsc`: a package manager put it there. */
const INSTALLED_PATH = /(?:^|[\\/])(?:(?:\.?v?env[\w.-]{0,20})[\\/](?:bin|Scripts)|node_modules[\\/]\.bin)[\\/][^\\/]+$/
/** `/opt/tools/bin/ls`, `~/.cargo/bin/rg`, `$PREFIX/bin/cat` */
const OTHER_BIN_PATH = /^(?:[/~$]|[a-z]:).{0,400}[\\/]s?bin[\\/][^\\/]+$/i

export const isSystemPath = (path: string): boolean =>
  POSIX_PATH.test(path) || WINDOWS_PATH.test(path) || INSTALLED_PATH.test(path)

/**
 * Whether a program's facts hold for the file at this path. Those of a runner do, as for `./gradlew`. Those that
 * excuse a failure do not: `./scripts/test` is not the `test` builtin.
 */
export function factsHoldFor(path: string, { output }: Facts): boolean {
  const kind = output?.kind
  const doesWork = kind === undefined || kind === 'tests' || kind === 'tasks'
  return doesWork || isSystemPath(path) || OTHER_BIN_PATH.test(path)
}
