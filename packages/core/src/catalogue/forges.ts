// The GitHub and GitLab clients.
import type { AnswerRule } from '../answers/rule.ts'
import type { Program } from '../shell/program.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  { names: ['gh'], syntax: { valueFlags: ['-R', '--repo'] } },
  {
    names: [
      'gh run view',
      'gh pr view',
      'gh pr diff',
      'gh issue view',
      'gh release view',
      'gh api',
      'gh search',
      'gh pr list',
      'gh issue list',
      'gh run list',
      'glab ci trace',
    ],
    output: { kind: 'stored' },
    errors: { shown: 'unlabelled' },
  },
  { names: ['gh pr checks', 'gh run watch'], output: { kind: 'stored' } },
]

export const answers: AnswerRule[] = [
  {
    id: 'gh-pr-checks',
    commands: ['gh pr checks'],
    codes: [8],
    reason: 'checks are still pending',
    errors: 'distinct',
    source: 'the gh manual, gh pr checks, "Additional exit codes"; not run, as it needs a network',
  },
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
}
