// Programs that display and filter text.
import type { AnswerRule } from '../answers/rule.ts'
import { hasFlag } from '../shell/flags.ts'
import type { Program } from '../shell/program.ts'
import type { Step } from '../shell/step.ts'
import type { Examples } from './common.ts'

const EXIT_STATUS = {
  flags: ['-e', '--exit-status'],
  codes: [1],
  reason: 'the result is false or null',
  printsInput: true,
} satisfies Partial<AnswerRule>
/** `halt_error` can exit with any code, and a filter in a file may hold it. */
const cannotHalt = (step: Step): boolean =>
  !hasFlag(step.invocation, ['-f', '--from-file']) && !step.invocation.scripts.some(script => script.includes('halt'))

export const programs: Program[] = [
  {
    names: ['cat'],
    syntax: { valueFlags: ['-w'] },
    output: { kind: 'stored', verbatim: true },
    errors: { shown: 'labelled' },
  },
  {
    names: ['tac', 'rev', 'strings', 'more', 'base64', 'expand', 'fmt', 'fold', 'comm', 'join', 'iconv'],
    syntax: { valueFlags: ['-w'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['tee'],
    syntax: { valueFlags: ['-w'] },
    output: { kind: 'stored', copiedTo: 'operands' },
    errors: { shown: 'labelled' },
  },
  { names: ['bat'], output: { kind: 'stored' }, errors: { shown: 'unlabelled' } },
  {
    names: ['head', 'tail'],
    syntax: { valueFlags: ['-n', '-c', '--lines', '--bytes'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['cut', 'paste'],
    syntax: { valueFlags: ['-d', '-f', '-c', '-b'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled' },
  },
  {
    names: ['sort'],
    syntax: { valueFlags: ['-k', '-t', '-o', '-S', '-T'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled', silentWith: /^-[a-z]*C|^--check/ },
  },
  {
    names: ['uniq', 'nl', 'column'],
    syntax: { valueFlags: ['-f', '-s', '-w', '-b'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled' },
  },
  { names: ['tr'], output: { kind: 'progress', passesInput: true }, errors: { shown: 'labelled' } },
  {
    names: ['sed'],
    syntax: { valueFlags: ['-e', '-f', '--expression'], scriptFlags: ['-e', '-f', '--expression'] },
    output: { kind: 'stored', noneWith: ['-i'] },
    errors: { shown: 'labelled', silentWith: /[qQ] ?\d/ },
  },
  {
    names: ['awk', 'gawk', 'mawk'],
    syntax: { valueFlags: ['-F', '-v', '-f'], scriptFlags: ['-f'] },
    output: { kind: 'stored' },
    errors: { shown: 'labelled', silentWith: /exit *[^\s;}]|system|^-f/ },
  },
  {
    names: ['jq'],
    syntax: {
      valueFlags: ['-f', '--from-file', '-L', '--indent', '--arg:2', '--argjson:2', '--slurpfile:2', '--rawfile:2'],
      scriptFlags: ['-f', '--from-file'],
    },
    output: { kind: 'stored' },
    errors: { shown: 'labelled', silentWith: /halt|^-[a-z]*e|^--exit-status/ },
  },
  {
    names: ['yq'],
    syntax: {
      valueFlags: ['-f', '--from-file', '-L', '--indent', '--arg:2', '--argjson:2', '--slurpfile:2', '--rawfile:2'],
      scriptFlags: ['-f', '--from-file'],
    },
    output: { kind: 'stored' },
    errors: { shown: 'unlabelled', silentWith: /halt|^-[a-z]*e|^--exit-status/ },
  },
  { names: ['less'], output: { kind: 'stored' } },
  { names: ['wc', 'seq', 'xxd', 'od', 'hexdump'], output: { kind: 'facts' }, errors: { shown: 'labelled' } },
  { names: ['expr'], output: { kind: 'facts' } },
]

export const answers: AnswerRule[] = [
  {
    id: 'sort-check',
    commands: ['sort'],
    flags: ['-c', '-C', '--check'],
    codes: [1],
    reason: 'input is not sorted',
    errors: 'distinct',
    printsNothing: true,
    harmless: /^sort: .*:\d+: disorder: /,
    source: 'the coreutils manual, "sort invocation"',
  },
  {
    id: 'expr',
    commands: ['expr'],
    codes: [1],
    reason: 'the result is null or 0',
    errors: 'distinct',
    source: 'expr(1)',
  },
  { id: 'jq', commands: ['jq'], ...EXIT_STATUS, errors: 'distinct', when: cannotHalt, source: 'jq(1), --exit-status' },
]

export const examples: Examples = {
  answers: {
    'sort-check': { answer: 'sort -c b.txt', error: 'sort -c missing' },
    'expr': { answer: 'expr 1 = 2', error: 'expr 1 / 0' },
    'jq': { answer: 'jq -er .debug config.json', error: 'jq -e \'"" | halt_error(1)\' config.json' },
  },
}
