import { describe, expect, test } from 'vitest'
import { analyse } from '../src/shell/analyse.ts'
import { answerCatalogue } from '../src/catalogue/index.ts'
import { needs, run } from './support.ts'
import { readingOf } from '../src/steps/handling.ts'

const WINDOWS = answerCatalogue('win32')
const stepsOf = command => analyse(command, 'pwsh', WINDOWS).steps

const READ = [
  'grep -rn x src',
  'git diff HEAD~1 -- src/a.ts',
  'git log --format=%H -n 1',
  'rg \'a|b;c\' "d e" | Select-Object -First 5',
  "grep 'it''s' f 2>$null",
  'git status; git grep x # note',
  'git fetch && git diff --quiet || rg x',
  '& grep x f 2>&1',
  'grep x f >out.txt\r\nrg y',
  'cd C:\\work\\app; npm.cmd test 2>&1 | Select-Object -Last 20',
  "& 'C:\\Program Files\\Git\\cmd\\git.exe' status *> $null",
  '.\\node_modules\\.bin\\tsc.cmd -p . | Out-String -Width 200',
  'pytest -q 2>&1 |\n  Select-String -Pattern "failed|passed"',
  'dotnet build `\n  --no-restore',
  'npm test; if ($LASTEXITCODE -ne 0) { git status } else { git diff }',
  '$out = git status --short; Write-Output done',
  '$env:CI = "1"; cargo test <# all #> --lib',
  'foreach ($f in 1, 2) { rg x }',
  'try { npm ci } catch { git status } finally { git diff }',
  'Get-ChildItem -Recurse | Where-Object { Test-Path x } | Measure-Object',
  'where.exe node; findstr /i /c:x a.txt',
  'robocopy .\\site ..\\out /E /XD .git',
  "git commit -m @'\nline one\n'@",
]
const REFUSED = ['grep x < f', 'grep "x', '| grep', 'if (1) {', 'git status )', 'a && ', 'foreach ($f) { a }']

/** For each command: whether PowerShell's own parser accepts it, and the words of each program that it runs. */
function realParse(commands) {
  const script = `$env:COMMANDS | ConvertFrom-Json | ForEach-Object {
    $errors = $null
    $ast = [System.Management.Automation.Language.Parser]::ParseInput($_, [ref]$null, [ref]$errors)
    $commands = $ast.FindAll({ $args[0] -is [System.Management.Automation.Language.CommandAst] }, $true)
    ConvertTo-Json -Compress @($errors.Count; $commands | ForEach-Object { ($_.CommandElements | ForEach-Object { $_.Value ?? $_.Extent.Text }) -join '/' })
  }`
  const { stdout } = run(script, { tool: 'pwsh', env: { COMMANDS: JSON.stringify(commands) } })
  return stdout
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
}

describe("against PowerShell's own parser", () => {
  test('the same programs get the same words', context => {
    needs(context, 'pwsh')
    // An expression is read as a `write-output` of it, and an assignment as a step without a name.
    const programsOf = command =>
      stepsOf(command)
        .filter(({ invocation }) => !['', 'write-output'].includes(invocation.path))
        .toSorted((a, b) => a.span.start - b.span.start)
    const wordsOf = ({ invocation }) => [invocation.path, ...invocation.args.map(word => word.value)].join('/')
    expect(READ.map(command => [0, ...programsOf(command).map(wordsOf)])).toEqual(realParse(READ))
  })

  test('what it refuses, we refuse', context => {
    needs(context, 'pwsh')
    expect(realParse(REFUSED).filter(([errors]) => errors === 0)).toEqual([])
    expect(REFUSED.filter(command => stepsOf(command))).toEqual([])
  })
})

test.each(['grep x &', 'grep “x”', 'trap { b }'])('cannot tell for %j', command =>
  expect(stepsOf(command)).toBeUndefined(),
)

test.each([
  ['type f', 'get-content'],
  ['where x', 'where-object'],
  ['where.exe x', 'where.exe'],
  ['GIT.EXE status', 'git status'],
  ['npm.cmd ls x', 'npm ls'],
  ['.\\node_modules\\.bin\\jest.cmd', 'jest'],
  ['.\\test.bat', 'test.bat'],
  ['cmd /c "findstr x a.txt"', 'findstr'],
  ['cmd.exe /d /c where node', 'where.exe'],
])('%j runs %s', (command, name) => expect(stepsOf(command).at(-1).invocation.command).toBe(name))

