// bash's builtins.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import type { Errors, Output, Program, Syntax } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import { hasOperand, labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const FALSE = { codes: [1], reason: 'condition is false', printsNothing: true } satisfies Partial<AnswerRule>
// With several names, these print the ones that they found, so they are not `printsNothing`.
const NOT_FOUND = { codes: [1], reason: 'not found', when: hasOperand } satisfies Partial<AnswerRule>
const NO_FLAGS: Syntax = { style: 'none' }
const MUTE: Output = { kind: 'progress', none: true }
const NEVER_FAILS: Errors = { shown: 'never-fails', provenFlags: [] }
const PLAIN_OPTION = /^(?:errexit|errtrace|nounset|pipefail|xtrace)$/
const byShell = (flags: string): Errors => ({ ...labelled(flags), shown: 'by-shell' })
/** Whether a string is empty, or equal to another, is a fair question about any variable. */
const comparesStrings = ({ invocation: { args } }: Step): boolean =>
  args.some(({ value }) => /^(?:-[nz]|!?==?)$/.test(value)) && args.every(word => !word.bare)
/** `test -v 'a[i+1]'` works the subscript out, and exits 1 if it cannot. */
const evaluatesOperand = ({ invocation: { args } }: Step): boolean =>
  args.some(({ value }) => value === '-v') && args.some(word => !word.literal || word.value.includes('['))
/** `[[ … ]]` splits no word, so only a test of a file can be led astray. */
const testsNoFile = ({ text }: Step): boolean => !/\s-[a-hkprsuwxLS]\s/.test(text)

export const programs: Program[] = [
  // The empty name is a step of only assignments or redirections.
  { names: ['', 'true', ':', 'break', 'continue'], syntax: NO_FLAGS, output: MUTE, errors: NEVER_FAILS },
  { names: ['echo'], output: { kind: 'arguments' }, errors: NEVER_FAILS },
  { names: ['printf'], output: { kind: 'arguments' }, errors: byShell('') },
  { names: ['cd'], output: MUTE, errors: byShell('-L -P') },
  {
    names: ['set'],
    syntax: { valueFlags: ['-o'] },
    output: MUTE,
    errors: {
      ...byShell('-e -E -u -x -o'),
      provenIf: ({ values }) => (values['-o'] ?? []).every(name => PLAIN_OPTION.test(name)),
    },
  },
  { names: ['export', 'unset', 'local', 'umask'], output: MUTE, errors: byShell('') },
  { names: ['pushd', 'popd'], output: { kind: 'progress' }, errors: byShell('') },
  {
    names: ['kill'],
    syntax: { style: 'none' },
    output: MUTE,
    errors: byShell(''),
    mayHaveNothingToDo: true,
  },
  {
    names: ['read'],
    syntax: { valueFlags: words('-d -n -N -p -t -u') },
    output: { kind: 'progress' },
  },
  { names: words('false let hash'), output: { kind: 'progress' } },
  { names: words('exit return wait trap alias unalias ulimit exec declare'), output: { kind: 'progress' } },
  { names: ['source', '.'], mayHaveNothingToDo: true },
  { names: ['shopt'], output: { kind: 'progress' }, errors: { provenFlags: ['-q'] } },
  {
    names: ['test', '[', '[[', '(('],
    syntax: NO_FLAGS,
    output: { kind: 'facts', none: true },
    errors: { provenFlags: [] },
  },
  {
    names: ['type'],
    output: { kind: 'facts', neverEmpty: true },
    errors: { provenFlags: words('-a -p -P -t') },
  },
  {
    names: ['compgen'],
    syntax: { valueFlags: ['-G', '-A'] },
    output: { kind: 'facts' },
    errors: { provenFlags: words('-G -A -c -v') },
  },
  {
    names: ['command'],
    output: { kind: 'facts', neverEmpty: true },
    errors: { provenFlags: words('-v -V -p') },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', unless: ['-v', '-V'] },
  },
  { names: ['builtin'], wraps: { start: { operands: 0 }, ownFailure: 'visible' } },
  { names: ['pwd'], output: { kind: 'facts', neverEmpty: true }, errors: byShell('-L -P') },
  { names: ['history'], output: { kind: 'facts' }, errors: byShell('') },
  { names: ['help'], output: { kind: 'stored' } },
]

export const answers: ListedAnswer[] = [
  {
    id: 'test',
    commands: ['test'],
    ...FALSE,
    errors: 'distinct',
    when: step => step.invocation.args.length > 0,
    sharesCode: evaluatesOperand,
    asksAboutValues: comparesStrings,
    source: 'bash(1), test',
  },
  {
    id: 'bracket',
    commands: ['['],
    ...FALSE,
    errors: 'distinct',
    when: step => step.invocation.args.length > 1,
    sharesCode: evaluatesOperand,
    asksAboutValues: comparesStrings,
    source: 'bash(1), test',
  },
  {
    id: 'double-bracket',
    commands: ['[['],
    ...FALSE,
    asksAboutValues: testsNoFile,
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
  // No such process, the end of input, or a value that is false.
  { commands: words('kill read false let hash'), codes: [1] },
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
  programs: {
    ',true,:,break,continue,[[,((': { notRun: 'they have no flags, and the oracle test runs them in whole commands' },
    'echo,printf,pwd': { fails: ['@ x >/dev/full'] },
    'set': { fails: ['@ -o missing'], values: { '-o': 'pipefail' } },
    'export,local': { fails: ['@ 1missing'] },
    'unset': { fails: ['@ UID'] },
    'test': { fails: ['@ missing -gt 1'] },
    '[': { fails: ['@ missing'] },
    'type,command,compgen': { fails: ['@ -z'], values: { '-A': 'file' } },
  },
}
