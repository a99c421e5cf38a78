// The .NET SDK and MSBuild.
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import { anyOf, BUILD_FAILED, CRASHED, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const VSTEST =
  "the message strings in the .NET 10 SDK, and users' reports in Chinese; not run, as a test project needs NuGet"
const TESTS_PASSED =
  /^(?:(?:Passed|已通过)! |Test Run Successful|测试运行成功|Test run summary: Passed|测试运行摘要[:：] ?已通过|Test summary: total: \d+[,;] failed: 0)/

/** MSBuild's count of errors, in each of the SDK's languages. The number comes first in some, and last in others. */
const ERRORS_AFTER = ['Error(s)', '个错误', '個錯誤', 'Fehler', 'Errores', 'Erreur(s)', 'エラー', 'Erro(s)', 'Hata']
const ERRORS_BEFORE = ['Počet chyb: ', 'Errori: ', '오류 ', 'Liczba błędów: ', 'Ошибок: ']
const errorCount = (count: string): string =>
  `^ {1,8}(?:${count} ${anyOf(ERRORS_AFTER)}|${anyOf(ERRORS_BEFORE)}${count}개?)`

const printsSummary = ({ invocation }: Step): boolean =>
  !invocation.args.some(({ value }) => /^[-/]{1,2}(?:clp|consolelog|nocon|get)/i.test(value))

export const programs: Program[] = [
  { names: ['dotnet'], syntax: { takesVerb: true } },
  { names: ['dotnet test'], syntax: { style: 'words' }, output: { kind: 'tests' } },
  { names: ['dotnet build', 'dotnet msbuild'], syntax: { style: 'words' } },
  { names: ['msbuild'], syntax: { style: 'slash' } },
]

export const failures: FailureRule[] = [
  {
    id: 'dotnet-test-failed',
    ...TESTS_FAILED,
    programs: ['dotnet'],
    source: VSTEST,
    lines: [
      { cues: ['Failed!', '失败!'], pattern: /^(?:Failed! +- Failed|失败! +- 失败): / },
      { cues: ['Test Run ', '测试运行失败'], pattern: /^(?:Test Run (?:Failed|Aborted)\.|测试运行失败)/ },
      {
        cues: ['Test summary: ', '测试摘要'],
        pattern: /^(?:Test summary: total: \d+[,;] failed|测试摘要: 总计: \d+[,;，；] ?失败): [1-9]/,
      },
      {
        cues: ['Test run summary', '测试运行摘要'],
        pattern: /^(?:Test run summary: Failed|测试运行摘要[:：] ?失败)[!！]/,
      },
    ],
  },
  {
    id: 'dotnet-no-tests',
    ...NO_TESTS,
    programs: ['dotnet'],
    source: VSTEST,
    lines: [
      { cues: ['No test '], pattern: /^No test (?:matches the given testcase filter|is available in)/ },
      { cues: ['没有测试匹配', '中没有可用测试'], pattern: /^没有测试匹配 |\.dll 中没有可用测试/ },
      {
        cues: ['Zero tests ran', '运行了零个测试'],
        pattern: /^(?:Test run summary: Zero tests ran|测试运行摘要[:：] ?运行了零个测试)/,
      },
      // Every test was skipped.
      {
        cues: ['Skipped! ', '已跳过! '],
        pattern: /^(?:Skipped! +- Failed: +0, Passed|已跳过! +- 失败: +0[,，] ?通过): +0\b/,
      },
    ],
    when: { notOutput: /^(?:Passed|Failed|已通过|失败)! /m },
  },
  {
    id: 'dotnet-build-failed',
    ...BUILD_FAILED,
    programs: ['dotnet', 'msbuild'],
    source: 'runs of the .NET 10 SDK, in English and Chinese',
    lines: [
      { cues: [': error ', ': fatal error '], pattern: /: (?:fatal )?error (?:CS|FS|BC|C|LNK|MSB|NU|NETSDK)\d{4}:/ },
      {
        cues: ['Build FAILED', 'Build failed', '生成失败'],
        pattern: /^(?:Build (?:FAILED\.|failed with \d)|生成失败)/,
      },
      { cues: [' Error(s)', ' 个错误'], pattern: /^ +[1-9]\d* (?:Error\(s\)|个错误)$/ },
      { cues: ['The build failed'], pattern: /^The build failed\. Fix/ },
    ],
  },
  {
    // Other programs count errors in these words too.
    id: 'dotnet-build-errors',
    ...BUILD_FAILED,
    programs: ['dotnet', 'msbuild'],
    only: 'programs',
    source: 'runs of the .NET 10 SDK, in all its languages',
    lines: [
      { cues: [...ERRORS_AFTER, ...ERRORS_BEFORE], pattern: new RegExp(`${errorCount(String.raw`[1-9]\d{0,5}`)}$`) },
    ],
    when: { command: /dotnet|msbuild/i },
  },
  {
    id: 'dotnet-unhandled-exception',
    ...CRASHED,
    programs: ['dotnet'],
    source: 'runs of .NET 10',
    lines: [{ cues: ['Unhandled exception', 'Unhandled Exception'], pattern: /^Unhandled [Ee]xception[.:] \S/ }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['dotnet test'],
    pattern: TESTS_PASSED,
    passed: TESTS_PASSED,
    linesAfter: 5,
    unless: ['-t', '--list-tests'],
    source: VSTEST,
  },
  {
    commands: ['dotnet build', 'msbuild'],
    pattern: new RegExp(`^(?:Build succeeded|已成功生成)|${errorCount('0')}`),
    linesAfter: 2,
    unless: words('/v /verbosity /version'),
    when: printsSummary,
    source: 'runs of the .NET 10 SDK, in all its languages; msbuild.exe itself was not run',
  },
]

export const examples: Examples = {
  failures: {
    // Written from the sources named above.
    'dotnet-test-failed': {
      hits: [
        { command: 'dotnet test | tail', stdout: 'Test run summary: Failed!' },
        {
          command: 'dotnet test | tail',
          stdout: 'Test summary: total: 2, failed: 1, succeeded: 1, skipped: 0, duration: 0.9s',
        },
        { command: 'dotnet test | tail', stdout: 'Test Run Failed.' },
        { command: 'dotnet test | tail', stdout: '测试运行摘要: 失败!' },
        { command: 'dotnet test | tail', stdout: '测试摘要: 总计: 2, 失败: 1, 成功: 1, 已跳过: 0' },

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
        { command: 'dotnet test | tail -6', stdout: 'Test run summary: Zero tests ran' },
        { command: 'dotnet test | tail -6', stdout: '测试运行摘要: 运行了零个测试' },
        { command: 'dotnet test', stdout: 'D:\\shop\\Shop.Tests.dll 中没有可用测试。' },
        {
          command: 'dotnet test --filter Cart',
          stdout: '没有测试匹配 D:\\shop\\Shop.Tests.dll 中给定用例测试筛选器“Cart”',
        },
        { command: 'dotnet test', stdout: 'Skipped! - Failed:     0, Passed:     0, Skipped:     2, Total:     2' },
        { command: 'dotnet test', stdout: '已跳过! - 失败:     0，通过:     0，已跳过:     2，总计:     2' },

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
        { command: 'dotnet build --disable-build-servers | grep FAILED', stdout: 'Build FAILED.' },
        {
          command: 'dotnet run --disable-build-servers 2>&1 | tail -1',
          stdout: 'The build failed. Fix the build errors and run again.',
        },
        {
          command: 'DOTNET_CLI_UI_LANGUAGE=zh-Hans dotnet build --disable-build-servers | grep -E "失败|个错误"',
          stdout: ['生成失败。', '    1 个错误'],
        },
        {
          command: 'dotnet msbuild nosuch.proj | head -2',
          stdout: ['MSBUILD : error MSB1009: Project file does not exist.', 'Switch: nosuch.proj'],
        },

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
    'dotnet-build-errors': {
      hits: [
        {
          command: 'dotnet msbuild -clp:Summary | tail -4',
          stdout: ['    0 Aviso(s)', '    1 Erro(s)', '', 'Tempo Decorrido 00:00:00.46'],
        },
        {
          command: 'dotnet msbuild -clp:Summary | tail -4',
          stdout: ['    경고 0개', '    오류 1개', '', '경과 시간: 00:00:00.66'],
        },
      ],
      misses: [
        {
          why: 'it built',
          command: 'dotnet build 2>&1 | tail -4',
          stdout: ['    0 Aviso(s)', '    0 Erro(s)', '', 'Tempo Decorrido 00:00:01.10'],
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
  successes: [
    {
      command: 'dotnet build --disable-build-servers 2>&1 | tail -5',
      stdout: ['Build succeeded.', '    0 Warning(s)', '    0 Error(s)', '', 'Time Elapsed 00:00:03.44'],
    },
    {
      command: 'DOTNET_CLI_UI_LANGUAGE=zh-Hans dotnet build --disable-build-servers 2>&1 | tail -5',
      stdout: ['已成功生成。', '    0 个警告', '    0 个错误', '', '已用时间 00:00:01.30'],
    },

    // Written from the message strings.
    {
      command: 'dotnet test | tail -1',
      stdout: 'Passed!  - Failed:     0, Passed:     2, Skipped:     0, Total:     2',
    },
  ],
}
