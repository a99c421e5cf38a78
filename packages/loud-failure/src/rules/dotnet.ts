import type { Rule, RuleExamples } from 'dsh-exit-core'
import { BUILD_FAILED, CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'

const programs = ['dotnet']
const VSTEST = 'the message strings in the .NET 10 SDK; not run, as a test project needs NuGet'

export const rules: Rule[] = [
  {
    id: 'dotnet-test-failed',
    ...TESTS_FAILED,
    programs,
    source: VSTEST,
    cues: ['Failed!', 'Test Run ', 'Test summary: ', 'Test run summary'],
    pattern:
      /^Failed! +- Failed: |^Test Run (?:Failed|Aborted)\.|^Test summary: total: \d+[,;] failed: [1-9]|^Test run summary: Failed!/,
  },
  {
    id: 'dotnet-no-tests',
    ...NO_TESTS,
    programs,
    source: VSTEST,
    cues: ['No test ', 'Zero tests ran'],
    pattern: /^No test (?:matches the given testcase filter|is available in)|^Test run summary: Zero tests ran/,
    unless: /^(?:Passed|Failed)! /m,
  },
  {
    id: 'dotnet-build-failed',
    ...BUILD_FAILED,
    programs,
    source: 'runs of the .NET 10 SDK',
    cues: [': error ', 'Build FAILED', 'Build failed', ' Error(s)', 'The build failed'],
    pattern:
      /: error (?:CS|FS|BC|MSB|NU|NETSDK)\d{4}:|^Build (?:FAILED\.|failed with \d)|^ +[1-9]\d* Error\(s\)$|^The build failed\. Fix/,
  },
  {
    id: 'dotnet-unhandled-exception',
    ...CRASHED,
    programs,
    source: 'runs of .NET 10',
    cues: ['Unhandled exception', 'Unhandled Exception'],
    pattern: /^Unhandled [Ee]xception[.:] \S/,
  },
]

export const examples: RuleExamples = {
  // Written from the sources named above.
  'dotnet-test-failed': {
    hits: [
      {
        command: 'dotnet test | tail -1',
        stdout:
          'Failed!  - Failed:     1, Passed:     1, Skipped:     0, Total:     2, Duration: 9 ms - app.dll (net10.0)\n',
      },
    ],
    misses: [
      {
        why: 'the run passed',
        command: 'dotnet test | tail -1',
        stdout:
          'Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2, Duration: 9 ms - app.dll (net10.0)\n',
      },
    ],
  },
  'dotnet-no-tests': {
    hits: [
      {
        command: 'dotnet test --filter Nothing',
        stdout: 'No test matches the given testcase filter `FullyQualifiedName~Nothing` in /project/app.dll\n',
      },
    ],
    misses: [
      {
        why: 'another project ran tests',
        command: 'dotnet test',
        stdout:
          'No test is available in /project/a.dll.\nPassed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2\n',
      },
    ],
  },
  // From real runs.
  'dotnet-build-failed': {
    hits: [
      {
        command: 'echo \'int n = "1";\' > P.cs; dotnet build --disable-build-servers | tail -5',
        stdout:
          "/project/P.cs(1,9): error CS0029: Cannot implicitly convert type 'string' to 'int' [/project/app.csproj]\n    0 Warning(s)\n    1 Error(s)\n\nTime Elapsed 00:00:08.27\n",
      },
    ],
    misses: [
      {
        why: 'it built',
        command: 'dotnet build --disable-build-servers | tail -5',
        stdout: 'Build succeeded.\n    0 Warning(s)\n    0 Error(s)\n\nTime Elapsed 00:00:07.74\n',
      },
    ],
  },
  'dotnet-unhandled-exception': {
    hits: [
      {
        command: 'dotnet out/app.dll 2>&1 | head -2',
        stdout:
          'Unhandled exception. System.Exception: no config\n   at Program.<Main>$(String[] args) in /project/P.cs:line 1\n',
      },
    ],
    misses: [
      {
        why: 'the log is only displayed',
        command: 'head -2 old.log',
        stdout:
          'Unhandled exception. System.Exception: no config\n   at Program.<Main>$(String[] args) in /project/P.cs:line 1\n',
      },
    ],
  },
}
