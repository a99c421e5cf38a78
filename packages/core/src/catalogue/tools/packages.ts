// The system's package managers.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureRule } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { hasOperand, INSTALL_FAILED, labelled, startsWith, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>
const VERSION = /^\d[\da-z.+~:-]*$/i
const PKG_CONFIG_TESTS = ['--exists', '--atleast-version', '--exact-version', '--max-version']

export const programs: Program[] = [
  {
    names: ['pkg-config', 'pkgconf'],
    output: { kind: 'facts' },
    errors: { provenFlags: words('--exists --atleast-version --exact-version --max-version') },
  },
  { names: ['brew list'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  { names: ['apt list'], output: { kind: 'facts' }, errors: unlabelled('--installed') },
  {
    names: ['dpkg', 'dpkg-query'],
    output: { kind: 'facts' },
    errors: { ...labelled('-l -L -s -S --list --status --search'), unlabelled: /^dpkg-\w+: / },
    variant: {
      flags: words('-W --show --compare-versions'),
      output: { kind: 'facts' },
      errors: { provenFlags: words('-W --show --compare-versions') },
    },
  },
  { names: ['rpm'], output: { kind: 'facts' }, errors: { provenFlags: ['-q', '--query'] } },
]

export const failures: FailureRule[] = [
  {
    id: 'apt-failed',
    ...INSTALL_FAILED,
    programs: ['apt', 'apt-get', 'dpkg'],
    only: 'programs or tasks',
    source: 'runs of apt 2.6',
    lines: [
      startsWith(
        words('Unable Could Failed Package Sub- Unmet The Invalid Version 无法 软件包 没有').map(word => `E: ${word}`),
      ),
      { cues: ['dpkg: error'], pattern: /^dpkg: error/ },
    ],
  },
]

export const answers: AnswerRule[] = [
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
    // It warns of a malformed version, and compares it anyway.
    sharesCode: ({ invocation: { operands } }) => ![operands[0], operands[2]].every(each => VERSION.test(each ?? '')),
    printsNothing: true,
    source: 'dpkg(1), --compare-versions',
  },
  {
    id: 'rpm-query',
    commands: ['rpm'],
    flags: ['-q', '--query'],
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
    printsNothing: true,
    source: 'pkg-config(1), --exists',
  },
]

export const examples: Examples = {
  failures: {
    'apt-failed': {
      hits: [
        {
          command: 'dpkg -i nosuch.deb 2>&1 | head -1',
          stdout: "dpkg: error: cannot access archive 'nosuch.deb': No such file or directory",
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 apt-get install -s nosuchpackage 2>&1 | tail -1',
          stdout: 'E: 无法定位软件包 nosuchpackage',
        },

        {
          command: 'apt-get install -s nosuchpackage 2>&1 | tail -1',
          stdout: 'E: Unable to locate package nosuchpackage',
        },
      ],
      misses: [
        { why: 'nothing to do', command: 'apt-get install -s bash 2>&1 | head -1', stdout: 'Reading package lists...' },
      ],
    },
  },
  answers: {
    'dpkg-query': { answer: 'dpkg -s nosuchpackage', error: 'dpkg -s "Bad Name"' },
    'dpkg-search': { answer: 'dpkg -S /nosuch/path', error: 'dpkg -S' },
    'dpkg-compare-versions': { answer: 'dpkg --compare-versions 1 gt 2', error: 'dpkg --compare-versions 1 nosuch 2' },
    'rpm-query': { answer: 'rpm -q nosuchpackage', error: 'rpm -q --nosuch x' },
    'pkg-config': { answer: 'pkg-config --exists nosuchpackage', error: 'pkg-config --exists --nosuch x' },
  },
  programs: {
    'dpkg,dpkg-query,rpm,apt list': { fails: ['@ --missing'] },
    'pkg-config,pkgconf': {
      fails: ['@ --missing'],
      values: { '--atleast-version': '1', '--exact-version': '1', '--max-version': '1' },
    },
  },
}
