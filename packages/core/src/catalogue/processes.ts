// Programs that find and signal processes.
import type { AnswerRule } from '../answers/rule.ts'
import type { Program } from '../shell/program.ts'
import { hasOperand } from './common.ts'
import type { Examples } from './common.ts'

const NO_PROCESS = { codes: [1], reason: 'no matching process', printsNothing: true } satisfies Partial<AnswerRule>

export const programs: Program[] = [
  {
    names: ['ps'],
    syntax: { valueFlags: ['-p', '-C', '-o', '-u'] },
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-[a-z]*[pCu]|^--pid/ },
  },
  { names: ['pgrep', 'pidof', 'lsof', 'fuser'], output: { kind: 'facts' } },
  { names: ['sleep'], output: { kind: 'progress', none: true }, errors: { shown: 'labelled' } },
  { names: ['pkill', 'killall'], output: { kind: 'progress' }, mayHaveNothingToDo: true },
]

export const answers: AnswerRule[] = [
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
    reason: 'nothing has it open',
    printsNothing: true,
    source: 'lsof(8), DIAGNOSTICS; errors also exit 1',
  },
]

export const examples: Examples = {
  answers: {
    pgrep: { answer: 'pgrep -x nosuchprogram', error: 'pgrep -u nosuchuser' },
    pkill: { answer: 'pkill -0 -x nosuchprogram', error: 'pkill -0 -u nosuchuser' },
    pidof: { answer: 'pidof nosuchprogram', error: 'pidof' },
    ps: { answer: 'ps -C nosuchprogram', error: 'ps -p abc' },
    lsof: { answer: 'lsof -t a.txt', error: 'lsof missing' },
  },
}
