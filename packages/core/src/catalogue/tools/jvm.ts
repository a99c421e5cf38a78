// Maven, Gradle and Java.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { BUILD_FAILED, CRASHED, isGiven, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const MAVEN = ['mvn', 'mvnw']
const GRADLE = ['gradle', 'gradlew']

export const programs: Program[] = [
  { names: [...MAVEN, ...GRADLE], syntax: { valueFlags: words('-D -P -pl -f') }, output: { kind: 'tasks' } },
]

export const failures: FailureRule[] = [
  {
    id: 'maven-failed',
    ...BUILD_FAILED,
    message: 'The build or its tests failed.',
    programs: MAVEN,
    source: 'runs of Maven 3.8 with Surefire 2.22',
    lines: [
      { cues: ['Tests run: '], pattern: /^(?:\[\w+\] )?Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])/ },
      {
        cues: ['[ERROR] '],
        pattern: /^\[ERROR\] (?:Failed to execute goal|\S{1,300}\.java:\[\d)/,
      },
      {
        cues: ['[ERROR] '],
        pattern:
          /^\[ERROR\] (?:COMPILATION ERROR|\[Help 1\]|-> \[Help 1\]|After correcting the problems| {2}mvn <\w+> -rf )/,
        tellsNoCause: true,
      },
      { cues: ['BUILD FAILURE'], pattern: /^\[INFO\] BUILD FAILURE/, tellsNoCause: true },
    ],
  },
  {
    id: 'maven-no-tests',
    ...NO_TESTS,
    programs: MAVEN,
    source: 'runs of Maven 3.8 with Surefire 2.22',
    lines: [
      { cues: ['No tests to run'], pattern: /^\[INFO\] No tests to run/ },
      { cues: ['Tests run: 0,'], pattern: /^(?:\[\w+\] )?Tests run: 0,/ },
    ],
    when: { notOutput: /Tests run: [1-9]/, step: isGiven(/^(?:test|verify)$/) },
  },
  {
    // JUnit's own runner has two spaces where Surefire has one.
    id: 'junit-failed',
    ...TESTS_FAILED,
    programs: ['java'],
    source: 'runs of JUnit 4.13',
    lines: [{ cues: ['Tests run: '], pattern: /^Tests run: \d+, {2}Failures: [1-9]/ }],
  },
  {
    id: 'gradle-failed',
    ...BUILD_FAILED,
    message: 'The build or its tests failed.',
    programs: GRADLE,
    source: 'runs of Gradle 4.4 and 9.3',
    lines: [
      { cues: ['tests completed', 'test completed'], pattern: /^\d+ tests? completed, [1-9]\d* failed/ },
      { cues: [' FAILED'], pattern: /^(?:> Task )?:[\w:-]+ FAILED$/ },
      { cues: ['BUILD FAILED'], pattern: /^BUILD FAILED in /, tellsNoCause: true },
      { cues: ['FAILURE: Build'], pattern: /^FAILURE: Build (?:failed|completed with)/, tellsNoCause: true },
    ],
  },
  {
    id: 'gradle-no-tests',
    ...NO_TESTS,
    programs: GRADLE,
    source: 'runs of Gradle 4.4 and 9.3',
    lines: [{ cues: [':test NO-SOURCE'], pattern: /^(?:> Task )?(?::[\w-]{1,60}){0,6}:test NO-SOURCE/ }],
    when: { notOutput: /:test(?: UP-TO-DATE| FROM-CACHE)?$/m, step: isGiven(/(?:^|:)(?:test|check)$/) },
  },
  {
    id: 'jvm-uncaught-exception',
    ...CRASHED,
    programs: ['java'],
    source: 'runs of OpenJDK 17',
    lines: [
      { cues: ['Exception in thread "'], pattern: /^Exception in thread "/ },
      {
        cues: ['Error: Could not find or load', 'Error: Unable to access jarfile'],
        pattern: /^Error: (?:Could not find or load main class|Unable to access jarfile)/,
      },
    ],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: MAVEN,
    pattern: /^\[INFO\] BUILD SUCCESS/,
    passed: /^\[INFO\] BUILD SUCCESS/,
    linesAfter: 5,
    unless: words('-q --quiet -v -l --log-file'),
    source: 'runs of Maven 3.8',
  },
  {
    commands: GRADLE,
    pattern: /^BUILD SUCCESSFUL/,
    passed: /^BUILD SUCCESSFUL/,
    linesAfter: 2,
    unless: words('-q --quiet -w --warn -v --stop --status --scan'),
    source: 'runs of Gradle 9.3',
  },
]

