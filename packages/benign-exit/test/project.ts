import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { run, scratch } from '../../core/test/support.ts'

let entries

/** A small project with a git history, in which the examples run. git makes it once, and the rest are copies. */
export function project() {
  entries ??= entriesOf(makeProject())
  const cwd = scratch()
  for (const { path, bytes } of entries) {
    if (bytes) writeFileSync(join(cwd, path), bytes)
    else mkdirSync(join(cwd, path))
  }
  return cwd
}

function entriesOf(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).map(entry => {
    const path = join(entry.parentPath, entry.name)
    return { path: relative(folder, path), bytes: entry.isFile() && readFileSync(path) }
  })
}

function makeProject() {
  const cwd = scratch()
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
