import { hasOperand } from 'dsh-exit-core'
import type { Query, QueryExamples } from 'dsh-exit-core'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<Query>
const PKG_CONFIG_TESTS = ['--exists', '--atleast-version', '--exact-version', '--max-version']

export const rules: Query[] = [
  {
    id: 'dpkg-query',
    commands: ['dpkg', 'dpkg-query'],
    flags: ['-s', '--status', '-l', '--list', '-W', '--show'],
    ...NOT_INSTALLED,
    errors: 'distinct',
    harmless: /^dpkg-query: (?:package .* is not installed|no packages found matching )|^Use dpkg --info /,
    source: 'dpkg-query(1), EXIT STATUS',
  },
  {
    id: 'dpkg-search',
    commands: ['dpkg', 'dpkg-query'],
    flags: ['-S', '--search'],
    codes: [1],
    reason: 'no package owns that path',
    errors: 'distinct',
    harmless: /^dpkg-query: no path found matching /,
    source: 'dpkg-query(1), EXIT STATUS',
  },
  {
    id: 'dpkg-compare-versions',
    commands: ['dpkg'],
    flags: ['--compare-versions'],
    codes: [1],
    reason: 'condition is false',
    errors: 'distinct',
    silent: true,
    source: 'dpkg(1), --compare-versions',
  },
  {
    id: 'rpm-query',
    commands: ['rpm'],
    flags: ['-q', '--query'],
    unless: ['-p', '-f', '--package', '--file', '--quiet'],
    ...NOT_INSTALLED,
    prints: /^package \S+ is not installed$|^[\w.+-]+$/,
    source: 'runs of rpm 4.18; errors also exit 1',
  },
  {
    id: 'pkg-config',
    commands: ['pkg-config', 'pkgconf'],
    flags: PKG_CONFIG_TESTS,
    ...NOT_INSTALLED,
    reason: 'no such package, or not at that version',
    silent: true,
    source: 'pkg-config(1), --exists',
  },
  {
    id: 'pip-show',
    commands: ['pip show'],
    ...NOT_INSTALLED,
    unless: ['-q', '--quiet'],
    silent: true,
    harmless: /^WARNING: Package\(s\) not found: /,
    source: 'runs of pip 23; errors also exit 1',
  },
  {
    id: 'npm-ls',
    commands: ['npm ls'],
    ...NOT_INSTALLED,
    unless: ['-s', '--silent', '--loglevel', '--json'],
    prints: /^(?:\S+ )?\/|\(empty\)$/,
    source: 'runs of npm 11; a broken tree also exits 1',
  },
  {
    id: 'gem-installed',
    commands: ['gem list'],
    flags: ['-i', '--installed'],
    ...NOT_INSTALLED,
    prints: /^false$/,
    source: 'gem help list, --installed',
  },
]

export const examples: QueryExamples = {
  'dpkg-query': { answer: 'dpkg -s nosuchpackage', error: 'dpkg -s "Bad Name"' },
  'dpkg-search': { answer: 'dpkg -S /nosuch/path', error: 'dpkg -S' },
  'dpkg-compare-versions': { answer: 'dpkg --compare-versions 1 gt 2', error: 'dpkg --compare-versions 1 nosuch 2' },
  'rpm-query': { answer: 'rpm -q nosuchpackage', error: 'rpm -q --nosuch x' },
  'pkg-config': { answer: 'pkg-config --exists nosuchpackage', error: 'pkg-config --exists --nosuch x' },
  'pip-show': { answer: 'python3 -m pip show nosuchpackage', error: 'python3 -m pip show --nosuch x' },
  'npm-ls': { answer: 'npm ls nosuchpackage', error: 'echo { > package.json && npm ls nosuchpackage' },
  'gem-installed': { answer: 'gem list -i nosuchgem', error: 'gem list -i --nosuch x' },
}