test.each([
  ['a; b', 'sequence'],
  ['a && b', undefined],
  ['a | Select-Object -Last 1', undefined],
  ['a; exit $LASTEXITCODE', undefined],
  ['a; if ($LASTEXITCODE -ne 0) { exit 1 }; b', undefined],
  ['a; if ($LASTEXITCODE -ne 0) { "no" }', 'fallback'],
  ['a; if ($?) { b }', undefined],
  ['a; if ($?) { b } else { c }', 'condition'],
  ['cmd /c "a & b"', 'sequence'],
  ['cmd /c "a 2>nul | b"', 'pipe'],
])("in %j, a's status is lost to: %s", (command, discard) =>
  expect(stepsOf(command)[0].position.discards[0]).toBe(discard),
)

test.each([
  ['git rev-parse -q --verify stash@{0}', ['stash@{0}']],
  ['git cat-file -e HEAD^{tree} 2>$null', ['HEAD^{tree}']],
  ['mvn -q -Dapp.port=1 verify', ['-Dapp.port=1']],
  ["git rev-parse 'stash@{0}' --format=a.b '-Dapp.port=1'", []],
])('in %j, PowerShell splits %j', (command, split) =>
  expect(stepsOf(command).map(step => step.invocation.unknownWords.map(word => word.value))).toEqual([split]),
)

test.each([
  ['a; if ($LASTEXITCODE -ne 0) { "no" }; b', 'reported'],
  ['a; if (-not $?) { c }; b', 'replaced'],
  ['a; if ($LASTEXITCODE -eq 0) { "yes" } else { "no" }', 'tested'],
  ['a; if ($LASTEXITCODE -ge 8 -or $force) { exit 1 }; b', 'tested'],
  ['a > log; Get-Content log; if ($LASTEXITCODE) { c }; b', 'tested'],
  ['a; $works = $LASTEXITCODE -eq 0; b; if ($works) { c }', 'tested'],
  ['a; switch ($LASTEXITCODE) { 0 { "same" } default { "changed" } }', 'tested'],
  ['try { Get-Item a -ErrorAction Stop } catch { "none" }', 'tested'],
  ['$ErrorActionPreference = "Stop"; try { Get-Item a } catch { "none" }', 'tested'],
  ['try { a; if ($LASTEXITCODE) { throw "no" } } catch { b }', 'tested'],
  // None of these sees a's failure.
  ['a; $works = $LASTEXITCODE -eq 0; b', undefined],
  ['a; b; if ($LASTEXITCODE) { c }', undefined],
  ['a; Write-Host done; if (-not $?) { c }', undefined],
  ['foreach ($n in 1, 2) { a }; if ($LASTEXITCODE -eq 0) { "ok" }', undefined],
  ['$ErrorActionPreference = "Stop"; try { a } catch { "failed" }', undefined],
  ['try { Get-Item a } catch { "none" }', undefined],
])("in %j, a's failure is %s", (command, handling) => {
  const flow = analyse(command, 'pwsh', WINDOWS)
  const step = flow.steps.find(each => /^(?:Get-Item )?a\b/.test(each.text))
  expect(readingOf(step, flow).handling).toBe(handling)
})

test.each([
  'do { a } while ($LASTEXITCODE -ne 0 -and ++$tries -lt 3)',
  'do { Start-Sleep 1; a } until ($?)',
  'for ($i = 0; $i -lt 5; $i++) { a; if ($LASTEXITCODE -eq 0) { break } }',
  'foreach ($i in 1..3) { a; if ($?) { break } }',
  'while ($true) { a; if ($LASTEXITCODE) { Start-Sleep 1 } else { break } }',
])('%j retries a', command => expect(stepsOf(command).find(step => step.text === 'a').position.tries).toBeDefined())

test.each([
  'Get-Item a -ErrorAction SilentlyContinue',
  'Get-Item a -ea:0',
  'try { Get-Item a -ErrorAction Stop } catch { }',
])('%j hides its errors', command => expect(stepsOf(command)[0].streams.stderr.to).toBe('nowhere'))
