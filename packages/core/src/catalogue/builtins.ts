// bash's builtins.
import type { AnswerRule } from '../answers/rule.ts'
import type { Program } from '../shell/program.ts'
import { hasOperand } from './common.ts'
import type { Examples } from './common.ts'

const FALSE = { codes: [1], reason: 'condition is false', printsNothing: true } satisfies Partial<AnswerRule>
// With several names, these print the ones that they found, so they are not `printsNothing`.
const NOT_FOUND = { codes: [1], reason: 'not found', when: hasOperand } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  {
    names: ['', 'true', ':', 'break', 'continue'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'never-fails' },
  },
  { names: ['echo'], output: { kind: 'arguments' }, errors: { shown: 'never-fails' } },
  { names: ['printf'], output: { kind: 'arguments' }, errors: { shown: 'by-shell' } },
  {
    names: ['cd', 'set', 'export', 'unset', 'local', 'umask'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'by-shell' },
  },
  { names: ['pushd', 'popd'], output: { kind: 'progress' }, errors: { shown: 'by-shell' } },
  {
    names: ['kill'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'by-shell' },
    mayHaveNothingToDo: true,
  },
  {
    names: [
      'read',
      'exit',
      'return',
      'false',
      'wait',
      'trap',
      'alias',
      'unalias',
      'shopt',
      'ulimit',
      'let',
      'exec',
      'declare',
      'hash',
    ],
    output: { kind: 'progress' },
  },
  { names: ['test', '[', '[[', '(('], output: { kind: 'facts', none: true } },
  { names: ['type', 'compgen'], output: { kind: 'facts' } },
  {
    names: ['command'],
    output: { kind: 'facts' },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', unless: ['-v', '-V'] },
  },
  { names: ['pwd', 'history'], output: { kind: 'facts' }, errors: { shown: 'by-shell', silentWith: /^-[anrw]/ } },
  { names: ['help'], output: { kind: 'stored' } },
  { names: ['builtin'], wraps: { start: { operands: 0 }, ownFailure: 'visible' } },
]

export const answers: AnswerRule[] = [
  {
    id: 'test',
    commands: ['test'],
    ...FALSE,
    errors: 'distinct',
    when: step => step.invocation.args.length > 0,
    source: 'bash(1), test',
  },
  {
    id: 'bracket',
    commands: ['['],
    ...FALSE,
    errors: 'distinct',
    when: step => step.invocation.args.length > 1,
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
    id: 'shopt',
    commands: ['shopt'],
    flags: ['-q'],
    unless: ['-s', '-u'],
    codes: [1],
    reason: 'the option is off',
    printsNothing: true,
    source: 'bash(1), shopt',
  },
  // With exit 1, `type: NAME: …` can only be "not found", in any language.
  {
    id: 'type',
    commands: ['type'],
    ...NOT_FOUND,
    errors: 'none',
    printsOnSuccess: true,
    harmless: /^\S*bash\b.{0,24}[ ：]type\s?[:：] ?[^\s-]/,
    source: 'bash(1), type',
  },
  {
    id: 'command-v',
    commands: ['command'],
    flags: ['-v', '-V'],
    ...NOT_FOUND,
    errors: 'none',
    printsOnSuccess: true,
    harmless: /^\S*bash\b.{0,24}[ ：]command\s?[:：] ?[^\s-]/,
    source: 'bash(1), command',
  },
  {
    id: 'compgen',
    commands: ['compgen'],
    codes: [1],
    reason: 'no matches',
    errors: 'distinct',
    printsNothing: true,
    unless: ['-C', '-F'],
    source: 'bash(1), compgen',
  },
]

export const examples: Examples = {
  answers: {
    'test': { answer: 'test -f missing', error: 'test abc -gt 1' },
    'bracket': { answer: '[ -d missing ]', error: '[ -f a.txt' },
    'double-bracket': { answer: '[[ a == b* ]]', error: '[[ 08 -gt 7 ]]' },
    'arithmetic': { answer: '(( 1 > 2 ))', error: '(( 1 / 0 > 1 ))' },
    'shopt': { answer: 'shopt -q extglob', error: 'shopt -q nosuch' },
    'type': { answer: 'type nosuchprogram', error: 'type -z git' },
    'command-v': { answer: 'command -v nosuchprogram', error: 'command -vz git' },
    'compgen': { answer: 'compgen -G "*.zz"', error: 'compgen -A nosuch' },
  },
}
