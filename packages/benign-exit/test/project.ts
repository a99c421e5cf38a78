import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { run, scratch } from '../../core/test/support.ts'

let original
afterAll(() => original && rmSync(original, { recursive: true }))

/** A small project with a git history, in which the examples run. */
export function project() {
  original ??= makeProject()
  const cwd = scratch()
  cpSync(original, cwd, { recursive: true, preserveTimestamps: true })
  return cwd
}

function makeProject() {
  const cwd = mkdtempSync(join(tmpdir(), 'exit-plugins-'))
  const { exitCode, stderr } = run(
    `set -e
    mkdir -p empty etc/systemd/system
    printf 'alpha\\nbeta\\n' > a.txt; printf 'gamma\\nalpha\\n' > b.txt; echo '{"debug":false}' > config.json; echo '{}' > package.json
    printf '[Install]\\nWantedBy=multi-user.target\\n' > etc/systemd/system/demo.service
    git init -q -b main --template=; git config user.name Test; git config user.email test@example.com
    git add a.txt; git commit -qm first; git add b.txt; git commit -qm second
    git switch -qc rival HEAD~1; echo rival > new; git update-index --add --cacheinfo 100644,$(git hash-object -w new),b.txt
    git commit -qm rival; git switch -qf main; rm new
    git branch unrelated "$(git commit-tree -m root HEAD^{tree})"; touch files.db`,
    { cwd },
  )
  if (exitCode !== 0) throw new Error(stderr)
  return cwd
}