export const examples: Examples = {
  failures: {
    'maven-failed': {
      hits: [
        {
          command: 'mvn -B -q compile 2>&1 | grep "Failed to execute" | cut -c1-100',
          stdout:
            '[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.1:compile (default-c',
        },

        { command: 'mvn -B -q compile 2>&1 | grep -e -rf', stdout: '[ERROR]   mvn <args> -rf :b' },

        {
          command: 'mvn -B -q compile 2>&1 | grep "Help 1] "',
          stdout: '[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException',
        },

        {
          command: 'mvn test 2>&1 | grep -E "BUILD|Tests run:.*0$"',
          stdout: ['[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0', '[INFO] BUILD FAILURE'],
        },
        {
          command: 'mvn nosuch 2>&1 | tail -2',
          stdout: [
            '[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/LifecyclePhaseNotFoundException',
            '\u001b[0m\u001b[0m',
          ],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'mvn test -Dtest=CalcTest#ok 2>&1 | grep -E "BUILD|Tests run:.*0$"',
          stdout: ['[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0', '[INFO] BUILD SUCCESS'],
        },
      ],
    },
    'maven-no-tests': {
      hits: [
        {
          command: 'mvn -B test -Dtest=CalcTest#none -DfailIfNoTests=false 2>&1 | grep "Tests run" | tail -1',
          stdout: 'Tests run: 0, Failures: 0, Errors: 0, Skipped: 0',
        },

        {
          command: 'rm -r src; mvn test | grep -E "BUILD|tests"',
          stdout: ['[INFO] No tests to run.', '[INFO] BUILD SUCCESS'],
          stderr: '\u001b[0m\u001b[0m',
        },
      ],
      misses: [
        {
          why: 'a test ran',
          command: 'mvn test -Dtest=CalcTest#ok 2>&1 | grep -E "BUILD|Tests run:.*0$"',
          stdout: ['[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0', '[INFO] BUILD SUCCESS'],
        },
      ],
    },
    'junit-failed': {
      hits: [{ command: 'java org.junit.runner.JUnitCore T | tail -2', stdout: ['Tests run: 1,  Failures: 1', ''] }],
      misses: [
        { why: 'the run passed', command: 'java org.junit.runner.JUnitCore U | tail -2', stdout: ['OK (1 test)', ''] },
      ],
    },
    'gradle-failed': {
      hits: [
        {
          command: 'gradle --offline --no-daemon test 2>&1 | grep -E "FAILURE|^> Task.*FAILED|completed"',
          stdout: ['> Task :test FAILED', '2 tests completed, 1 failed', 'FAILURE: Build failed with an exception.'],
        },

        {
          command: 'gradle --offline --no-daemon test 2>&1 | tail -2',
          stdout: ['BUILD FAILED in 12s', '2 actionable tasks: 2 executed'],
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'gradle --offline --no-daemon test --tests "*ok" 2>&1 | tail -2',
          stdout: ['BUILD SUCCESSFUL in 4s', '2 actionable tasks: 2 executed'],
        },
      ],
    },
    'gradle-no-tests': {
      hits: [
        {
          command: 'rm -r src; gradle --offline --no-daemon --console=plain test 2>&1 | tail -4',
          stdout: [':testClasses UP-TO-DATE', ':test NO-SOURCE', '', 'BUILD SUCCESSFUL in 6s'],
        },
      ],
      misses: [
        {
          why: 'a test ran',
          command: 'gradle --offline --no-daemon --console=plain test --tests "*ok" 2>&1 | grep -E "^:test|BUILD"',
          stdout: [
            ':testClasses',
            ':testWARNING: A terminally deprecated method in java.lang.System has been called',
            'BUILD SUCCESSFUL in 10s',
          ],
        },
      ],
    },
    'jvm-uncaught-exception': {
      hits: [
        {
          command: 'java Main 2>&1 | head -2',
          stdout: [
            'Exception in thread "main" java.lang.NumberFormatException: For input string: "x"',
            '\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)',
          ],
        },
        { command: 'java Nosuch 2>&1 | head -1', stdout: 'Error: Could not find or load main class Nosuch' },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'head -2 old.log',
          stdout: [
            'Exception in thread "main" java.lang.NumberFormatException: For input string: "x"',
            '\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)',
          ],
        },
      ],
    },
  },
  successes: [
    {
      command: 'mvn -B test -Dtest=CalcTest#ok 2>&1 | tail -6',
      stdout: [
        '[INFO] BUILD SUCCESS',
        '[INFO] ------------------------------------------------------------------------',
        '[INFO] Total time:  8.548 s',
        '[INFO] Finished at: 2026-12-26T09:46:09Z',
        '[INFO] ------------------------------------------------------------------------',
        '\u001b[0m\u001b[0m',
      ],
    },
    {
      command: 'gradle --offline --no-daemon test --tests "*ok" 2>&1 | tail -4',
      stdout: [
        '',
        'BUILD SUCCESSFUL in 9s',
        '2 actionable tasks: 1 executed, 1 up-to-date',
        'Consider enabling configuration cache to speed up this build: https://docs.gradle.org/9.3.1/userguide/configuration_cache_enabling.html',
      ],
    },
  ],
}
