// The .NET SDK and MSBuild.
import type { FailureRule, SuccessLine } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import { BUILD_FAILED, CRASHED, NO_TESTS, TESTS_FAILED } from './common.ts'
import type { Examples } from './common.ts'

const VSTEST = 'the message strings in the .NET 10 SDK; not run, as a test project needs NuGet'

export const programs: Program[] = [
  { names: ['dotnet test'], output: { kind: 'tests' } },
  { names: ['dotnet'], syntax: { takesVerb: true } },
]

export const failures: FailureRule[] = [
  {
    id: 'dotnet-test-failed',
    ...TESTS_FAILED,
    programs: ['dotnet'],
    source: VSTEST,
    lines: [
      { cues: ['Failed!'], pattern: /^Failed! +- Failed: / },
      { cues: ['Test Run '], pattern: /^Test Run (?:Failed|Aborted)\./ },
      { cues: ['Test summary: '], pattern: /^Test summary: total: \d+[,;] failed: [1-9]/ },
      { cues: ['Test run summary'], pattern: /^Test run summary: Failed!/ },
    ],
  },
  {
    id: 'dotnet-no-tests',
    ...NO_TESTS,
    programs: ['dotnet'],
    source: VSTEST,
    lines: [
      { cues: ['No test '], pattern: /^No test (?:matches the given testcase filter|is available in)/ },
      { cues: ['Zero tests ran'], pattern: /^Test run summary: Zero tests ran/ },
    ],
    when: { notOutput: /^(?:Passed|Failed)! /m },
  },
  {
    id: 'dotnet-build-failed',
    ...BUILD_FAILED,
    programs: ['dotnet'],
    source: 'runs of the .NET 10 SDK',
    lines: [
      { cues: [': error '], pattern: /: error (?:CS|FS|BC|MSB|NU|NETSDK)\d{4}:/ },
      { cues: ['Build FAILED', 'Build failed'], pattern: /^Build (?:FAILED\.|failed with \d)/ },
      { cues: [' Error(s)'], pattern: /^ +[1-9]\d* Error\(s\)$/ },
      { cues: ['The build failed'], pattern: /^The build failed\. Fix/ },
    ],
  },
  {
    id: 'dotnet-unhandled-exception',
    ...CRASHED,
    programs: ['dotnet'],
    source: 'runs of .NET 10',
    lines: [{ cues: ['Unhandled exception', 'Unhandled Exception'], pattern: /^Unhandled [Ee]xception[.:] \S/ }],
  },
]

export const successes: SuccessLine[] = [{ commands: ['dotnet test'], pattern: /^Passed! / }]

export const examples: Examples = {
  failures: {
    // Written from the sources named above.
    'dotnet-test-failed': {
      hits: [
        {
          command: 'dotnet test | tail -1',
          stdout:
            'Failed!  - Failed:     1, Passed:     1, Skipped:     0, Total:     2, Duration: 9 ms - app.dll (net10.0)',
        },
      ],
      misses: [
        {
          why: 'the run passed',
          command: 'dotnet test | tail -1',
          stdout:
            'Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2, Duration: 9 ms - app.dll (net10.0)',
        },
      ],
    },
    'dotnet-no-tests': {
      hits: [
        {
          command: 'dotnet test --filter Nothing',
          stdout: 'No test matches the given testcase filter `FullyQualifiedName~Nothing` in /project/app.dll',
        },
      ],
      misses: [
        {
          why: 'another project ran tests',
          command: 'dotnet test',
          stdout: [
            'No test is available in /project/a.dll.',
            'Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2',
          ],
        },
      ],
    },
    // From real runs.
    'dotnet-build-failed': {
      hits: [
        {
          command: 'echo \'int n = "1";\' > P.cs; dotnet build --disable-build-servers | tail -5',
          stdout: [
            "/project/P.cs(1,9): error CS0029: Cannot implicitly convert type 'string' to 'int' [/project/app.csproj]",
            '    0 Warning(s)',
            '    1 Error(s)',
            '',
            'Time Elapsed 00:00:08.27',
          ],
        },
      ],
      misses: [
        {
          why: 'it built',
          command: 'dotnet build --disable-build-servers | tail -5',
          stdout: ['Build succeeded.', '    0 Warning(s)', '    0 Error(s)', '', 'Time Elapsed 00:00:07.74'],
        },
      ],
    },
    'dotnet-unhandled-exception': {
      hits: [
        {
          command: 'dotnet out/app.dll 2>&1 | head -2',
          stdout: [
            'Unhandled exception. System.Exception: no config',
            '   at Program.<Main>$(String[] args) in /project/P.cs:line 1',
          ],
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          command: 'head -2 old.log',
          stdout: [
            'Unhandled exception. System.Exception: no config',
            '   at Program.<Main>$(String[] args) in /project/P.cs:line 1',
          ],
        },
      ],
    },
  },
}
