// Ruby, its gems and its test runners.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { CRASHED, hasOperand, isGiven, LAUNCHER, NO_TESTS, TESTS_FAILED, unlabelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const NOT_INSTALLED = { codes: [1], reason: 'not installed', when: hasOperand } satisfies Partial<AnswerRule>
const RSPEC_PASSED = /^[1-9]\d* examples?, 0 failures/
const MINITEST_PASSED = /^[1-9]\d* (?:runs|tests), \d+ assertions, 0 failures, 0 errors/

export const programs: Program[] = [
  {
    names: ['ruby'],
    syntax: { valueFlags: words('-e -E -I -r'), codeFlags: ['-e'] },
    variant: {
      flags: ['-n', '-p'],
      syntax: { scriptFlags: ['-e'] },
      output: { kind: 'stored', noneWith: ['-i'] },
      errors: { shown: 'unlabelled' },
    },
  },
  {
    names: ['gem list'],
    output: { kind: 'facts' },
    errors: unlabelled(),
    variant: {
      flags: ['-i', '--installed'],
      output: { kind: 'facts' },
      errors: { provenFlags: ['-i', '--installed'] },
    },
  },
  { names: ['rspec'], output: { kind: 'tests' } },
  { names: ['bundle exec'], ...LAUNCHER },
]

export const failures: FailureRule[] = [
  {
    id: 'rspec-failed',
    ...TESTS_FAILED,
    programs: ['rspec'],
    source: 'runs of RSpec 3.12',
    lines: [
      {
        cues: [' example'],
        pattern: /^\d+ examples?, (?:[1-9]\d* failures?|0 failures, (?:\d+ pending, )?[1-9]\d* errors? occurred)/,
      },
      { cues: [' example'], pattern: /^Failed examples:$/, tellsNoCause: true },
    ],
  },
  {
    id: 'minitest-failed',
    ...TESTS_FAILED,
    programs: ['ruby'],
    source: 'runs of Minitest 5',
    lines: [
      {
        cues: [' assertions, '],
        pattern: /^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures|0 failures, [1-9]\d* errors)/,
      },
    ],
  },
  {
    id: 'ruby-no-tests',
    ...NO_TESTS,
    programs: ['rspec', 'ruby'],
    source: 'runs of RSpec 3.12 and Minitest 5',
    lines: [
      { cues: ['0 examples, '], pattern: /^0 examples, 0 failures$/ },
      { cues: ['0 runs, '], pattern: /^0 runs, 0 assertions,/ },
    ],
  },
  {
    id: 'ruby-uncaught-error',
    ...CRASHED,
    programs: ['ruby'],
    source: 'runs of Ruby 3.1',
    lines: [
      {
        cues: [':in `', ":in '"],
        pattern: /^(?:<internal:)?[^\s:]{1,300}:\d+:in [`'][^']{1,200}': .{0,600}\([A-Z][\w:]{1,80}\)$/,
      },
      { cues: [':in `', ":in '"], pattern: /^\tfrom \S{1,300}:\d+:in [`']<main>'$/, tellsNoCause: true },
      { cues: [': syntax error'], pattern: /^(?:-e|\S{1,200}\.rb):\d+: syntax error/ },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['rspec'],
    pattern: RSPEC_PASSED,
    passed: RSPEC_PASSED,
    // The seed, and SimpleCov's report.
    linesAfter: 5,
    unless: words('-f --format -o --out --init'),
    source: 'runs of RSpec 3.12',
  },
  {
    commands: ['ruby'],
    pattern: MINITEST_PASSED,
    passed: MINITEST_PASSED,
    linesAfter: 2,
    unless: ['-c'],
    when: isGiven(/_test\.rb$/),
    source: 'runs of Minitest 5',
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'gem-installed',
    commands: ['gem list'],
    flags: ['-i', '--installed'],
    ...NOT_INSTALLED,
    prints: /^false$/,
    source: 'gem help list, --installed',
  },
]

export const examples: Examples = {
  failures: {
    'rspec-failed': {
      hits: [
        { command: 'rspec | grep Failed', stdout: 'Failed examples:' },
        { command: 'rspec | grep examples,', stdout: '2 examples, 1 failure' },
      ],
      misses: [{ why: 'the run passed', command: 'rspec -e ok | tail -2', stdout: ['1 example, 0 failures', ''] }],
    },
    'minitest-failed': {
      hits: [{ command: 'ruby a_test.rb | tail -1', stdout: '2 runs, 2 assertions, 1 failures, 0 errors, 0 skips' }],
      misses: [
        {
          why: 'the run passed',
          command: 'ruby a_test.rb -n test_ok | tail -1',
          stdout: '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips',
        },
      ],
    },
    'ruby-no-tests': {
      hits: [
        { command: 'rspec -e nothing | tail -2', stdout: ['0 examples, 0 failures', ''] },
        {
          command: 'ruby a_test.rb -n nothing | tail -1',
          stdout: '0 runs, 0 assertions, 0 failures, 0 errors, 0 skips',
        },
      ],
      misses: [{ why: 'a test ran', command: 'rspec -e ok | tail -2', stdout: ['1 example, 0 failures', ''] }],
    },
    'ruby-uncaught-error': {
      hits: [
        { command: "ruby -e 'def a() = raise; a' 2>&1 | tail -1", stdout: "\tfrom -e:1:in `<main>'" },

        {
          command: "ruby -e 'nil.name' 2>&1 | head -1",
          stdout: "-e:1:in `<main>': undefined method `name' for nil:NilClass (NoMethodError)",
        },
        { command: "ruby -e 'def (' 2>&1 | head -1", stdout: '-e:1: syntax error, unexpected end-of-input' },
        {
          command: 'ruby -e \'require "nope"\' 2>&1 | head -1',
          stdout:
            "<internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require': cannot load such file -- nope (LoadError)",
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          command: "ruby -w -e 'A = 1; A = 2' 2>&1 | head",
          stdout: ['-e:1: warning: already initialized constant A', '-e:1: warning: previous definition of A was here'],
        },
      ],
    },
  },
  answers: {
    'gem-installed': { answer: 'gem list -i nosuchgem', error: 'gem list -i --nosuch x' },
  },
  programs: {
    'gem list': { fails: ['@ --missing'] },
  },
  successes: [
    { command: 'rspec -e ok 2>&1 | tail -2', stdout: ['1 example, 0 failures', ''] },
    { command: 'ruby a_test.rb -n test_ok | tail -1', stdout: '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips' },
  ],
}
