// Where the harness keeps its files.
import { homedir } from 'node:os'
import { join } from 'node:path'

/** `$DSH_HOME` may start with `~`. */
export function harnessHome(): string {
  const configured = process.env.DSH_HOME?.trim() || '~/.dsh'
  return /^~(?:$|[\\/])/.test(configured) ? join(homedir(), configured.slice(1)) : configured
}
