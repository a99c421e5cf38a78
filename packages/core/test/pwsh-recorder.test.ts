// The recorder against the real PowerShell. It takes half a second to start, so each run holds several statements.
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { answerCatalogue } from '../src/catalogue/index.ts'
import { pwsh } from '../src/recorder/pwsh/index.ts'
import { analyse } from '../src/shell/analyse.ts'
import { barePwsh, recordedPwsh, withStandIns } from './recorded-pwsh.ts'
import { CATALOGUE, needs, scratch } from './support.ts'

const TIMEOUT_MS = 120_000

function wordFor(status) {
  if (status.kind === 'shared') return `(${status.codes})`
  return status.codes?.join() ?? { skipped: '-', unknown: '?' }[status.kind]
}

const STAND_IN = /^(?:x|y|w|shim|endless|nosuch|.*\.ps1|\$tool|(?:get|copy|new)-item)$/

/** Each statement, with the statuses of its stand-ins in the order that they start. `-` is skipped, and `?` unknown. */
const GROUPS = {
  'lists': [
    ['x 3; x 0 done; x 0; x 255', '3 0 0 255'],
    ["x 3 `\n  'é 中文 😀'; <# x 4 #> x 5\r\nx 5", '3 5 5'],
    ['x 0 && x 3 || x 4; x 3 && x 4; x 0 || x 4', '0 3 4 3 - 0 -'],
    ['if (x 3) { x 4 } elseif (x 6) { x 7 } else { x 5 }', '3 6 - - 5'],
    ['x 3; if ($?) { x 4 } else { x 5 }', '3 - 5'],
    ['foreach ($n in 0, 2, 0) { x $n }; foreach ($line in x 3 a b) { x 0 $line }', '0,2,0 3 0,0'],
    ['$i = 2; do { $i--; x $i } while ($LASTEXITCODE -ne 0)', '1,0'],
    ['switch (x 3 a) { a { x 4 } default { x 5 } }', '3 4 -'],
    ["try { x 3 } catch { 'caught' } finally { x 4 }", '3 4'],
    ['x 3; exit 0; x 4', '3 -'],
  ],
  'pipelines': [
    ['w 3 a 2>&1 | Select-Object -Last 1; x 4 b > out.txt; w 6 d *> $null', '3 4 6'],
    ['x 3 a b | y 0; x 0 a | y 4 | y 5 | Out-String', '? 0 ? ? 5'],
    ['Get-Content notes.txt | y 2', '2'],
    ['x 5; x 0 a b | Select-Object -First 1; endless | select -First 2', '5 ? ?'],
    ['x 0; x 0 a | Select-Object -First 5; x 3 a b | Sort-Object | Select-Object -First 1', '0 0 3'],
    ['x 3 a b | y 4 | Select-Object -First 1', '? ?'],
    ['0..2 | ForEach-Object { x $_; x 7 }', '0,1,2 7,7,7'],
    ['x 3 a b | ForEach-Object { x 4 $_ }; x 3 a | % { x 0 }', '? 4 ? ?'],
    ['x 3 a b | Where-Object { Test-Path $_ }', '3'],
    ['function f($n) { x $n }; f 3; f 4; & { x 5 } | Out-String; $t = Measure-Command { x 6 }', '3,4 5 6'],
  ],
  'words and names': [
    ['$o = x 3 a 2>&1 | Out-String; "a $(x 4 b) c $(x 5 d)"', '3 4 5'],
    ['x 3 "$(x 4 a)" (x 5 b); $v = (x 6 a).Trim() + (x 7 b)', '4 5 3 6 7'],
    ['x 3 $(foreach ($n in 4, 5) { x $n a })', '? 3'],
    ['$v = (x 1 a) -or (x 2 b); $v = (x 3 && x 4); $v = (x 0 && x 5)', '? ? 3 - 0 5'],
    ['@{ a = x 4 v; b = (x 5 w) }.Count', '4 5'],
    ['$i = 0; do { x 1 } while ((x 2) -or $i++ -eq 0); while ((x 3) -or $i++ -eq 2) { x 4 }', '2,2 1,1 3,3 4'],
    ['x 1; switch ((x 2 a)) { a { (x 3) } }; for (; (x 4); ) { }; foreach ($a in (x 5)) { }; @((x 6))', '1 2 3 4 5 6'],
    ['$a, $b = x 3 a; function g { return x 4 }; g; x 5 --% a;b', '3 4 5'],
    ["& x 3; & 'x' 4; & './bin/with space/x' 5; $tool = 'x'; & $tool 6", '3 4 5 6'],
    ["Invoke-Expression 'x 3'; x 4; nosuch", '4 ?'],
    ['cmd /c "x 0 && x 0"; cmd /c "x 0 && x 2"; cmd /c x 3; cmd /c "x 1 || x 0"', '0 0 (2) (2) 3 ? ?'],
  ],
  'scripts': [
    ['shim 3 a; shim 3; shim 0; shim 0 a | Select-Object -Last 1', '3 3 0 0'],
    ['x 3 a | shim 4; shim 3 a | y 5', '? 4 ? ?'],
    ['shim 3 a b | Select-Object -First 1; shim 3 a | Select-Object -First 2; x 0', '? 3 0'],
    ["./guards.ps1 3; 'end'; ./guards.ps1 0", '3 ?'],
    ["./checks.ps1; 'next'; ./no-exit.ps1; Write-Host next", '2 ?'],
    ["./tolerates.ps1 9; Write-Host next; ./tolerates.ps1 9; 'next'; ./tolerates.ps1 1; Write-Host next", '2 ? ?'],
    ['x 3; ./tidies.ps1; x 4', '3 0 4'],
    ['Import-Module ./lib.psm1; x 3; Invoke-Lib; x 4 a | Invoke-Lib', '3 ?'],
  ],
  'cmdlets': [
    ['x 0', '0'],
    ['Get-Item notes.txt; Get-Item nope\n  Get-Item nope -ErrorAction SilentlyContinue', '0 1 1'],
    ['Get-Item nope -ErrorAction Ignore; Get-Item -Nope 1', '? ?'],
    ['try { Get-Item nope -ErrorAction Stop } catch { "caught" }', '?'],
    ['try { Get-Item nope -ErrorAction Stop } catch { }; if ($false) { Get-Item nope }', '1 -'],
  ],
}

