// Keeps the newest release of each tool in a cache folder, with a prefix for each installer.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Project } from './projects/project.ts'

/** The folders that hold the tools. The newest npm and pip come before those that ship with Node and Python. */
export const binFolders = (cache: string): string[] => [
  join(cache, 'npm/node_modules/.bin'),
  join(cache, 'pip/bin'),
  join(cache, 'conda/bin'),
]

function run(program: string, args: string[]): void {
  console.error(`$ ${program} ${args.join(' ')}`)
  execFileSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] })
}

function installFromConda(prefix: string, packages: string[]): void {
  const args = ['--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', ...packages]
  if (!existsSync(prefix)) return run('micromamba', ['create', ...args])
  run('micromamba', ['install', ...args])
  run('micromamba', ['update', ...args])
}

function installFromPip(cache: string, packages: string[]): void {
  const prefix = join(cache, 'pip')
  // The system's Python may be too old for the newest tools.
  run(join(cache, 'conda/bin/python'), ['-m', 'venv', prefix])
  run(join(prefix, 'bin/python'), ['-m', 'pip', 'install', '--quiet', '--upgrade', ...packages])
}

function installFromNpm(prefix: string, packages: string[]): void {
  run('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', ...packages.map(name => `${name}@latest`)])
}

export function install(projects: Project[], cache: string): void {
  const wanted = (installer: keyof Project['install']): string[] => [
    ...new Set(projects.flatMap(project => project.install[installer] ?? [])),
  ]
  installFromConda(join(cache, 'conda'), [...new Set(['python', 'nodejs', ...wanted('conda')])])
  if (wanted('pip').length > 0) installFromPip(cache, wanted('pip'))
  if (wanted('npm').length > 0) installFromNpm(join(cache, 'npm'), wanted('npm'))
}
