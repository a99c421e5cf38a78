import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CRASHED, NO_TESTS } from './common.ts'

const MAVEN = ['mvn', 'mvnw']
const GRADLE = ['gradle', 'gradlew']
const message = 'The build or its tests failed. Fix the cause and run it again.'

export const rules: Rule[] = [
  {
    id: 'maven-failed',
    ...BUILD_FAILED,
    message,
    programs: MAVEN,
    source: 'runs of Maven 3.8 with Surefire 2.22',
    cues: ['BUILD FAILURE', 'Tests run: ', '[ERROR] '],
    pattern:
      /^\[INFO\] BUILD FAILURE|^(?:\[\w+\] )?Tests run: \d+, +Failures: (?:[1-9]|0, Errors: [1-9])|^\[ERROR\] (?:Failed to execute goal|COMPILATION ERROR|\[Help 1\]|-> \[Help 1\]|\S{1,300}\.java:\[\d)/,
  },
  {
    id: 'maven-no-tests',
    ...NO_TESTS,
    programs: MAVEN,
    source: 'runs of Maven 3.8 with Surefire 2.22',
    cues: ['No tests to run', 'Tests run: 0,'],
    pattern: /^\[INFO\] No tests to run|^(?:\[\w+\] )?Tests run: 0,/,
    unless: /Tests run: [1-9]/,
    needsCommand: /\b(?:test|verify)\b/,
  },
  {
    id: 'gradle-failed',
    ...BUILD_FAILED,
    message,
    programs: GRADLE,
    source: 'runs of Gradle 4.4; the "> Task" form of later releases was not run',
    cues: ['BUILD FAILED', 'FAILURE: Build', ' FAILED', 'tests completed', 'test completed'],
    pattern:
      /^BUILD FAILED\b|^FAILURE: Build (?:failed|completed with)|^(?:> Task )?:[\w:-]+ FAILED$|^\d+ tests? completed, [1-9]\d* failed/,
  },
  {
    id: 'gradle-no-tests',
    ...NO_TESTS,
    programs: GRADLE,
    source: 'runs of Gradle 4.4; the "> Task" form of later releases was not run',
    cues: [':test NO-SOURCE'],
    pattern: /^(?:> Task )?(?::[\w-]{1,60}){0,6}:test NO-SOURCE/,
    unless: /:test(?: UP-TO-DATE| FROM-CACHE)?$/m,
    needsCommand: /\b(?:test|check)\b/,
  },
  {
    id: 'jvm-uncaught-exception',
    ...CRASHED,
    programs: ['java'],
    source: 'runs of OpenJDK 17',
    cues: ['Exception in thread "', 'Error: Could not find or load', 'Error: Unable to access jarfile'],
    pattern: /^Exception in thread "|^Error: (?:Could not find or load main class|Unable to access jarfile)/,
  },
]

export const examples: RuleExamples = {
  'maven-failed': {
    hits: [
      {
        command: 'mvn test 2>&1 | grep -E "BUILD|Tests run:.*0$"',
        stdout: '[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE\n',
      },
      {
        command: 'mvn nosuch 2>&1 | tail -2',
        stdout:
          '[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/LifecyclePhaseNotFoundException\n\u001b[0m\u001b[0m',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'mvn test -Dtest=CalcTest#ok 2>&1 | grep -E "BUILD|Tests run:.*0$"',
        stdout: '[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n',
      },
    ],
  },
  'maven-no-tests': {
    hits: [
      {
        command: 'rm -r src; mvn test | grep -E "BUILD|tests"',
        stdout: '[INFO] No tests to run.\n[INFO] BUILD SUCCESS\n',
        stderr: '\u001b[0m\u001b[0m',
      },
    ],
    misses: [
      {
        why: 'a test ran',
        command: 'mvn test -Dtest=CalcTest#ok 2>&1 | grep -E "BUILD|Tests run:.*0$"',
        stdout: '[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n',
      },
    ],
  },
  'gradle-failed': {
    hits: [
      {
        command: 'gradle --offline --no-daemon test 2>&1 | tail -2',
        stdout: 'BUILD FAILED in 12s\n2 actionable tasks: 2 executed\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'gradle --offline --no-daemon test --tests "*ok" 2>&1 | tail -2',
        stdout: 'BUILD SUCCESSFUL in 4s\n2 actionable tasks: 2 executed\n',
      },
    ],
  },
  'gradle-no-tests': {
    hits: [
      {
        command: 'rm -r src; gradle --offline --no-daemon --console=plain test 2>&1 | tail -4',
        stdout: ':testClasses UP-TO-DATE\n:test NO-SOURCE\n\nBUILD SUCCESSFUL in 6s\n',
      },
    ],
    misses: [
      {
        why: 'a test ran',
        command: 'gradle --offline --no-daemon --console=plain test --tests "*ok" 2>&1 | grep -E "^:test|BUILD"',
        stdout:
          ':testClasses\n:testWARNING: A terminally deprecated method in java.lang.System has been called\nBUILD SUCCESSFUL in 10s\n',
      },
    ],
  },
  'jvm-uncaught-exception': {
    hits: [
      {
        command: 'java Main 2>&1 | head -2',
        stdout:
          'Exception in thread "main" java.lang.NumberFormatException: For input string: "x"\n\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)\n',
      },
      { command: 'java Nosuch 2>&1 | head -1', stdout: 'Error: Could not find or load main class Nosuch\n' },
    ],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'head -2 old.log',
        stdout:
          'Exception in thread "main" java.lang.NumberFormatException: For input string: "x"\n\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)\n',
      },
    ],
  },
}