describe('with the real PowerShell', { timeout: TIMEOUT_MS }, () => {
  test.for(Object.entries(GROUPS))('statuses of %s', async ([, rows], context) => {
    needs(context, 'pwsh')
    const command = rows.map(([statements]) => statements).join('\n')
    const { flow, statuses } = await recordedPwsh(command, withStandIns(scratch()))
    const steps = flow.steps.filter(step => STAND_IN.test(step.invocation.name))
    let end = -1
    const got = rows.map(([statements]) => {
      const start = end + 1
      end = start + statements.length
      const own = steps.filter(({ span }) => start <= span.start && span.start < end)
      return [statements, own.map(step => wordFor(statuses(step))).join(' ')]
    })
    expect(got).toEqual(rows)
  })

  const PROBE = `
"probe: $? [$(Get-Variable LASTEXITCODE -ValueOnly -ErrorAction Ignore)] $($Error.Count) $Error"
(Get-Variable).Name -join ' '; (Get-ChildItem function:).Name -join ' '; env | sort | cksum`

  test.for([
    `"$? $(Test-Path variable:LASTEXITCODE)"; function f { "sees $?" }; x 3; f; x 0; f; x 3; ./asks.ps1
x 3; x 0 a | % { "sees $?" }; x 3; x 0 $?; $n = 10; ./adds.ps1; & { $n += 1; $n }
'abc' -match 'b' | Out-Null; 5 | % { x 3; $_; $Matches[0]; $args.Count }; (Get-PSCallStack).Count
function g { [CmdletBinding()] param() x 3; x 4 }; g -ErrorVariable e -OutVariable o; $e.Count; $o.Count
1..2300 | % { Get-Random -Maximum 1 } | Measure-Object -Sum | % Sum; x 4${PROBE}`,
    `Get-Item nope; Set-StrictMode -Version Latest; $LASTEXITCODE; nosuch --flag; x 3; 1/0; w 2 text
Write-Error mine; $WhatIfPreference = $true; $VerbosePreference = $DebugPreference = 'Continue'; shim 4
$PSDefaultParameterValues['*:ErrorAction'] = 'Stop'; x 3; x 4${PROBE}; x 3; throw 'stop'`,
    "$ErrorActionPreference = 'Stop'; $PSNativeCommandUseErrorActionPreference = $true; x 4; 'not reached'",
    'x 0 a; x 3 b',
    'x 3; exit $LASTEXITCODE',
    'x 3; [Environment]::Exit(5)',
  ])('it changes nothing in %j', async (command, context) => {
    needs(context, 'pwsh')
    const options = withStandIns(scratch())
    const [bare, recorded] = await Promise.all([barePwsh(command, options), recordedPwsh(command, options)])
    expect(recorded.refusal).toBeUndefined()
    expect(recorded.result).toEqual(bare)
  })

  test("npm's own npm.ps1, which reads its statement again, gives the script's code", async context => {
    needs(context, 'pwsh')
    const cwd = scratch()
    const npm = join(dirname(process.execPath), '../lib/node_modules/npm')
    mkdirSync(join(cwd, 'node_modules'))
    symlinkSync(npm, join(cwd, 'node_modules/npm'))
    copyFileSync(join(npm, 'bin/npm.ps1'), join(cwd, 'npm.ps1'))
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ scripts: { bad: 'echo broken; exit 7' } }))
    const command = "./npm.ps1 run --silent bad 2>&1 | Select-Object -Last 3; 'done'"
    const { result, flow, statuses } = await recordedPwsh(command, { cwd })
    expect([result.stdout, wordFor(statuses(flow.steps[0]))]).toEqual(['broken\ndone\n', '7'])
  })

  test('the self-check passes', async context => {
    needs(context, 'pwsh')
    const { command, stdout, exitCode, codes } = pwsh.selfCheck
    const { result, flow, statuses } = await recordedPwsh(command)
    expect(result).toEqual({ stdout: `${stdout}\n`, stderr: '', exitCode })
    expect(Object.fromEntries(flow.steps.map(step => [step.text, statuses(step).codes?.[0]]))).toMatchObject(codes)
  })

  test('PowerShell finds nothing suspicious in the script', async context => {
    needs(context, 'pwsh')
    const check = `[scriptblock].GetMethod('CheckSuspiciousContent', [Reflection.BindingFlags]'NonPublic, Static')`
    const command = `$env:CONTROL, $env:SCRIPT | % { '[' + ${check}.Invoke($null, [scriptblock]::Create($_).Ast) + ']' }`
    const env = { CONTROL: '$a.PSObject.Properties', SCRIPT: pwsh.startupFile.text }
    expect(await barePwsh(command, { env })).toEqual({ stdout: '[Properties]\n[]\n', stderr: '', exitCode: 0 })
  })

  test('after a script of many function calls, programs are still seen, and nothing counts as skipped', async context => {
    needs(context, 'pwsh')
    const command = "./calls.ps1; x 4; Get-Item notes.txt; if ($false) { x 5 }; 'end'"
    const { flow, statuses } = await recordedPwsh(command, withStandIns(scratch()))
    const steps = flow.steps.filter(step => STAND_IN.test(step.invocation.name))
    expect(steps.map(step => wordFor(statuses(step)))).toEqual(['6', '4', '?', '?'])
  })

  test('a script that waits for job 1 gets its own', async context => {
    needs(context, 'pwsh')
    const { result, refusal } = await recordedPwsh('x 0; Set-Location tools; ./jobs.ps1', withStandIns(scratch()))
    expect([result.stdout, refusal]).toEqual(['Completed\n', expect.stringContaining('in a script that it runs')])
  })

  test('after too many look-ups the rest is unknown, not skipped', async context => {
    needs(context, 'pwsh')
    const { flow, statuses } = await recordedPwsh('x 3; 1..2300 | % { Out-Null }; x 4', withStandIns(scratch()))
    expect([flow.steps[0], flow.steps.at(-1)].map(step => wordFor(statuses(step)))).toEqual(['3', '?'])
  })
})

