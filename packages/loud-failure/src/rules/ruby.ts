import type { Rule, RuleExamples } from 'dsh-exit-core'
import { CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'

export const rules: Rule[] = [
  {
    id: 'rspec-failed',
    ...TESTS_FAILED,
    programs: ['rspec'],
    source: 'runs of RSpec 3.12',
    cues: [' example', 'Failed examples:'],
    pattern:
      /^\d+ examples?, (?:[1-9]\d* failures?|0 failures, (?:\d+ pending, )?[1-9]\d* errors? occurred)|^Failed examples:$/,
  },
  {
    id: 'minitest-failed',
    ...TESTS_FAILED,
    programs: ['ruby'],
    source: 'runs of Minitest 5',
    cues: [' assertions, '],
    pattern: /^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures|0 failures, [1-9]\d* errors)/,
  },
  {
    id: 'ruby-no-tests',
    ...NO_TESTS,
    programs: ['rspec', 'ruby'],
    source: 'runs of RSpec 3.12 and Minitest 5',
    cues: ['0 examples, ', '0 runs, '],
    pattern: /^0 examples, 0 failures$|^0 runs, 0 assertions,/,
  },
  {
    id: 'ruby-uncaught-error',
    ...CRASHED,
    programs: ['ruby'],
    source: 'runs of Ruby 3.1',
    cues: [':in `', ":in '", ': syntax error'],
    pattern:
      /^(?:<internal:)?[^\s:]{1,300}:\d+:in [`'][^']{1,200}': .{0,600}\([A-Z][\w:]{1,80}\)$|^\tfrom \S{1,300}:\d+:in [`']<main>'$|^(?:-e|\S{1,200}\.rb):\d+: syntax error/,
  },
]

export const examples: RuleExamples = {
  'rspec-failed': {
    hits: [{ command: 'rspec | grep examples,', stdout: '2 examples, 1 failure\n' }],
    misses: [{ why: 'the run passed', command: 'rspec -e ok | tail -2', stdout: '1 example, 0 failures\n\n' }],
  },
  'minitest-failed': {
    hits: [{ command: 'ruby a_test.rb | tail -1', stdout: '2 runs, 2 assertions, 1 failures, 0 errors, 0 skips\n' }],
    misses: [
      {
        why: 'the run passed',
        command: 'ruby a_test.rb -n test_ok | tail -1',
        stdout: '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips\n',
      },
    ],
  },
  'ruby-no-tests': {
    hits: [
      { command: 'rspec -e nothing | tail -2', stdout: '0 examples, 0 failures\n\n' },
      {
        command: 'ruby a_test.rb -n nothing | tail -1',
        stdout: '0 runs, 0 assertions, 0 failures, 0 errors, 0 skips\n',
      },
    ],
    misses: [{ why: 'a test ran', command: 'rspec -e ok | tail -2', stdout: '1 example, 0 failures\n\n' }],
  },
  'ruby-uncaught-error': {
    hits: [
      {
        command: "ruby -e 'nil.name' 2>&1 | head -1",
        stdout: "-e:1:in `<main>': undefined method `name' for nil:NilClass (NoMethodError)\n",
      },
      { command: "ruby -e 'def (' 2>&1 | head -1", stdout: '-e:1: syntax error, unexpected end-of-input\n' },
      {
        command: 'ruby -e \'require "nope"\' 2>&1 | head -1',
        stdout:
          "<internal:/usr/lib/ruby/vendor_ruby/rubygems/core_ext/kernel_require.rb>:85:in `require': cannot load such file -- nope (LoadError)\n",
      },
    ],
    misses: [
      {
        why: 'it is a warning',
        command: "ruby -w -e 'A = 1; A = 2' 2>&1 | head",
        stdout: '-e:1: warning: already initialized constant A\n-e:1: warning: previous definition of A was here\n',
      },
    ],
  },
}
