import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CHECK_FAILED, CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'

export const rules: Rule[] = [
  {
    id: 'cargo-test-failed',
    ...TESTS_FAILED,
    programs: ['cargo'],
    source: 'runs of Cargo 1.95 and cargo-nextest',
    cues: ['FAILED', 'error: test ', 'error: doctest', ' FAIL [', 'Summary ['],
    pattern:
      /^test result: FAILED\.|^test \S.{0,300} \.\.\. FAILED$|^error: (?:(?:doc)?test failed|test run failed)|^ +FAIL \[ *[\d.]+s\]|^ +Summary \[[^\]]*\] [\d/]+ tests? run: .{0,80}\b[1-9]\d{0,6} failed/,
  },
  {
    id: 'cargo-no-tests',
    ...NO_TESTS,
    programs: ['cargo'],
    source: 'runs of Cargo 1.95 and cargo-nextest',
    // A lone empty summary with nothing filtered out is usually only the doc-tests, so it takes a unit-test run to count.
    cues: ['test result: ok. 0 passed', 'error: no tests to run', ' 0 tests run', 'Running unittests'],
    pattern:
      /^test result: ok\. 0 passed; 0 failed; \d+ ignored; 0 measured; [1-9]\d* filtered out|^error: no tests to run|^ +Summary \[[^\]]*\] 0 tests run|^ +Running unittests /,
    unless: /^running [1-9]|^test result: \w{2,6}\. [1-9]|^test \S{1,300} \.\.\. /m,
    needs: /^running 0 tests|\b0 passed|no tests to run/m,
  },
  {
    id: 'rust-errors',
    ...BUILD_FAILED,
    stderr: true,
    programs: ['cargo', 'rustc'],
    source: 'runs of rustc and Clippy 1.95',
    cues: ['error[E', 'error: could not compile', 'error: aborting', 'error: failed to run custom'],
    pattern:
      /^(?:(?:[A-Za-z]:)?[^\s:]{1,200}:\d+:\d+: )?error\[E\d+\]: |^error: (?:could not compile|aborting due to|failed to run custom build command)/,
  },
  {
    id: 'cargo-error',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    general: true,
    programs: ['cargo', 'rustc', 'rustup'],
    only: 'programs',
    source: 'runs of Cargo 1.95',
    message: 'Cargo stopped on an error. Fix it and run it again.',
    cues: ['error: '],
    pattern: /^error: \S/,
  },
  {
    id: 'rustfmt-differs',
    ...CHECK_FAILED,
    programs: ['cargo', 'rustfmt'],
    source: 'runs of rustfmt 1.9',
    cues: ['Diff in '],
    pattern: /^Diff in \S{1,300}\.rs(?::| at line )\d+:/,
  },
  {
    // `tail` often leaves only the closing note.
    id: 'rust-panic',
    ...CRASHED,
    programs: ['cargo'],
    source: 'runs of Rust 1.95',
    cues: ['panicked at', 'overflowed its stack', '`RUST_BACKTRACE='],
    detail: /\S/,
    pattern:
      /^thread '[^']{0,300}' (?:\(\d+\) )?(?:panicked at|has overflowed its stack)|^note: (?:Some details are omitted, )?run with `RUST_BACKTRACE=/,
  },
]

export const examples: RuleExamples = {
  'cargo-test-failed': {
    hits: [
      {
        command: 'cargo test -q 2>&1 | tail -3',
        stdout:
          'test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.11s\n\nerror: test failed, to rerun pass `--lib`\n',
      },
      {
        command: 'cargo nextest run 2>&1 | tail -3',
        stdout:
          '     Summary [   0.234s] 3 tests run: 2 passed, 1 failed, 0 skipped\n        FAIL [   0.230s] (3/3) demo bad\nerror: test run failed\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'cargo test -q --lib ok 2>&1 | tail -2',
        stdout: 'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s\n\n',
      },
    ],
  },
  'cargo-no-tests': {
    hits: [
      {
        command: 'cargo test -q --lib nothing',
        stdout:
          '\nrunning 0 tests\n\ntest result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out; finished in 0.00s\n\n',
      },
      {
        command: 'cargo nextest run nothing 2>&1 | tail -3',
        stdout:
          '     Summary [   0.001s] 0 tests run: 0 passed, 3 skipped\nerror: no tests to run\n(hint: use `--no-tests` to customize)\n',
      },
    ],
    misses: [
      {
        why: 'only the doc-tests are empty',
        command: 'cargo test -q ok',
        stdout:
          '\nrunning 1 test\n.\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s\n\n',
      },
    ],
  },
  'rust-errors': {
    hits: [
      {
        command: 'cargo build -q 2>&1 | tail -2',
        stdout:
          'For more information about this error, try `rustc --explain E0308`.\nerror: could not compile `demo` (bin "demo") due to 1 previous error\n',
      },
      {
        command: 'cp warn.rs src/main.rs; cargo clippy -q -- -D warnings 2>&1 | tail -1',
        stdout: 'error: could not compile `demo` (bin "demo") due to 1 previous error\n',
      },
    ],
    misses: [
      {
        why: 'there are only warnings',
        command: 'rustc warn.rs 2>&1 | tail -2',
        stdout: 'warning: 1 warning emitted\n\n',
      },
    ],
  },
  'cargo-error': {
    hits: [
      {
        command: 'cargo build 2>&1 | tail',
        stdout: 'error: could not find `Cargo.toml` in `/project` or any parent directory\n',
      },
    ],
    misses: [
      {
        why: 'a probe with a fallback',
        command: 'cargo locate-project || echo none',
        stdout: 'none\n',
        stderr: 'error: could not find `Cargo.toml` in `/project` or any parent directory\n',
      },
    ],
  },
  'rustfmt-differs': {
    hits: [{ command: 'rustfmt --check a.rs | head -1', stdout: 'Diff in /project/a.rs:1:\n' }],
    misses: [{ why: 'it only reformats', command: 'rustfmt -l a.rs | head -1', stdout: '/project/a.rs\n' }],
  },
  'rust-panic': {
    hits: [
      {
        command: 'cargo run -q; echo finished',
        stdout: 'finished\n',
        stderr:
          "\nthread 'main' (25166) panicked at src/main.rs:1:31:\ncalled `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }\nnote: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n",
      },
      {
        command: './m 2>&1 | tail -1',
        stdout: 'note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n',
      },
      {
        command: 'RUST_BACKTRACE=1 ./m 2>&1 | tail -1',
        stdout: 'note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.\n',
      },
    ],
    misses: [
      {
        why: 'a passing test expects the panic',
        command: 'cargo test -q --lib rejects -- --nocapture',
        stdout:
          '\nrunning 1 test\n.\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s\n\n',
        stderr:
          "\nthread 'rejects' (25350) panicked at src/lib.rs:3:40:\nempty\nnote: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n",
      },
    ],
  },
}
