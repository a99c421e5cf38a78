// curl, ssh and other network clients.
import type { ListedAnswer } from '../../answers/rule.ts'
import type { CodeMeanings, FailureRule } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Program } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import { anyOf, labelled, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

/** How the error statuses that servers use start. */
const ERROR_STATUSES = words('40 41 42 43 45 50 52')
const STATUS = String.raw`${anyOf(ERROR_STATUSES)}\d`
/** What a `-w` format may put before the status, and after it. */
const LABEL = String.raw`(?:[\w ]{0,20}(?:HTTP|http|[Ss]tatus|STATUS|[Cc]ode|CODE)\w{0,8}[ :=]{1,3})?`
const MORE_FIELDS = String.raw`[ ,]{1,2}(?:[A-Za-z_]{1,20}[ :=]|\d)`

function showsStatus({ invocation }: Step): boolean {
  const formats = ['-w', '--write-out'].flatMap(flag => invocation.values[flag] ?? [])
  return (
    hasFlag(invocation, words('-i -I --include --head')) ||
    formats.some(format => /(?:http|response)_code/.test(format))
  )
}

export const programs: Program[] = [
  {
    names: ['curl'],
    syntax: {
      valueFlags: words(
        '-o -H -d -X -u -m -w -A -F -e --output --header --data --request --write-out --max-time --connect-timeout --retry',
      ),
    },
    output: { kind: 'stored' },
    asksServer: true,
    errors: {
      ...labelled('-f -H -k -L -m --fail --fail-with-body --location --max-time --connect-timeout'),
      hiddenBy: ['-s', '--silent'],
      shownBy: ['-S', '--show-error'],
      // A `.curlrc` can hide its complaints, and only `-S` overrules that.
      provenIf: use => hasFlag(use, ['-S', '--show-error']),
      exitsZeroUnless: words('-f --fail --fail-with-body'),
      retriesWith: ['--retry'],
    },
  },
  { names: ['ss'], output: { kind: 'facts' }, errors: unlabelled('-a -l -n -p -t -u') },
  {
    names: ['netstat'],
    output: { kind: 'facts' },
    // `-p` takes a protocol on Windows and macOS.
    errors: {
      ...unlabelled('-a -l -n -o -p -t -u'),
      provenIf: use => use.operands.every(each => /^(?:tcp|udp)$/i.test(each)),
    },
  },
  { names: ['nc', 'ping'], output: { kind: 'facts' } },
  {
    names: ['ssh'],
    syntax: { valueFlags: words('-p -i -o -l -F -J -L -R') },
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
    message: 'The transfer failed, so its data is missing or partial.',
    lines: [{ cues: ['curl: ('], pattern: /(?:^|[\d-] ?)curl: \(\d+\) / }],
  },
  {
    id: 'request-failed',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    programs: ['gh', 'docker', 'wget', 'ssh', 'scp'],
    only: 'programs',
    source:
      "runs of gh, the Docker client, Wget and OpenSSH on loopback; gh's API errors are from its message strings, not run",
    message: 'The request failed, so its data or its effect is missing.',
    lines: [
      { cues: ['HTTP 4', 'HTTP 5'], pattern: /^gh: .{0,300}HTTP [45]\d\d/ },
      { cues: ['HTTP 4', 'HTTP 5'], pattern: /^HTTP [45]\d\d[: ]/ },
      { cues: ['GraphQL: '], pattern: /^GraphQL: / },
      { cues: ['Connection closed by'], pattern: /^Connection closed by / },
      { cues: ['failed: Connection'], pattern: /^(?:Connecting to .{1,200} )?failed: Connection / },
      { cues: ['error connecting to'], pattern: /^error connecting to / },
      { cues: ['To get started with GitHub'], pattern: /^To get started with GitHub CLI/ },
      { cues: ['Cannot connect to'], pattern: /^Cannot connect to the Docker daemon/ },
      { cues: [' ERROR 4', ' ERROR 5', ' 错误 '], pattern: /^[\d-]{10} [\d:]{8} (?:ERROR|错误) [45]\d\d(?:: |：)/ },
    ],
  },
  {
    // Without -f, curl exits 0 whatever the server says.
    id: 'http-error-status',
    action: 'context',
    kind: 'warning',
    programs: ['curl'],
    only: 'programs, also viewers',
    source: 'runs of curl 7.88',
    message: 'The server answered with an error status, so the body is not the data.',
    lines: [
      { cues: ERROR_STATUSES, pattern: new RegExp(String.raw`^HTTP/[\d.]{1,3} ${STATUS}\b`) },
      {
        cues: ERROR_STATUSES,
        pattern: new RegExp(`^${LABEL}${STATUS}(?:$|${MORE_FIELDS})`),
      },
    ],
    when: { command: /curl/, step: showsStatus },
  },
]

/** The host does not answer. */
export const answers: ListedAnswer[] = [{ commands: ['nc', 'ping'], codes: [1] }]

export const meanings: CodeMeanings[] = [
  {
    commands: ['curl'],
    codes: {
      1: 'unsupported protocol',
      2: 'bad usage',
      3: 'malformed URL',
      5: 'could not resolve the proxy',
      6: 'could not resolve the host',
      7: 'could not connect',
      18: 'the transfer was cut short',
      22: 'HTTP status 400 or above',
      23: 'could not write the output',
      26: 'could not read the upload',
      28: 'timed out',
      35: 'TLS handshake failed',
      37: 'could not read the file',
      47: 'too many redirects',
      52: 'empty reply',
      56: 'the connection broke',
      60: 'certificate not trusted',
    },
    source: 'curl(1), EXIT CODES; 5, 6 and 60 were not run',
  },
  {
    commands: ['wget'],
    codes: {
      2: 'bad usage',
      3: 'file error',
      4: 'network failure',
      5: 'certificate not trusted',
      6: 'authentication failed',
      7: 'protocol error',
      8: 'the server replied with an error',
    },
    source: 'wget(1), EXIT STATUS; 5 and 7 were not run',
  },
  {
    commands: ['ssh'],
    codes: { 255: "ssh's own error, such as no connection" },
    source: 'ssh(1), EXIT STATUS',
  },
]

export const examples: Examples = {
  meanings: {
    curl: {
      1: 'curl nosuch://a',
      2: 'curl --nosuch',
      3: 'curl "http://[a"',
      7: 'curl $CLOSED',
      18: 'curl $URL/short',
      22: 'curl -f $URL/404',
      23: 'curl -o missing/a $URL',
      26: 'curl -T missing $URL',
      28: 'curl -m 0.1 $URL/slow',
      35: 'curl ${URL/http/https}',
      37: 'curl file://$PWD/missing',
      47: 'curl -L $URL/loop',
      52: 'curl $URL/empty',
      56: 'curl $URL/reset',
    },
    wget: {
      2: 'wget --nosuch',
      3: 'wget -P a.txt/d $URL',
      4: 'wget -t1 $CLOSED',
      6: 'wget $URL/401',
      8: 'wget $URL/404',
    },
    ssh: { 255: 'ssh -F none -o ProxyCommand=false host' },
  },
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
        // Written from gh's message strings.
        { command: 'gh run list 2>&1 | head -1', stdout: 'error connecting to git.example' },

        // Written from gh's message strings.
        { command: 'gh run list 2>&1 | head', stdout: 'HTTP 401: Bad credentials' },

        // Written from gh's message strings.
        {
          command: 'gh pr view 7 2>&1 | head',
          stdout: 'GraphQL: Could not resolve to a PullRequest with the number of 7. (repository.pullRequest)',
        },
        {
          command: 'env -u GH_TOKEN GH_CONFIG_DIR=none gh pr list 2>&1 | head -1',
          stdout: 'To get started with GitHub CLI, please run:  gh auth login',
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 wget http://127.0.0.1:18080/404 2>&1 | tail -2',
          stdout: ['2026-12-26 09:46:58 错误 404：Not Found。', ''],
        },
        {
          command: 'wget -t1 http://127.0.0.1:18080/ 2>&1 | tail -1',
          stdout: 'Connecting to 127.0.0.1:18080... failed: Connection refused.',
        },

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
    'http-error-status': {
      hits: [
        { command: "curl -sS -o out -w 'HTTP %{http_code}\\n' http://127.0.0.1:18080/404", stdout: 'HTTP 404' },
        { command: "curl -s -o /dev/null -w '%{http_code}' http://127.0.0.1:18080/503", stdout: '503' },
        { command: 'curl -sI http://127.0.0.1:18080/500 | head -1', stdout: 'HTTP/1.0 500 Internal Server Error\r' },
      ],
      misses: [
        {
          why: 'the request succeeded',
          command: "curl -sS -o out -w 'HTTP %{http_code}\\n' http://127.0.0.1:18080/200",
          stdout: 'HTTP 200',
        },
      ],
    },
  },
  programs: {
    curl: { fails: ['@ -S "file://$PWD/missing"'], values: { '-H': 'a:b' } },
    netstat: { notRun: "net-tools 2.10 was run by hand; Windows' facts are from Microsoft's command reference" },
    ss: { fails: ['@ state missing'] },
  },
}
