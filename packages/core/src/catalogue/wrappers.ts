// Programs whose job is to run another. Sources: each one's manual page.
import type { Program } from '../shell/program.ts'

export const programs: Program[] = [
  {
    names: ['env'],
    syntax: { valueFlags: ['-u', '--unset', '-C', '--chdir'] },
    output: { kind: 'facts' },
    errors: { shown: 'labelled' },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', unless: ['-S', '--split-string'] },
  },
  {
    names: ['timeout'],
    syntax: { valueFlags: ['-s', '--signal', '-k', '--kill-after'] },
    wraps: { start: { operands: 1 }, ownFailure: 'distinct-code', interrupts: true },
  },
  {
    names: ['time'],
    syntax: { valueFlags: ['-f', '--format', '-o', '--output'] },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', times: true },
  },
  {
    names: ['nice'],
    syntax: { valueFlags: ['-n', '--adjustment'] },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code' },
  },
  { names: ['ionice'], syntax: { valueFlags: ['-c', '-n'] }, wraps: { start: { operands: 0 }, ownFailure: 'visible' } },
  { names: ['nohup'], wraps: { start: { operands: 0 }, ownFailure: 'distinct-code' } },
  {
    names: ['stdbuf'],
    syntax: { valueFlags: ['-i', '-o', '-e'] },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code' },
  },
  {
    names: ['sudo'],
    syntax: { valueFlags: ['-u', '-g', '-C', '-D', '-p'] },
    wraps: { start: { operands: 0 }, ownFailure: 'visible', unless: ['-l', '-v', '-e', '-i', '-s'] },
  },
  {
    names: ['xargs'],
    syntax: {
      valueFlags: [
        '-a',
        '-d',
        '-E',
        '-I',
        '-L',
        '-n',
        '-P',
        '-s',
        '--max-args',
        '--max-procs',
        '--delimiter',
        '--arg-file',
      ],
    },
    wraps: { start: { operands: 0 }, ownFailure: 'distinct-code', collapsesTo: 123, feeds: true },
  },
  {
    names: ['flock'],
    syntax: { valueFlags: ['-w', '--wait', '--timeout', '-E', '--conflict-exit-code'] },
    // With these, a lock that is held makes it exit 1 without a word.
    errors: { hiddenBy: ['-n', '--nb', '--nonblock', '--nonblocking', '-w', '--wait', '--timeout'] },
    wraps: { start: { operands: 1 }, ownFailure: 'visible' },
  },
]
