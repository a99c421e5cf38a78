// Programs that find and signal processes.
import type { AnswerRule, ListedAnswer } from '../../answers/rule.ts'
import type { Program, Syntax } from '../../shell/programs/program.ts'
import { hasOperand, labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NO_PROCESS = { codes: [1], reason: 'no matching process', printsNothing: true } satisfies Partial<AnswerRule>
const PGREP_SYNTAX: Syntax = { valueFlags: words('-P -u -U -F') }

export const programs: Program[] = [
  {
    names: ['ps'],
    syntax: { valueFlags: words('-o -p -C --pid') },
    output: { kind: 'facts' },
    // Asked for particular processes, it exits 1 in silence if there are none.
    errors: {
      ...labelled('-a -A -e -f -o -w -x'),
      provenIf: ({ operands }) => operands.every(options => /^[auxwef]+$/.test(options)),
    },
    variant: {
      flags: words('-p -C --pid'),
      output: { kind: 'facts' },
      errors: labelled('-p -C --pid -f -o'),
    },
  },
  {
    names: ['pgrep'],
    syntax: PGREP_SYNTAX,
    output: { kind: 'facts', neverEmpty: true },
    errors: { provenFlags: words('-a -c -f -i -l -n -o -P -u -x') },
  },
  {
    names: ['pkill'],
    syntax: PGREP_SYNTAX,
    output: { kind: 'progress' },
    errors: { provenFlags: words('-# -c -f -u -x') },
    mayHaveNothingToDo: true,
  },
  { names: ['pidof'], output: { kind: 'facts' }, errors: { provenFlags: ['-s', '-x'] } },
  {
    names: ['lsof'],
    syntax: { valueFlags: words('-i -p -s') },
    output: { kind: 'facts' },
    errors: { provenFlags: words('-i -n -p -P -s -t') },
  },
  { names: ['fuser'], output: { kind: 'facts' } },
  { names: ['killall'], output: { kind: 'progress' }, mayHaveNothingToDo: true },
  { names: ['sleep'], output: { kind: 'progress', none: true }, errors: labelled() },
]

export const answers: ListedAnswer[] = [
  {
    id: 'pgrep',
    commands: ['pgrep'],
    ...NO_PROCESS,
    errors: 'distinct',
    printsWith: ['-c', '--count'],
    printsOnSuccess: true,
    muteWith: ['-q', '--quiet'],
    source: 'pgrep(1), EXIT STATUS',
  },
  {
    id: 'pkill',
    commands: ['pkill'],
    ...NO_PROCESS,
    printsWith: ['-c', '--count'],
    source: 'pgrep(1), EXIT STATUS; a refused signal also exits 1',
  },
  { id: 'pidof', commands: ['pidof'], ...NO_PROCESS, when: hasOperand, source: 'pidof(8), EXIT STATUS' },
  {
    id: 'ps',
    commands: ['ps'],
    flags: ['-p', '-C', '--pid'],
    codes: [1],
    reason: 'no matching process',
    source: 'runs of procps 4.0; errors also exit 1',
  },
  // `-t` implies `-w`, which hides warnings but not errors.
  {
    id: 'lsof',
    commands: ['lsof'],
    codes: [1],
    reason: 'no open file found',
    printsNothing: true,
    source: 'lsof(8), DIAGNOSTICS; errors also exit 1',
  },
  { commands: ['fuser', 'killall'], codes: [1] },
]

export const examples: Examples = {
  answers: {
    pgrep: { answer: 'pgrep -x nosuchprogram', error: 'pgrep -u nosuchuser' },
    pkill: { answer: 'pkill -0 -x nosuchprogram', error: 'pkill -0 -u nosuchuser' },
    pidof: { answer: 'pidof nosuchprogram', error: 'pidof' },
    ps: { answer: 'ps -C nosuchprogram', error: 'ps -p abc' },
    lsof: { answer: 'lsof -t a.txt', error: 'lsof missing' },
  },
  programs: {
    'ps': { fails: ['@ -o missing'], values: { '-o': 'pid' } },
    'pgrep,pkill': { fails: ['@ -U missing nosuchprogram'], values: { '-u': '0' } },
    'pidof': { notRun: 'it has no way to fail with these flags' },
    'lsof': { fails: ['@ -u missing'], values: { '-i': ':1', '-s': 'TCP:LISTEN' } },
  },
}
