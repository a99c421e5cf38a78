// The GitHub and GitLab clients.
import type { ListedAnswer } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program, Syntax } from '../../shell/programs/program.ts'
import { startsWith, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const GH_SYNTAX: Syntax = { valueFlags: words('-R --repo --json -q --jq --job -t --title -b --body') }
const GH_STRINGS = 'the message strings in gh; not run, as it needs a network'

export const programs: Program[] = [
  { names: ['gh'], syntax: { valueFlags: ['-R', '--repo'], takesVerb: true }, errors: { provenFlags: [] } },
  {
    names: ['gh pr view', 'gh pr list', 'gh issue view', 'gh issue list', 'gh run list', 'gh release view'],
    syntax: GH_SYNTAX,
    output: { kind: 'stored' },
    errors: unlabelled('-R --repo --json -q --jq'),
  },
  {
    names: ['gh run view'],
    syntax: GH_SYNTAX,
    output: { kind: 'stored' },
    errors: unlabelled('-R --repo --json -q --jq --job --log --log-failed'),
  },
  { names: ['gh pr diff'], syntax: GH_SYNTAX, output: { kind: 'stored' }, errors: unlabelled('-R --repo --name-only') },
  { names: ['gh api'], syntax: GH_SYNTAX, output: { kind: 'stored' }, errors: unlabelled('-q --jq --paginate') },
  { names: ['gh search', 'gh run watch', 'glab ci trace'], output: { kind: 'stored' } },
  {
    names: ['gh pr checks'],
    syntax: GH_SYNTAX,
    output: { kind: 'stored' },
    errors: { provenFlags: words('-R --repo --required --watch') },
  },
  { names: ['gh pr create', 'gh issue create', 'gh pr merge'], syntax: GH_SYNTAX },
]

export const failures: FailureRule[] = [
  {
    id: 'merge-refused',
    action: 'error',
    kind: 'summary',
    stderr: true,
    failsWithZero: true,
    programs: ['gh pr merge'],
    only: 'programs or tasks',
    message: 'The pull request was not merged.',
    source: GH_STRINGS,
    lines: [
      { cues: ['is not mergeable'], pattern: /^(?:[X!] )?Pull request \S{1,200} is not mergeable/ },
      startsWith(['To have the pull request merged after', 'To use administrator privileges to']),
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['gh pr create', 'gh issue create'],
    pattern: /^https?:\/\/\S+\/(?:pull|issues)\/\d+$/,
    unless: words('-w --web --dry-run'),
    source: 'the gh manual; not run, as it needs a network',
  },
]

export const answers: ListedAnswer[] = [
  {
    id: 'gh-pr-checks',
    commands: ['gh pr checks'],
    codes: [8],
    reason: 'checks are still pending',
    errors: 'distinct',
    source: 'the gh manual, gh pr checks, "Additional exit codes"; not run, as it needs a network',
  },
  // A check has failed, or the request has.
  { commands: ['gh pr checks'], codes: [1] },
]

export const examples: Examples = {
  answers: {
    'gh-pr-checks': {
      recorded: {
        command: 'gh pr checks 12',
        stdout: 'build\tpending\t0\thttps://ci.example/1\t\n',
        error: [1, 'no pull requests found for branch "main"\n'],
      },
    },
  },
  programs: {
    // Without a login, gh fails before it reaches for the network.
    'gh,gh pr view,gh pr list,gh issue view,gh issue list,gh run list,gh release view,gh run view,gh pr diff,gh api,gh pr checks':
      {
        fails: ['env -u GH_TOKEN -u GITHUB_TOKEN GH_CONFIG_DIR=missing @ 1'],
        values: { '-R': 'a/b', '--repo': 'a/b' },
      },
  },
  failures: {
    // Written from gh's message strings.
    'merge-refused': {
      hits: [
        {
          command: 'gh pr merge 7 --squash 2>&1 | tail -3',
          stdout: [
            'X Pull request acme/app#7 is not mergeable: the base branch policy prohibits the merge.',
            'To have the pull request merged after all the requirements have been met, add the `--auto` flag.',
            'To use administrator privileges to immediately merge the pull request, add the `--admin` flag.',
          ],
        },
      ],
      misses: [
        {
          why: 'a comment is only displayed',
          command: 'gh pr view 7 --comments | tail -1',
          stdout: 'X Pull request acme/app#7 is not mergeable: the base branch policy prohibits the merge.',
        },
      ],
    },
  },
  successes: [
    // Written from the manual.
    { command: 'gh pr create --fill 2>&1 | tail -1', stdout: 'https://git.example/acme/app/pull/8' },
  ],
}
