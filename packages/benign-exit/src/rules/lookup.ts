import { hasOperand } from 'dsh-exit-core'
import type { Query, QueryExamples } from 'dsh-exit-core'

// With several names, these print the ones that they found, so they are not `silent`.
const NOT_FOUND = { codes: [1], reason: 'not found', when: hasOperand } satisfies Partial<Query>
const NO_PROCESS = { codes: [1], reason: 'no matching process', silent: true } satisfies Partial<Query>

export const rules: Query[] = [
  {
    id: 'which',
    commands: ['which'],
    ...NOT_FOUND,
    errors: 'none',
    confirms: true,
    muteWith: ['-s'],
    harmless: /^(?:\S*\/)?which: no \S+ in \(/,
    source: 'which(1), EXIT STATUS',
  },
  // With exit 1, `type: NAME: …` can only be "not found", in any language.
  {
    id: 'type',
    commands: ['type'],
    ...NOT_FOUND,
    errors: 'none',
    confirms: true,
    harmless: /^\S*bash\b.{0,24}[ ：]type\s?[:：] ?[^\s-]/,
    source: 'bash(1), type',
  },
  {
    id: 'command-v',
    commands: ['command'],
    flags: ['-v', '-V'],
    ...NOT_FOUND,
    errors: 'none',
    confirms: true,
    harmless: /^\S*bash\b.{0,24}[ ：]command\s?[:：] ?[^\s-]/,
    source: 'bash(1), command',
  },
  {
    id: 'compgen',
    commands: ['compgen'],
    codes: [1],
    reason: 'no matches',
    errors: 'distinct',
    silent: true,
    unless: ['-C', '-F'],
    source: 'bash(1), compgen',
  },
  {
    id: 'printenv',
    commands: ['printenv'],
    ...NOT_FOUND,
    reason: 'the variable is not set',
    errors: 'distinct',
    source: 'the coreutils manual, "printenv invocation"',
  },
  {
    id: 'getent',
    commands: ['getent'],
    codes: [2],
    reason: 'no such entry',
    errors: 'distinct',
    source: 'getent(1), EXIT STATUS',
  },
  {
    id: 'findmnt',
    commands: ['findmnt'],
    codes: [1],
    reason: 'no matching mount',
    silent: true,
    unless: ['-x', '--verify'],
    source: 'runs of findmnt 2.38; errors also exit 1',
  },
  {
    id: 'pgrep',
    commands: ['pgrep'],
    ...NO_PROCESS,
    errors: 'distinct',
    printsWith: ['-c', '--count'],
    confirms: true,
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
    silent: true,
    source: 'lsof(8), DIAGNOSTICS; errors also exit 1',
  },
]

export const examples: QueryExamples = {
  'which': { answer: 'which git nosuchprogram', error: 'which $UNSET' },
  'type': { answer: 'type nosuchprogram', error: 'type -z git' },
  'command-v': { answer: 'command -v nosuchprogram', error: 'command -vz git' },
  'compgen': { answer: 'compgen -G "*.zz"', error: 'compgen -A nosuch' },
  'printenv': { answer: 'printenv NO_SUCH_VARIABLE', error: 'printenv --nosuch' },
  'getent': { answer: 'getent passwd nosuchuser', error: 'getent nosuchdatabase x' },
  'findmnt': { answer: 'findmnt empty', error: 'findmnt --nosuch' },
  'pgrep': { answer: 'pgrep -x nosuchprogram', error: 'pgrep -u nosuchuser' },
  'pkill': { answer: 'pkill -0 -x nosuchprogram', error: 'pkill -0 -u nosuchuser' },
  'pidof': { answer: 'pidof nosuchprogram', error: 'pidof' },
  'ps': { answer: 'ps -C nosuchprogram', error: 'ps -p abc' },
  'lsof': { answer: 'lsof -t a.txt', error: 'lsof missing' },
}
