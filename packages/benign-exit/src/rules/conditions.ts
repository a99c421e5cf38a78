import { hasFlag } from 'dsh-exit-core'
import type { Query, QueryExamples, Step } from 'dsh-exit-core'

const FALSE = { codes: [1], reason: 'condition is false', silent: true } satisfies Partial<Query>
const EXIT_STATUS = {
  flags: ['-e', '--exit-status'],
  codes: [1],
  reason: 'the result is false or null',
  echoes: true,
} satisfies Partial<Query>

/** `halt_error` can exit with any code, and a filter in a file may hold it. */
const cannotHalt = (step: Step): boolean =>
  !hasFlag(step, ['-f', '--from-file']) && !step.scripts.some(script => script.includes('halt'))

export const rules: Query[] = [
  {
    id: 'test',
    commands: ['test'],
    ...FALSE,
    errors: 'distinct',
    when: step => step.args.length > 0,
    source: 'bash(1), test',
  },
  {
    id: 'bracket',
    commands: ['['],
    ...FALSE,
    errors: 'distinct',
    when: step => step.args.length > 1,
    source: 'bash(1), test',
  },
  {
    id: 'double-bracket',
    commands: ['[['],
    ...FALSE,
    source: 'bash(1), Compound Commands; an arithmetic error also exits 1',
  },
  {
    id: 'arithmetic',
    commands: ['(('],
    ...FALSE,
    source: 'bash(1), Compound Commands; an arithmetic error also exits 1',
  },
  {
    id: 'expr',
    commands: ['expr'],
    codes: [1],
    reason: 'the result is null or 0',
    errors: 'distinct',
    source: 'expr(1)',
  },
  { id: 'jq', commands: ['jq'], ...EXIT_STATUS, errors: 'distinct', when: cannotHalt, source: 'jq(1), --exit-status' },
  {
    id: 'shopt',
    commands: ['shopt'],
    flags: ['-q'],
    unless: ['-s', '-u'],
    codes: [1],
    reason: 'the option is off',
    silent: true,
    source: 'bash(1), shopt',
  },
  {
    id: 'mountpoint',
    commands: ['mountpoint'],
    codes: [32],
    reason: 'not a mount point',
    errors: 'distinct',
    source: 'mountpoint(1), EXIT STATUS',
  },
  {
    id: 'tty',
    commands: ['tty'],
    codes: [1],
    reason: 'standard input is not a terminal',
    errors: 'distinct',
    source: 'the coreutils manual, "tty invocation"',
  },
]

export const examples: QueryExamples = {
  'test': { answer: 'test -f missing', error: 'test abc -gt 1' },
  'bracket': { answer: '[ -d missing ]', error: '[ -f a.txt' },
  'double-bracket': { answer: '[[ a == b* ]]', error: '[[ 08 -gt 7 ]]' },
  'arithmetic': { answer: '(( 1 > 2 ))', error: '(( 1 / 0 > 1 ))' },
  'expr': { answer: 'expr 1 = 2', error: 'expr 1 / 0' },
  'jq': { answer: 'jq -er .debug config.json', error: 'jq -e \'"" | halt_error(1)\' config.json' },
  'shopt': { answer: 'shopt -q extglob', error: 'shopt -q nosuch' },
  'mountpoint': { answer: 'mountpoint empty', error: 'mountpoint missing' },
  'tty': { answer: 'tty', error: 'tty --nosuch' },
}
