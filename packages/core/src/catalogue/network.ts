// curl, ssh and other network clients.
import type { FailureRule } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  {
    names: ['curl'],
    syntax: { valueFlags: ['-o', '-H', '-d', '-X', '-u', '-m', '-w', '-A', '-F', '-e'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled', hiddenBy: ['-s', '--silent'], shownBy: ['-S', '--show-error'] },
  },
  { names: ['ss', 'netstat'], output: { kind: 'facts' }, errors: { shown: 'labelled' } },
  { names: ['nc', 'ping'], output: { kind: 'facts' } },
  {
    names: ['ssh'],
    syntax: { valueFlags: ['-p', '-i', '-o', '-l', '-F', '-J', '-L', '-R'] },
    wraps: { start: { operands: 1 }, ownFailure: 'distinct-code', script: 'words', foreign: true },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'curl-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['curl'],
    source: 'runs of curl 7.88',
    message: 'The transfer failed, so its data is missing or partial. Fix the cause and fetch it again.',
    lines: [{ cues: ['curl: ('], pattern: /(?:^|[\d-] ?)curl: \(\d+\) / }],
  },
  {
    id: 'request-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['gh', 'docker', 'wget', 'ssh', 'scp'],
    only: 'programs',
    source: 'runs of gh, the Docker client, Wget and OpenSSH, without a network',
    message: 'The request failed, so its data or its effect is missing. Fix the cause and try again.',
    lines: [
      { cues: ['HTTP 4', 'HTTP 5'], pattern: /^gh: .{0,300}HTTP [45]\d\d/ },
      { cues: ['HTTP 4', 'HTTP 5'], pattern: /^HTTP [45]\d\d[: ]/ },
      { cues: ['GraphQL: '], pattern: /^GraphQL: / },
      { cues: ['Connection closed by'], pattern: /^Connection closed by / },
      { cues: ['failed: Connection'], pattern: /^(?:Connecting to .{1,200} )?failed: Connection / },
      { cues: ['error connecting to'], pattern: /^error connecting to / },
      { cues: ['gh auth login'], pattern: /^To get started with GitHub CLI/ },
      { cues: ['Cannot connect to'], pattern: /^Cannot connect to the Docker daemon/ },
      { cues: [' ERROR 4', ' ERROR 5'], pattern: /^[\d-]{10} [\d:]{8} ERROR [45]\d\d: / },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'curl-failed': {
      hits: [{ command: 'curl -sS file:///nosuch | head', stderr: "curl: (37) Couldn't open file /nosuch" }],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'curl -sS file:///nosuch || echo down',
          stdout: 'down',
          stderr: "curl: (37) Couldn't open file /nosuch",
        },
      ],
    },
    'request-failed': {
      hits: [
        { command: 'gh api http://127.0.0.1:18080/nosuch 2>&1 >/dev/null | head -1', stdout: 'gh: HTTP 404' },
        {
          command: 'docker -H unix://$PWD/none.sock ps | head',
          stderr: 'Cannot connect to the Docker daemon at unix:///project/none.sock. Is the docker daemon running?',
        },
        {
          command: 'wget http://127.0.0.1:18080/nosuch 2>&1 | tail -2',
          stdout: ['2026-12-25 21:54:50 ERROR 404: File not found.', ''],
        },
        {
          command: 'ssh -o ProxyCommand=false host true 2>&1 | tail -1',
          stdout: 'Connection closed by UNKNOWN port 65535\r',
        },
      ],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'docker -H unix://$PWD/none.sock ps || echo down',
          stdout: 'down',
          stderr: 'Cannot connect to the Docker daemon at unix:///project/none.sock. Is the docker daemon running?',
        },
      ],
    },
  },
}