describe('the plan', () => {
  const planOf = (command, catalogue = CATALOGUE) => pwsh.plan(command, analyse(command, 'pwsh', catalogue))

  test.each(['grep x f 2>$null', 'ls nope; "done"', '& $tool', 'Write-Error a; b'])('records %j', command =>
    expect(planOf(command).refusal).toBeUndefined(),
  )

  test.each([
    'Get-ChildItem src | Select-Object Name; "done"',
    'Remove-Item out -ErrorAction SilentlyContinue; "done"',
    'Set-PSDebug -Trace 1; x',
    'x; (Start-ThreadJob { 1 }).Id',
    'x; (Get-Module).Name',
    'x; $MyInvocation.MyCommand.Definition',
    'x; $global:LASTEXITCODE = 0',
    'x; $Error.Clear()',
    'try { x } catch { $_.InvocationInfo.Line }',
    'try { x } catch { $_ | ConvertTo-Json }',
    'x; $Error[0] | Format-List * -Force',
    'Start-Transcript log.txt; x',
    'x; ps -o args= -p $PID',
    `x ${'a'.repeat(20_000)}`,
  ])('leaves %#  alone', command => expect(planOf(command).refusal).toBeDefined())

  test("puts only the script's call on the command line", () => {
    const launch = planOf('x').amend({ argv: ['pwsh', '-Command', 'x'] }, { kind: 'file', path: 'log' }, "it's.ps1")
    expect(launch).toEqual({ argv: ['pwsh', '-Command', "& 'it''s.ps1'; x"], env: { DSH_STEPS_FILE: 'log' } })
  })

  test('leaves Write-Error alone on Windows, where 5.1 would quote the recorder', () =>
    expect(planOf('Write-Error a; b', answerCatalogue('win32')).refusal).toBeDefined())

  test.each([
    ['x; Get-ChildItem $env:TEMP', true],
    ['x; Remove-Item c:/temp/*', true],
    ['x > $env:TEMP\\a.log; x (Join-Path $env:TEMP "b.log")', false],
  ])('%j looks into the temporary folder: %s', (command, looks) =>
    expect(planOf(command).looksInto('C:\\Temp')).toBe(looks),
  )
})

describe('a log', () => {
  const flow = analyse('x; y; z', 'pwsh', CATALOGUE)
  const statusesIn = (text, isCut = false) => flow.steps.map(pwsh.decode(flow, { text, isCut }, 0)).map(wordFor)
  const START =
    'Start\nT|17|0\nL|True||True|3|||Cmdlet|Out-Null\nL|True||True|2|10||Application|x\nL|False|3010|False|2|13||Application|y\n'
  const exit = (first, second) => `L|${first}|True|0||||\nL|${second}|True|0||||\nEnd`

  test("keeps Windows' large codes", () =>
    expect(statusesIn(START + exit('False|-1073741819', 'True|-1073741819'))).toEqual(['3010', '-1073741819', '-']))

  test('that is cut short leaves the rest unknown', () =>
    expect(statusesIn(`${START}L|False|4`, true)).toEqual(['3010', '?', '?']))

  test('whose count of writes grows by itself shows a write only by a new code', () =>
    expect(statusesIn(START + exit('False|3010', 'False|3010'))).toEqual(['3010', '?', '-']))

  test.each(['', 'text\nEnd'])('such as %j tells nothing', text =>
    expect(pwsh.decode(flow, { text, isCut: false }, 0)).toBeUndefined(),
  )
})
