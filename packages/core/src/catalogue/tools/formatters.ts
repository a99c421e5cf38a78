// Formatters that are asked what they would change. With `--check` a formatter is a checker, and its 1 is a failure.
// black, isort and goimports exit 0 after printing a diff, so they need no answer.
import type { AnswerRule } from '../../answers/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { unlabelled } from '../common.ts'
import type { Examples } from '../examples.ts'

const WOULD_CHANGE = {
  codes: [1],
  reason: 'formatting would change; nothing was written',
  prints: /^(?:diff |[-+ @\\])/,
} satisfies Partial<AnswerRule>

export const programs: Program[] = [
  { names: ['gofmt'], errors: unlabelled('-d -e -l -s') },
  { names: ['shfmt'], syntax: { valueFlags: ['-i', '--indent'] }, errors: unlabelled('-d --diff -i --indent -s') },
  { names: ['yapf'], errors: unlabelled('-d --diff -r --recursive') },
]

export const answers: AnswerRule[] = [
  {
    id: 'gofmt-diff',
    commands: ['gofmt'],
    flags: ['-d'],
    unless: ['-w'],
    ...WOULD_CHANGE,
    // `-l` puts each file's name before its diff.
    prints: /^(?:diff |[-+ @\\]|\S+\.go$)/,
    source: 'runs of Go 1.26; a diff beside an error in another file can also exit 1',
  },
  {
    id: 'shfmt-diff',
    commands: ['shfmt'],
    flags: ['-d', '--diff'],
    unless: ['-w', '--write'],
    ...WOULD_CHANGE,
    source: 'runs of shfmt 3.13; errors also exit 1',
  },
  {
    id: 'yapf-diff',
    commands: ['yapf'],
    flags: ['-d', '--diff'],
    ...WOULD_CHANGE,
    source: 'runs of yapf 0.43; errors also exit 1',
  },
  {
    id: 'ruff-format-diff',
    commands: ['ruff format'],
    flags: ['--diff'],
    unless: ['--check'],
    ...WOULD_CHANGE,
    errors: 'distinct',
    harmless: /^\d+ files? would be reformatted(?:, \d+ files? (?:already formatted|left unchanged))?$/,
    source: 'runs of ruff 0.16',
  },
]

export const examples: Examples = {
  answers: {
    'gofmt-diff': { answer: 'echo "package  a" > a.go && gofmt -d a.go', error: 'gofmt -d a.txt' },
    'shfmt-diff': { answer: 'echo "echo  a" > a.sh && shfmt -d a.sh', error: 'shfmt -d missing.sh' },
    'yapf-diff': { answer: 'echo x=1 > a.py && yapf --diff a.py', error: 'yapf --diff missing.py' },
    'ruff-format-diff': {
      answer: 'echo x=1 > a.py && ruff format --diff a.py',
      error: 'ruff format --diff missing.py',
    },
  },
}
