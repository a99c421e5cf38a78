// Runs once: packs both plugins, and installs the real dsh if this Node can run it.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DSH_FOLDER, NODE_RUNS_DSH, ROOT } from './paths.ts'

export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-packed-'))
  const pnpm = (cwd, ...args) => execFileSync('pnpm', args, { cwd, stdio: 'pipe' })
  const tarballs = {}
  for (const name of ['loud-failure', 'benign-exit']) {
    pnpm(join(ROOT, 'packages', name), 'pack', '--pack-destination', folder)
    tarballs[name] = join(
      folder,
      readdirSync(folder).find(file => file.includes(name)),
    )
  }
  if (NODE_RUNS_DSH) pnpm(DSH_FOLDER, 'install', '--frozen-lockfile')
  project.provide('tarballs', tarballs)
  project.provide('homes', mkdtempSync(join(folder, 'homes-')))
  return () => rmSync(folder, { recursive: true })
}
