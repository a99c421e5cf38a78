import { hasOperand } from 'dsh-exit-core'
import type { Query, QueryExamples } from 'dsh-exit-core'

export const rules: Query[] = [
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
  {
    id: 'pg-isready',
    commands: ['pg_isready'],
    codes: [1, 2],
    reason: 'the server is not accepting connections',
    prints: /^\S+:\d+ - /,
    source: 'pg_isready(1), Exit Status',
  },
]

const NO_BUS = 'Failed to connect to bus: Host is down\n'

export const examples: QueryExamples = {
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
  'pg-isready': { answer: 'pg_isready -h "$PWD/empty"', error: 'pg_isready --nosuch' },
}
