// Programs that report on the machine and its services.
// With several names, these print the ones that they found, so they are not `printsNothing`.
import type { AnswerRule } from '../answers/rule.ts'
import type { Program } from '../shell/program.ts'
import { hasOperand } from './common.ts'
import type { Examples } from './common.ts'

const NOT_FOUND = { codes: [1], reason: 'not found', when: hasOperand } satisfies Partial<AnswerRule>
const NO_BUS = 'Failed to connect to bus: Host is down\n'

export const programs: Program[] = [
  { names: ['dmesg', 'journalctl', 'tmux capture-pane', 'systemctl status', 'adb logcat'], output: { kind: 'stored' } },
  {
    names: ['date', 'uname', 'whoami', 'id', 'hostname', 'nproc', 'free', 'uptime', 'lsmod', 'lscpu'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['which', 'whereis', 'printenv', 'getent', 'systemctl is-active', 'systemctl is-enabled'],
    output: { kind: 'facts' },
  },
  { names: ['pm2 logs'], output: { kind: 'stored', replaysStderr: true } },
]

export const answers: AnswerRule[] = [
  {
    id: 'tty',
    commands: ['tty'],
    codes: [1],
    reason: 'standard input is not a terminal',
    errors: 'distinct',
    source: 'the coreutils manual, "tty invocation"',
  },
  {
    id: 'which',
    commands: ['which'],
    ...NOT_FOUND,
    errors: 'none',
    printsOnSuccess: true,
    muteWith: ['-s'],
    harmless: /^(?:\S*\/)?which: no \S+ in \(/,
    source: 'which(1), EXIT STATUS',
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
    id: 'systemctl-is-active',
    commands: ['systemctl is-active'],
    codes: [3],
    reason: 'the unit is not active',
    errors: 'distinct',
    source: 'systemctl(1), EXIT STATUS; not run, as it needs systemd running',
  },
  {
    id: 'systemctl-status',
    commands: ['systemctl status'],
    codes: [3],
    reason: 'the unit is not active',
    errors: 'distinct',
    source: 'systemctl(1), EXIT STATUS; not run, as it needs systemd running',
  },
  {
    id: 'systemctl-is-enabled',
    commands: ['systemctl is-enabled'],
    when: hasOperand,
    unless: ['-q', '--quiet'],
    codes: [1],
    reason: 'the unit is not enabled',
    prints: /^[a-z-]+$/,
    source: 'systemctl(1), is-enabled; errors also exit 1',
  },
]

export const examples: Examples = {
  answers: {
    'tty': { answer: 'tty', error: 'tty --nosuch' },
    'which': { answer: 'which git nosuchprogram', error: 'which $UNSET' },
    'printenv': { answer: 'printenv NO_SUCH_VARIABLE', error: 'printenv --nosuch' },
    'getent': { answer: 'getent passwd nosuchuser', error: 'getent nosuchdatabase x' },
    'systemctl-is-active': {
      recorded: { command: 'systemctl is-active nginx', stdout: 'inactive\n', error: [1, NO_BUS] },
    },
    'systemctl-status': {
      recorded: { command: 'systemctl status nginx', stdout: '     Active: inactive (dead)\n', error: [1, NO_BUS] },
    },
    'systemctl-is-enabled': {
      answer: 'systemctl is-enabled --root=. demo.service',
      error: 'systemctl is-enabled --nosuch demo.service',
    },
  },
}
