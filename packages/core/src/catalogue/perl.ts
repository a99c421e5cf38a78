// Perl, and the test runners that speak TAP.
import type { FailureRule, SuccessLine } from '../failures/rule.ts'
import type { Program, Use } from '../shell/program.ts'
import { CRASHED, scriptsAvoid, TESTS_FAILED, unlabelled, words } from './common.ts'
import type { Examples } from './examples.ts'

/** One substitution that evaluates nothing, or a `print` of the lines that match. Any other code may exit as it likes. */
const PLAIN_SCRIPT =
  /^(?:s([/|#])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1[gims]*|print (?:if|unless) \/(?:[^\\/]|\\.)*\/i?);?$/
const isPlainPerl = (use: Use): boolean =>
  scriptsAvoid(/[$@(]\??\{|^[^]{1000}/)(use) && use.scripts.every(script => PLAIN_SCRIPT.test(script))

export const programs: Program[] = [
  {
    names: ['perl'],
    syntax: { valueFlags: words('-e -E -I -M'), codeFlags: ['-e', '-E'] },
    variant: {
      flags: ['-n', '-p'],
      syntax: { scriptFlags: ['-e', '-E'] },
      output: { kind: 'stored', noneWith: ['-i'] },
      errors: { ...unlabelled('-# -e -i -l -n -p'), provenIf: isPlainPerl },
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
      { cues: ['Result: FAIL'], pattern: /^Result: FAIL$/ },
      { cues: ['not ok '], pattern: /^not ok \d+\b(?!.{0,900}# (?:TODO|SKIP|todo|skip))/ },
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

export const successes: SuccessLine[] = [
  {
    commands: ['prove'],
    pattern: /^Result: PASS/,
    passed: /^Result: PASS/,
    unless: ['-D', '--dry'],
    source: 'runs of prove 3.44',
  },
]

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
        {
          command: 'echo "use strict; \\$x" > a.pl; perl a.pl 2>&1 | tail -1',
          stdout: 'Execution of a.pl aborted due to compilation errors.',
        },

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
  programs: {
    perl: { fails: ['@ -pe "s/(/x/" a.txt'], values: { '-#': '0', '-e': '1' } },
  },
  successes: [
    {
      command: 'prove t 2>&1 | tail -2',
      stdout: ['Files=1, Tests=1,  0 wallclock secs ( 0.01 usr +  0.01 sys =  0.02 CPU)', 'Result: PASS'],
    },
  ],
}
