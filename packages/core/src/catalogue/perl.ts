// Perl, and the test runners that speak TAP.
import type { FailureRule, SuccessLine } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import { CRASHED, TESTS_FAILED } from './common.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  {
    names: ['perl'],
    syntax: { valueFlags: ['-e', '-E', '-I', '-M'] },
    variant: {
      flags: ['-n', '-p'],
      syntax: { scriptFlags: ['-e', '-E'] },
      output: { kind: 'stored', noneWith: ['-i'] },
      errors: { shown: 'unlabelled', silentWith: /exit|system|exec|`/ },
    },
  },
  { names: ['prove', 'bats'], output: { kind: 'tests' } },
]

export const failures: FailureRule[] = [
  {
    id: 'tap-failed',
    ...TESTS_FAILED,
    programs: ['prove', 'bats'],
    source: 'runs of prove 3.44 and Bats',
    lines: [
      { cues: ['Result: FAIL'], pattern: /^Result: FAIL$/i },
      { cues: ['not ok '], pattern: /^not ok \d+\b(?!.{0,900}# (?:TODO|SKIP))/i },
    ],
  },
  {
    // `die` and `warn` print alike, so the commonest warnings are told by their wording.
    id: 'perl-died',
    ...CRASHED,
    programs: ['perl'],
    only: 'programs or tasks',
    general: true,
    source: 'runs of Perl 5.36',
    lines: [
      {
        cues: [' line '],
        pattern:
          /^(?!Use of uninitialized|Wide character|Argument "|Name "|Subroutine \w+ redefined|Useless use|Unescaped left brace)\S.{0,800} at \S{1,200} line \d+(?:\.$|, )/,
      },
      { cues: ['BEGIN failed'], pattern: /^BEGIN failed--/ },
      { cues: ['compilation errors'], pattern: /aborted due to compilation errors\.$/ },
    ],
  },
]

export const successes: SuccessLine[] = [{ commands: ['prove'], pattern: /^Result: PASS/ }]

export const examples: Examples = {
  failures: {
    'tap-failed': {
      hits: [
        { command: 'prove t 2>&1 | tail -1', stdout: 'Result: FAIL' },
        { command: 'echo \'@test "a" { false; }\' > a.bats; bats a.bats | head -2', stdout: ['1..1', 'not ok 1 a'] },
      ],
      misses: [{ why: 'the run passed', command: 'prove ok | tail -1', stdout: 'Result: PASS' }],
    },
    'perl-died': {
      hits: [
        { command: 'perl -e \'die "no config"\' | head', stderr: 'no config at -e line 1.' },
        { command: 'perl -MNo::Such -e1 2>&1 | tail -1', stdout: 'BEGIN failed--compilation aborted.' },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: "perl -we 'my $x; print $x + 1' | head",
          stdout: '1',
          stderr: 'Use of uninitialized value $x in addition (+) at -e line 1.',
        },
      ],
    },
  },
}
