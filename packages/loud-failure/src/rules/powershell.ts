import type { Rule, RuleExamples } from 'dsh-exit-core'

export const rules: Rule[] = [
  {
    id: 'windows-command-not-recognized',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of PowerShell 7.6; the forms for cmd.exe and Windows PowerShell were not run',
    message: 'A command was not found, so that step never ran. Install it or correct the name.',
    cues: ['is not recognized as', '不是内部或外部命令', '项识别为 cmdlet'],
    // An error record starts with the missing name. Other text before it means that the script caught the error.
    pattern:
      /^(?:(?:(\S{1,200}) ?: The term '\1|(?:&|\.) ?: The term '[^']{1,200}|(?: {1,12}\| )?(?:The term )?'[^']{1,200})' (?:is not recognized as (?:an internal or external command|(?:a|the) name of a)|不是内部或外部命令)|\S{1,200} ?: 无法将.{1,200}项识别为 cmdlet)/,
  },
  {
    id: 'powershell-native-command-error',
    action: 'context',
    kind: 'warning',
    source: 'runs of PowerShell 7.6',
    message: "PowerShell caught a program's stderr as an error. Check $LASTEXITCODE to see whether it failed.",
    cues: ['NativeCommandError'],
    pattern: /NativeCommandError/,
  },
  {
    id: 'powershell-error-record',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    shell: 'pwsh',
    source: 'runs of PowerShell 7.6',
    message: 'A PowerShell statement failed and the script went on. Fix it and run it again.',
    cues: [
      'Get-',
      'Set-',
      'New-',
      'Add-',
      '-Item',
      '-Object',
      '-Json',
      '-Csv',
      '-Path',
      '-String',
      '-File',
      '-Module',
      '-Archive',
      '-Process',
      '-Error',
      'Invoke-',
      'Exception:',
      'InvalidOperation:',
      'InvalidArgument:',
      'ParserError:',
      'CategoryInfo',
    ],
    pattern:
      /^(?:[A-Z][a-z]{1,12}(?:From|To|Each)?-[A-Z][A-Za-z]{1,30}|\w{0,40}Exception|Invalid(?:Operation|Argument)|ParserError) ?:(?: |$)|^ {4}\+ CategoryInfo {2}/,
    unless: /NativeCommandError/,
  },
]

export const examples: RuleExamples = {
  'windows-command-not-recognized': {
    hits: [
      {
        tool: 'pwsh',
        command: 'pandocc in.md; Write-Output done',
        stdout: 'done\n',
        stderr:
          "pandocc: The term 'pandocc' is not recognized as a name of a cmdlet, function, script file, or executable program.\nCheck the spelling of the name, or if a path was included, verify that the path is correct and try again.\n",
      },
    ],
    misses: [
      {
        why: 'the probe is caught',
        tool: 'pwsh',
        command: 'try { Get-Command bazel -ErrorAction Stop } catch { "missing: $($_.Exception.Message)" }',
        stdout:
          "missing: The term 'bazel' is not recognized as a name of a cmdlet, function, script file, or executable program.\nCheck the spelling of the name, or if a path was included, verify that the path is correct and try again.\n",
      },
    ],
  },
  'powershell-native-command-error': {
    hits: [
      {
        tool: 'pwsh',
        command: "sh -c 'echo oops >&2' 2>&1 | Select-Object FullyQualifiedErrorId",
        stdout: '\nFullyQualifiedErrorId\n---------------------\nNativeCommandError\n\n',
      },
    ],
    misses: [
      { why: 'stderr was not captured as an error', tool: 'pwsh', command: "sh -c 'echo fine'", stdout: 'fine\n' },
    ],
  },
  'powershell-error-record': {
    hits: [
      {
        tool: 'pwsh',
        command: 'Copy-Item app.dll out; "copied"',
        stdout: 'copied\n',
        stderr: "Copy-Item: Cannot find path '/project/app.dll' because it does not exist.\n",
      },
    ],
    misses: [
      {
        why: 'it is a warning',
        tool: 'pwsh',
        command: 'Write-Warning "remember to push"',
        stdout: 'WARNING: remember to push\n',
      },
    ],
  },
}
