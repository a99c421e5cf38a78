import type { Rule, RuleExamples } from 'dsh-exit-core'
import { CRASHED, TESTS_FAILED } from './common.ts'

export const rules: Rule[] = [
  {
    id: 'tap-failed',
    ...TESTS_FAILED,
    programs: ['prove', 'bats'],
    source: 'runs of prove 3.44 and Bats',
    cues: ['Result: FAIL', 'not ok '],
    pattern: /^Result: FAIL$|^not ok \d+\b(?!.{0,900}# (?:TODO|SKIP))/i,
  },
  {
    // `die` and `warn` print alike, so the commonest warnings are told by their wording.
    id: 'perl-died',
    ...CRASHED,
    programs: ['perl'],
    only: 'programs or tasks',
    general: true,
    source: 'runs of Perl 5.36',
    cues: [' line ', 'BEGIN failed', 'compilation errors'],
    pattern:
      /^(?!Use of uninitialized|Wide character|Argument "|Name "|Subroutine \w+ redefined|Useless use|Unescaped left brace)\S.{0,800} at \S{1,200} line \d+(?:\.$|, )|^BEGIN failed--|aborted due to compilation errors\.$/,
  },
]

export const examples: RuleExamples = {
  'tap-failed': {
    hits: [
      { command: 'prove t 2>&1 | tail -1', stdout: 'Result: FAIL\n' },
      { command: 'echo \'@test "a" { false; }\' > a.bats; bats a.bats | head -2', stdout: '1..1\nnot ok 1 a\n' },
    ],
    misses: [{ why: 'the run passed', command: 'prove ok | tail -1', stdout: 'Result: PASS\n' }],
  },
  'perl-died': {
    hits: [
      { command: 'perl -e \'die "no config"\' | head', stderr: 'no config at -e line 1.\n' },
      { command: 'perl -MNo::Such -e1 2>&1 | tail -1', stdout: 'BEGIN failed--compilation aborted.\n' },
    ],
    misses: [
      {
        why: 'it is a warning',
        command: "perl -we 'my $x; print $x + 1' | head",
        stdout: '1',
        stderr: 'Use of uninitialized value $x in addition (+) at -e line 1.\n',
      },
    ],
  },
}
