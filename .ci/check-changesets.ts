// Core is inlined, so Changesets does not pass its bumps on: a changeset for core must name the plugins too.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'

const PLUGINS = ['dsh-plugin-loud-failure', 'dsh-benign-exit']
const folder = process.argv[2] ?? '.changeset'

for (const file of readdirSync(folder).filter(name => name.endsWith('.md') && name !== 'README.md')) {
  const [, frontMatter = ''] = readFileSync(join(folder, file), 'utf8').split('---')
  const names = Object.keys(parse(frontMatter) ?? {})
  const missing = PLUGINS.filter(plugin => !names.includes(plugin))
  if (!names.includes('dsh-exit-core') || missing.length === 0) continue
  console.error(
    `${file} names dsh-exit-core but not ${missing.join(' or ')}. Name both plugins; use "none" for one that is not affected.`,
  )
  process.exitCode = 1
}
