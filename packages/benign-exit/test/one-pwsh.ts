// Starting PowerShell takes half a second, so one process runs many cmdlets. Each gives what it would have given alone.
import { run } from '../../core/test/support.ts'

const END = '\0'
// A command stays on the first line of its block, because an error on a later line is printed in another form.
const SCRIPT = `$start = $PWD
foreach ($command in $env:COMMANDS | ConvertFrom-Json) {
  Set-Location $start
  $ok = $false
  . ([scriptblock]::Create($command + '; $ok = $?')) | Out-Host
  [Console]::Out.Write("\`0$([int]!$ok)\`0")
  [Console]::Error.Write("\`0")
}`

export function runInOnePwsh(commands, cwd) {
  const all = run(SCRIPT, { cwd, tool: 'pwsh', env: { COMMANDS: JSON.stringify(commands) } })
  const [stdouts, stderrs] = [all.stdout.split(END), all.stderr.split(END)]
  if (stderrs.length !== commands.length + 1) throw new Error(`PowerShell stopped early: ${stderrs.at(-1)}`)
  return commands.map((command, at) => ({
    tool: 'pwsh',
    command,
    exitCode: Number(stdouts[2 * at + 1]),
    stdout: stdouts[2 * at],
    stderr: stderrs[at],
  }))
}
