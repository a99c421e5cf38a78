// Perl, and the test runners that speak TAP.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program, Use } from '../../shell/programs/program.ts'
import { inlineCode } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import { anyOf, CRASHED, scriptsAvoid, TESTS_FAILED, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

/** One substitution that evaluates nothing, or a `print` of the lines that match. Any other code may exit as it likes. */
const PLAIN_SCRIPT =
  /^(?:s([/|#])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1[gims]*|print (?:if|unless) \/(?:[^\\/]|\\.)*\/i?);?$/
const isPlainPerl = (use: Use): boolean =>
  scriptsAvoid(/[$@(]\??\{|^[^]{1000}/)(use) && use.scripts.every(script => PLAIN_SCRIPT.test(script))

const PLACE = String.raw` at \S{1,200} line \d+(?:\.$|, )`
/** How the interpreter's own fatal errors start. */
const FATAL_ERRORS = [
  'Died',
  'syntax error',
  'Global symbol',
  'Undefined subroutine',
  'Illegal division',
  "Can't locate ",
  "Can't call method",
  "Can't use ",
  'Not a ',
  'Not an ARRAY',
  'Unmatched ',
  'Search pattern not terminated',
  'Substitution ',
  'Unknown regexp modifier',
]
/** Regex sources for how its commonest warnings start. */
const WARNINGS = [
  'Use of |Useless use|Wide character|Argument "|Name "|Subroutine \\w+ redefined|Unescaped left brace',
  'Odd number|Deep recursion|Scalar value|Missing argument|Redundant argument|Possible ',
  '"(?:my|our|state)" variable|\\w{1,12}\\(\\) on (?:closed|unopened)|.{1,60} is (?:experimental|deprecated)',
]

/** `perl -e 'warn "slow"'` has only warned. */
function mayDie(step: Step): boolean {
  const code = inlineCode(step)
  return code === undefined || !/\b(?:warn|carp)\b/.test(code) || /\b(?:die|croak|confess)\b/.test(code)
}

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
  { names: ['prove', 'bats', 'tape', 'tap'], output: { kind: 'tests' } },
]

export const failures: FailureRule[] = [
  {
    id: 'tap-failed',
    ...TESTS_FAILED,
    programs: ['prove', 'bats', 'tape', 'tap'],
    source: 'runs of prove 3.44, Test::More, Bats, tape 5 and tap 21',
    lines: [
      { cues: ['not ok '], pattern: /^not ok (?:\d+\b|- )(?!.{0,900}# (?:TODO|SKIP|todo|skip))/ },
      { cues: ['Bail out!'], pattern: /^Bail out!/ },
      {
        cues: ['# fail  ', '# { total: ', '# Looks like you failed'],
        pattern: /^# (?:fail {2}[1-9]\d*$|\{ total: \d+, pass: \d+, fail: [1-9]|Looks like you failed \d)/,
      },
      { cues: ['Result: FAIL'], pattern: /^Result: FAIL$/, tellsNoCause: true },
    ],
  },
  {
    id: 'perl-died',
    ...CRASHED,
    programs: ['perl'],
    only: 'programs or tasks',
    general: true,
    source: 'runs of Perl 5.36',
    lines: [
      { cues: [' line '], pattern: new RegExp(`^${anyOf(FATAL_ERRORS)}.{0,800}${PLACE}`) },
      { cues: ['BEGIN failed'], pattern: /^BEGIN failed--/, tellsNoCause: true },
      { cues: ['compilation errors'], pattern: /aborted due to compilation errors\.$/, tellsNoCause: true },
    ],
  },
  {
    // `die "no config"` and `warn "no config"` print the same, so only the status can tell.
    id: 'perl-message',
    action: 'context',
    kind: 'complaint',
    stderr: true,
    programs: ['perl'],
    only: 'programs or tasks',
    general: true,
    source: 'runs of Perl 5.36',
    message: 'Perl printed an error or a warning.',
    lines: [{ cues: [' line '], pattern: new RegExp(`^(?!${WARNINGS.join('|')})\\S.{0,800}${PLACE}`) }],
    when: { statusLost: true, step: mayDie },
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
  { commands: ['tape'], pattern: /^# ok$/, passed: /^# ok$/, linesAfter: 1, source: 'runs of tape 5' },
]

export const examples: Examples = {
  failures: {
    'tap-failed': {
      hits: [
        { command: 'tape bad.js | tail -4', stdout: ['# tests 1', '# pass  0', '# fail  1', ''] },
        { command: 'node bad.js | tail -2', stdout: ['# { total: 1, pass: 0, fail: 1 }', '# time=235.112ms'] },
        {
          command: 'perl -MTest::More=tests,1 -e "ok 0" 2>&1 | tail -1',
          stdout: '# Looks like you failed 1 test of 1.',
        },
        { command: 'perl db.t | tail', stdout: 'Bail out!  no db' },

        { command: 'prove t 2>&1 | tail -1', stdout: 'Result: FAIL' },
        { command: 'echo \'@test "a" { false; }\' > a.bats; bats a.bats | head -2', stdout: ['1..1', 'not ok 1 a'] },
      ],
      misses: [{ why: 'the run passed', command: 'prove ok | tail -1', stdout: 'Result: PASS' }],
    },
    'perl-died': {
      hits: [
        { command: "perl -e 'foo()' | head", stderr: 'Undefined subroutine &main::foo called at -e line 1.' },

        {
          command: 'echo "use strict; \\$x" > a.pl; perl a.pl 2>&1 | tail -1',
          stdout: 'Execution of a.pl aborted due to compilation errors.',
        },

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
    'perl-message': {
      hits: [{ command: 'perl -e \'die "no config"\' | head', stderr: 'no config at -e line 1.' }],
      misses: [
        { why: 'the code only warns', command: 'perl -e \'warn "slow"\' | head', stderr: 'slow at -e line 1.' },
        {
          why: "it is one of Perl's own warnings",
          command: "perl -we 'my %h = (1)' | head",
          stderr: 'Odd number of elements in hash assignment at -e line 1.',
        },
        { why: 'Perl exited 0 itself', command: 'perl report.pl', stderr: 'slow at report.pl line 1.' },
      ],
    },
  },
  programs: {
    perl: { fails: ['@ -pe "s/(/x/" a.txt'], values: { '-#': '0', '-e': '1' } },
  },
  successes: [
    { command: 'tape ok.js | tail -4', stdout: ['# pass  1', '', '# ok', ''] },
    {
      command: 'prove t 2>&1 | tail -2',
      stdout: ['Files=1, Tests=1,  0 wallclock secs ( 0.01 usr +  0.01 sys =  0.02 CPU)', 'Result: PASS'],
    },
  ],
}
