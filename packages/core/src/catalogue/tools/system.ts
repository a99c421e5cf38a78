// Programs that report on the machine and its services.
// With several names, these print the ones that they found, so they are not `printsNothing`.
import type { AnswerRule } from '../../answers/rule.ts'
import type { Output, Program } from '../../shell/programs/program.ts'
import { hasOperand, labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_FOUND = { codes: [1], reason: 'not found', when: hasOperand } satisfies Partial<AnswerRule>
const NO_BUS = 'Failed to connect to bus: Host is down\n'
const A_VALUE: Output = { kind: 'facts', neverEmpty: true }

export const programs: Program[] = [
  { names: ['dmesg', 'journalctl', 'tmux capture-pane', 'adb logcat'], output: { kind: 'stored' } },
  { names: ['pm2 logs'], output: { kind: 'stored', replaysStderr: true } },
  { names: ['date'], output: A_VALUE, errors: labelled('-u -I') },
  { names: ['uname'], output: A_VALUE, errors: labelled('-a -m -r -s') },
  { names: ['id'], output: A_VALUE, errors: labelled('-g -G -u') },
  { names: words('whoami nproc'), output: A_VALUE, errors: labelled() },
  { names: words('hostname uptime lscpu'), output: { kind: 'facts' }, errors: labelled() },
  { names: ['free'], output: { kind: 'facts' }, errors: labelled('-g -h -m') },
  { names: ['lsmod', 'whereis'], output: { kind: 'facts' } },
  { names: ['which'], output: A_VALUE, errors: { provenFlags: ['-a'] } },
  { names: ['printenv', 'tty'], output: { kind: 'facts' }, errors: { provenFlags: [] } },
  {
    names: ['getent'],
    output: { kind: 'facts' },
    errors: { provenFlags: [], unlabelled: /^Try `getent|^Unknown database|^Enumeration not/ },
  },
  { names: ['systemctl'], errors: { provenFlags: ['--user', '--no-pager'] } },
  {
    names: ['systemctl status'],
    output: { kind: 'stored' },
    errors: { provenFlags: words('--user --no-pager -l') },
  },
  {
    names: ['systemctl is-active'],
    output: { kind: 'facts' },
    errors: { provenFlags: words('--user --quiet -q') },
  },
  {
    names: ['systemctl is-enabled'],
    syntax: { valueFlags: ['--root'] },
    output: { kind: 'facts' },
    errors: { provenFlags: ['--root', '--user'] },
  },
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
  programs: {
    'hostname,uptime,lscpu,free,which,printenv,tty,systemctl,systemctl status,systemctl is-active,systemctl is-enabled':
      { fails: ['@ --missing'] },
  },
}
