// Programs whose job is to run another. Sources: each one's manual page.
import type { Program, Wraps } from '../../shell/programs/program.ts'
import { labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'
import type { CodeMeanings } from '../../failures/rule.ts'

/** Its own errors exit 125, 126 or 127. */
const TRANSPARENT: Wraps = { start: { operands: 0 }, ownFailure: 'distinct-code' }
const XARGS: Wraps = { ...TRANSPARENT, collapsesTo: 123, feeds: true }

export const programs: Program[] = [
  {
    names: ['env'],
    syntax: { valueFlags: words('-u --unset -C --chdir') },
    output: { kind: 'facts' },
    errors: labelled('-u -C'),
    wraps: { ...TRANSPARENT, unless: ['-S', '--split-string'] },
  },
  {
    names: ['timeout', 'gtimeout'],
    syntax: { valueFlags: words('-s --signal -k --kill-after') },
    errors: { provenFlags: words('-s --signal -k --kill-after') },
    wraps: { ...TRANSPARENT, start: { operands: 1 }, interrupts: true },
  },
  {
    names: ['time'],
    syntax: { valueFlags: words('-f --format -o --output') },
    errors: { provenFlags: ['-p'] },
    wraps: { ...TRANSPARENT, times: true },
  },
  {
    names: ['nice'],
    syntax: { valueFlags: ['-n', '--adjustment'] },
    errors: { provenFlags: ['-n'] },
    wraps: TRANSPARENT,
  },
  {
    names: ['ionice'],
    syntax: { valueFlags: ['-c', '-n'] },
    errors: { provenFlags: ['-c', '-n'] },
    wraps: { ...TRANSPARENT, ownFailure: 'visible' },
  },
  { names: ['nohup'], wraps: TRANSPARENT },
  {
    names: ['stdbuf'],
    syntax: { valueFlags: words('-i -o -e') },
    errors: { provenFlags: ['-o', '-e'] },
    wraps: TRANSPARENT,
  },
  {
    names: ['sudo'],
    syntax: { valueFlags: words('-u -g -C -D -p') },
    errors: { provenFlags: words('-n -u -E') },
    wraps: { ...TRANSPARENT, ownFailure: 'visible', unless: words('-l -v -e -i -s') },
  },
  {
    names: ['xargs'],
    syntax: { valueFlags: words('-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file') },
    errors: { provenFlags: words('-# -d -I -L -n -P -r') },
    wraps: XARGS,
    // From Apple's source.
    on: { darwin: { wraps: { ...XARGS, ownFailure: 'visible', collapsesTo: 1 } } },
  },
  {
    names: ['flock'],
    syntax: { valueFlags: words('-w --wait --timeout -E --conflict-exit-code') },
    // With -n or -w, a lock that is held makes it exit 1 without a word.
    errors: { provenFlags: ['-s', '-x'] },
    wraps: { start: { operands: 1 }, ownFailure: 'visible' },
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['timeout', 'gtimeout'],
    codes: { 124: 'timed out', 125: "timeout's own error" },
    source: 'timeout(1)',
  },
  {
    commands: ['xargs'],
    codes: { 123: 'a run of its command failed' },
    source: 'xargs(1), EXIT STATUS',
  },
]

export const examples: Examples = {
  meanings: {
    timeout: { 124: 'timeout 0.01 sleep 9', 125: 'timeout soon true' },
    xargs: { 123: 'xargs false <a.txt' },
  },
  programs: {
    'env': { values: { '-C': '.' } },
    'timeout,gtimeout': { fails: ['@ 5 missing'] },
    'time': { fails: ['command @ missing'] },
    'sudo': { fails: ['@ -u missing true', '@ missing'], values: { '-u': 'missing' } },
    'stdbuf': { values: { '-o': 'L', '-e': 'L' } },
    'xargs': { fails: ['echo a | @ missing'], values: { '-#': '0' } },
    'flock': { fails: ['@ missing/lock true'] },
  },
}
