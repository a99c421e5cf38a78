// Runs once: packs both plugins, and installs the real dsh if this Node can run it.
import { execFile } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { DSH_FOLDER, NODE_RUNS_DSH, ROOT } from './paths.ts'

const PLUGINS = ['loud-failure', 'benign-exit']
const pnpm = (cwd, ...args) => promisify(execFile)('pnpm', args, { cwd })

export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'exit-plugins-packed-'))
  await Promise.all([
    ...PLUGINS.map(name => pnpm(join(ROOT, 'packages', name), 'pack', '--pack-destination', folder)),
    NODE_RUNS_DSH && pnpm(DSH_FOLDER, 'install', '--frozen-lockfile'),
  ])
  const tarballOf = name => readdirSync(folder).find(file => file.includes(name))
  project.provide('tarballs', Object.fromEntries(PLUGINS.map(name => [name, join(folder, tarballOf(name))])))
  project.provide('homes', mkdtempSync(join(folder, 'homes-')))
  return () => rmSync(folder, { recursive: true })
}
