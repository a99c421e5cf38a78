// Cargo and rustc.
import type { CodeMeanings, FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import {
  BUILD_FAILED,
  CHECK_FAILED,
  CRASHED,
  hasVerb,
  isGiven,
  NO_TESTS,
  startsWith,
  TESTS_FAILED,
  words,
} from '../common.ts'
import type { Examples } from '../examples.ts'

const NEXTEST_PASSED = /^ +Summary \[[^\]]{1,20}\] (\d+) tests? run: \1 passed/

export const programs: Program[] = [
  { names: ['cargo'], syntax: { takesVerb: true } },
  { names: ['cargo test', 'cargo nextest'], output: { kind: 'tests' } },
  { names: ['cargo build', 'cargo check', 'cargo clippy'], syntax: {} },
]

export const failures: FailureRule[] = [
  {
    id: 'cargo-test-failed',
    ...TESTS_FAILED,
    programs: ['cargo'],
    source: 'runs of Cargo 1.95 and cargo-nextest',
    lines: [
      { cues: ['FAILED'], pattern: /^test result: FAILED\./ },
      { cues: ['FAILED'], pattern: /^test \S.{0,300} \.\.\. FAILED$/ },
      {
        cues: ['error: test ', 'error: doctest', ' target failed', ' targets failed'],
        pattern: /^error: (?:(?:doc)?test failed|test run failed|\d+ targets? failed)/,
      },
      { cues: [' FAIL ['], pattern: /^ +FAIL \[ *[\d.]+s\]/ },
      { cues: ['Summary ['], pattern: /^ +Summary \[[^\]]*\] [\d/]+ tests? run: .{0,80}\b[1-9]\d{0,6} failed/ },
    ],
  },
  {
    id: 'cargo-no-tests',
    ...NO_TESTS,
    programs: ['cargo'],
    source: 'runs of Cargo 1.95 and cargo-nextest',
    lines: [
      {
        cues: ['test result: ok. 0 passed'],
        pattern: /^test result: ok\. 0 passed; 0 failed; \d+ ignored; 0 measured; [1-9]\d* filtered out/,
      },
      { cues: ['error: no tests to run'], pattern: /^error: no tests to run/ },
      { cues: [' 0 tests run'], pattern: /^ +Summary \[[^\]]*\] 0 tests run/ },
      { cues: ['Running unittests'], pattern: /^ +Running unittests / },
    ],
    when: {
      output: /^running 0 tests|\b0 passed|no tests to run/m,
      notOutput: /^running [1-9]|^test result: \w{2,6}\. [1-9]|^test \S{1,300} \.\.\. /m,
    },
  },
  {
    id: 'rust-errors',
    ...BUILD_FAILED,
    stderr: true,
    programs: ['cargo', 'rustc'],
    source: 'runs of rustc and Clippy 1.95 and 1.96; the line about waiting for other jobs was not run',
    // A lint, or a syntax error, has no code.
    lead: /^error(?:\[E\d+\])?: (?!could not compile|aborting due to)/,
    lines: [
      { cues: ['error[E'], pattern: /^(?:(?:[A-Za-z]:)?[^\s:]{1,200}:\d+:\d+: )?error\[E\d+\]: / },
      {
        cues: ['error: could not compile', 'error: aborting', 'error: failed to run custom'],
        pattern: /^error: (?:could not compile|aborting due to|failed to run custom build command)/,
      },
      {
        ...startsWith([
          'warning: build failed, waiting for other jobs',
          'For more information about an error, try',
          'For more information about this error, try',
        ]),
        tellsNoCause: true,
      },
    ],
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
    message: 'Cargo stopped on an error.',
    lines: [
      { cues: ['error: '], pattern: /^error: \S/ },
      {
        ...startsWith([
          'required by package `',
          'location searched: ',
          'help: if this error is too confusing',
          'failed to select a version for `',
        ]),
        tellsNoCause: true,
      },
      { cues: ['Caused by:\n'], pattern: /^Caused by:$/, tellsNoCause: true },
    ],
  },
  {
    id: 'rustfmt-differs',
    ...CHECK_FAILED,
    programs: ['cargo', 'rustfmt'],
    source: 'runs of rustfmt 1.9',
    lines: [{ cues: ['Diff in '], pattern: /^Diff in \S{1,300}\.rs(?::| at line )\d+:/ }],
  },
  {
    id: 'rust-panic',
    ...CRASHED,
    programs: ['cargo'],
    source: 'runs of Rust 1.95',
    detail: /\S/,
    lines: [
      {
        cues: ['panicked at', 'overflowed its stack'],
        pattern: /^thread '[^']{0,300}' (?:\(\d+\) )?(?:panicked at|has overflowed its stack)/,
      },
      // `tail` often leaves only the closing note.
      {
        cues: ['`RUST_BACKTRACE='],
        pattern: /^note: (?:Some details are omitted, )?run with `RUST_BACKTRACE=/,
        tellsNoCause: true,
        endsReport: true,
      },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['cargo test'],
    pattern: /^test result: ok\.|^all doctests ran in /,
    passed: /^test result: ok\./,
    linesAfter: 1,
    unless: ['--no-run'],
    when: step => !isGiven(/^--(?:list|help)$/)(step),
    source: 'runs of Cargo 1.95',
  },
  {
    commands: ['cargo nextest'],
    pattern: NEXTEST_PASSED,
    passed: NEXTEST_PASSED,
    stderr: true,
    unless: ['--no-run'],
    when: hasVerb('run'),
    source: 'runs of cargo-nextest',
  },
  {
    commands: ['cargo build', 'cargo check', 'cargo clippy'],
    pattern: /^ +Finished |^note: to see what the problems were/,
    stderr: true,
    unless: words('-q --quiet --explain'),
    source: 'runs of Cargo 1.95',
  },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['cargo build', 'cargo check', 'cargo clippy'],
    codes: { 1: 'bad usage', 101: 'the build failed' },
    source: 'cargo(1), EXIT STATUS',
  },
  {
    commands: ['cargo test'],
    codes: { 1: 'bad usage', 101: 'tests failed, or did not build' },
    source: 'cargo-test(1), EXIT STATUS',
  },
]

export const examples: Examples = {
  meanings: {
    'cargo build': { 1: 'cargo build --nosuch', 101: 'cargo build' },
    'cargo test': { 1: 'cargo test --nosuch', 101: 'cargo test' },
  },
  failures: {
    'cargo-test-failed': {
      hits: [
        { command: 'cargo test 2>&1 | grep "^test bad"', stdout: 'test bad ... FAILED' },

        {
          command: 'cargo test -q 2>&1 | tail -3',
          stdout: [
            'test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.11s',
            '',
            'error: test failed, to rerun pass `--lib`',
          ],
        },
        {
          command: 'cargo nextest run 2>&1 | tail -3',
          stdout: [
            '     Summary [   0.234s] 3 tests run: 2 passed, 1 failed, 0 skipped',
            '        FAIL [   0.230s] (3/3) demo bad',
            'error: test run failed',
          ],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'cargo test -q --lib ok 2>&1 | tail -2',
          stdout: ['test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s', ''],
        },
      ],
    },
    'cargo-no-tests': {
      hits: [
        {
          command: 'echo > src/lib.rs; cargo test --lib 2>&1 | tail -6 | cut -c1-70',
          stdout: [
            '     Running unittests src/lib.rs (target/debug/deps/demo-8348ca7a8074',
            '',
            'running 0 tests',
            '',
            'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered',
            '',
          ],
        },

        {
          command: 'cargo test -q --lib nothing',
          stdout: [
            '',
            'running 0 tests',
            '',
            'test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 3 filtered out; finished in 0.00s',
            '',
          ],
        },
        {
          command: 'cargo nextest run nothing 2>&1 | tail -3',
          stdout: [
            '     Summary [   0.001s] 0 tests run: 0 passed, 3 skipped',
            'error: no tests to run',
            '(hint: use `--no-tests` to customize)',
          ],
        },
      ],
      misses: [
        {
          why: 'only the doc-tests are empty',
          command: 'cargo test -q ok',
          stdout: [
            '',
            'running 1 test',
            '.',
            'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s',
            '',
          ],
        },
      ],
    },
    'rust-errors': {
      hits: [
        {
          command: 'rustc e.rs 2>&1 | tail -1',
          stdout: 'For more information about an error, try `rustc --explain E0308`.',
        },

        { command: 'rustc e.rs 2>&1 | head -1', stdout: 'error[E0308]: mismatched types' },

        {
          command: 'cargo build -q 2>&1 | tail -2',
          stdout: [
            'For more information about this error, try `rustc --explain E0308`.',
            'error: could not compile `demo` (bin "demo") due to 1 previous error',
          ],
        },
        {
          command: 'cp warn.rs src/main.rs; cargo clippy -q -- -D warnings 2>&1 | tail -1',
          stdout: 'error: could not compile `demo` (bin "demo") due to 1 previous error',
        },
      ],
      misses: [
        {
          why: 'there are only warnings',
          command: 'rustc warn.rs 2>&1 | tail -2',
          stdout: ['warning: 1 warning emitted', ''],
        },
      ],
    },
    'cargo-error': {
      hits: [
        {
          command: 'cargo build --offline 2>&1 | tail -1',
          stdout: 'help: if this error is too confusing you may wish to retry without `--offline`',
        },
        {
          command: 'cargo build 2>&1 | tail -5 | head -2',
          stdout: ['Caused by:', '  failed to read `/project/no/Cargo.toml`'],
        },

        {
          command: 'cargo build 2>&1 | tail',
          stdout: 'error: could not find `Cargo.toml` in `/project` or any parent directory',
        },
      ],
      misses: [
        {
          why: 'a probe with a fallback',
          command: 'cargo locate-project || echo none',
          stdout: 'none',
          stderr: 'error: could not find `Cargo.toml` in `/project` or any parent directory',
        },
      ],
    },
    'rustfmt-differs': {
      hits: [{ command: 'rustfmt --check a.rs | head -1', stdout: 'Diff in /project/a.rs:1:' }],
      misses: [{ why: 'it only reformats', command: 'rustfmt -l a.rs | head -1', stdout: '/project/a.rs' }],
    },
    'rust-panic': {
      hits: [
        {
          command: './m 2>&1 | tail -1',
          stdout: 'note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace',
        },
        {
          command: 'RUST_BACKTRACE=1 ./m 2>&1 | tail -1',
          stdout: 'note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.',
        },
        {
          command: 'cargo run -q; echo finished',
          stdout: 'finished',
          stderr: [
            '',
            "thread 'main' (25166) panicked at src/main.rs:1:31:",
            'called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }',
            'note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace',
          ],
        },
      ],
      misses: [
        {
          why: 'a passing test expects the panic',
          command: 'cargo test -q --lib rejects -- --nocapture',
          stdout: [
            '',
            'running 1 test',
            '.',
            'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 2 filtered out; finished in 0.00s',
            '',
          ],
          stderr: [
            '',
            "thread 'rejects' (25350) panicked at src/lib.rs:3:40:",
            'empty',
            'note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace',
          ],
        },
      ],
    },
  },
  successes: [
    {
      command: 'cargo test ok 2>&1 | tail -4',
      stdout: [
        'test ok ... ok',
        '',
        'test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s',
        '',
      ],
    },
    {
      command: 'cargo nextest run ok 2>&1 | tail -2',
      stdout: ['────────────', '     Summary [   0.009s] 1 test run: 1 passed, 1 skipped'],
    },
    {
      command: 'cargo build 2>&1 | tail -2',
      stdout: '    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.01s',
    },
  ],
}
