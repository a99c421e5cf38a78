// Formatters that show what they would change, and exit 0 all the same.
import type { FailureRule } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import { guardsOf } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { words } from '../common.ts'
import type { Examples } from '../examples.ts'

const FORMATTERS = words('gofmt gofumpt goimports golines black isort autopep8 clang-format')
const SHOWS = words('-l -d -n --list-files --diff --dry-run')
const REWRITES = words('-w -i --write-output --in-place')
/** With these it exits 1 for a difference, so `&&` works as it was meant to. */
const CHECKS = words('--check --check-only --Werror -Werror --exit-code')

const isFormatter = ({ invocation }: Step): boolean => FORMATTERS.includes(invocation.name)

/** `gofmt -l . && git diff --name-only` */
function mayListFiles(step: Step): boolean {
  const kind = step.invocation.program.output?.kind
  return step.streams.stdout.to === 'stdout' && !isFormatter(step) && (kind === 'stored' || kind === 'facts')
}

/** `gofmt -l . && echo formatted` takes the formatter's 0 for "nothing to change". */
function isTakenForCheck(step: Step, { steps }: Flow): boolean {
  const { invocation } = step
  if (!hasFlag(invocation, SHOWS) || hasFlag(invocation, CHECKS) || steps.some(mayListFiles)) return false
  // `gofmt -l . && gofmt -w .`
  const fromHere = steps.slice(steps.indexOf(step))
  if (fromHere.some(each => isFormatter(each) && hasFlag(each.invocation, REWRITES))) return false
  return fromHere.some(later => guardsOf(later).includes(step))
}

export const failures: FailureRule[] = [
  {
    id: 'unformatted-files',
    action: 'context',
    kind: 'warning',
    programs: FORMATTERS,
    only: 'programs, also viewers',
    source: 'runs of gofmt 1.26, Black 26, isort 9 and clang-format 23; the other formatters were not run',
    message: 'Some files are not formatted. The formatter exits 0 for that, so `&&` went on.',
    lines: [
      { cues: ['.go\n'], pattern: /^\S{1,300}\.go$/ },
      { cues: ['+++ '], pattern: /^\+\+\+ \S/ },
      { cues: ['should be clang-formatted'], pattern: /: warning: code should be clang-formatted/ },
    ],
    when: { command: new RegExp(`\\b(?:${FORMATTERS.join('|')}) `), step: isTakenForCheck },
  },
]

export const examples: Examples = {
  failures: {
    'unformatted-files': {
      hits: [
        { command: 'gofmt -l . && echo formatted', stdout: ['ugly.go', 'formatted'] },
        {
          command: 'isort --diff a.py && echo sorted',
          stdout: [
            '--- /project/a.py:before\t2026-12-29 22:16:06.622146',
            '+++ /project/a.py:after\t2026-12-29 22:16:11.054619',
            '@@ -1 +1,2 @@',
            '-import sys, os',
            '+import os',
            '+import sys',
            'sorted',
          ],
        },
        {
          command: 'clang-format --dry-run a.c && echo formatted',
          stdout: 'formatted',
          stderr: ['a.c:1:4: warning: code should be clang-formatted [-Wclang-format-violations]', 'int  x;', '   ^'],
        },
      ],
      misses: [
        { why: 'the list is what was asked for', command: 'gofmt -l .', stdout: 'ugly.go' },
        {
          why: 'the files were rewritten',
          command: 'gofmt -l -w . && echo formatted',
          stdout: ['ugly.go', 'formatted'],
        },
        { why: 'a later step rewrites them', command: 'gofmt -l . && gofmt -w .', stdout: 'ugly.go' },
        { why: 'another step lists files', command: 'gofmt -l ok.go && ls', stdout: ['ok.go', 'ugly.go'] },
      ],
    },
  },
}
