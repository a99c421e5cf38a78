import type { Project } from './project.ts'

const SOURCES = {
  'ok.js': 'export const one = 1;\n',
  'debug.js': 'debugger;\n',
  'unused.js': 'const one = 1;\nexport {};\n',
  'ugly.js': 'export const one=1\n',
  'syntax.js': 'let = = 1\n',
}

export const projects: Project[] = [
  {
    tool: 'tsc',
    install: { npm: ['typescript'] },
    files: {
      'ok.ts': 'export const one = 1\n',
      'bad.ts': 'export const one: number = "one"\n',
      'deep.ts': 'const a = { b: { c: 1 } }\nexport const d: { b: { c: string } } = a\n',
    },
    healthy: ['tsc --noEmit ok.ts'],
    broken: [
      'tsc --noEmit bad.ts',
      'tsc --noEmit deep.ts',
      { run: 'tsc --noEmit --pretty bad.ts deep.ts', needsLines: 5 },
      { run: 'tsc --noEmit nosuch.ts', needsLines: 3 },
      'tsc -p nosuch',
    ],
  },
  {
    tool: 'eslint',
    install: { npm: ['eslint'] },
    files: {
      ...SOURCES,
      'eslint.config.mjs': 'export default [{ rules: { "no-debugger": "error", "no-unused-vars": "warn" } }]\n',
    },
    healthy: ['eslint ok.js', 'eslint unused.js', 'eslint --rule "semi: warn" ugly.js'],
    broken: [
      { run: 'eslint debug.js', needsLines: 3 },
      { run: 'eslint --rule "semi: error" ugly.js', needsLines: 3 },
      'eslint --max-warnings 0 unused.js',
      { run: 'eslint nosuch.js', needsLines: 3 },
      { run: 'eslint --ignore-pattern "**" .', needsLines: 3 },
      { setup: 'rm eslint.config.mjs', run: 'eslint ok.js', needsLines: 3 },
    ],
  },
  {
    tool: 'biome',
    install: { npm: ['@biomejs/biome'] },
    files: SOURCES,
    healthy: ['biome check ok.js', 'biome lint unused.js', 'biome check --write ugly.js'],
    broken: [
      'biome lint debug.js',
      'biome format ugly.js',
      'biome lint --error-on-warnings unused.js',
      'biome check nosuch.js',
      { setup: 'echo { >biome.json', run: 'biome check ok.js' },
    ],
  },
  {
    tool: 'oxlint',
    install: { npm: ['oxlint'] },
    files: SOURCES,
    healthy: ['oxlint ok.js', 'oxlint debug.js', 'AI_AGENT=dsh oxlint debug.js'],
    broken: [
      { run: 'oxlint -D no-debugger debug.js', needsLines: 3 },
      'AI_AGENT=dsh oxlint -D no-debugger debug.js',
      'AI_AGENT=dsh oxlint syntax.js',
      { run: 'oxlint --max-warnings 0 debug.js', needsLines: 3 },
      { run: 'oxlint nosuch.js', needsLines: 3 },
    ],
  },
  {
    tool: 'prettier',
    install: { npm: ['prettier'] },
    files: SOURCES,
    healthy: ['prettier --check ok.js', 'prettier --write ugly.js'],
    broken: [
      'prettier --check ugly.js',
      'prettier --check syntax.js',
      'prettier --write syntax.js',
      { run: 'prettier --check nosuch.js', needsLines: 3 },
    ],
  },
]
