// PowerShell's cmdlets and error records.
import type { FailureRule } from '../failures/rule.ts'
import type { Program } from '../shell/program.ts'
import type { Examples } from './common.ts'

export const programs: Program[] = [
  { names: ['write-output'], aliases: ['echo'], output: { kind: 'arguments' }, errors: { shown: 'never-fails' } },
  { names: ['write-host'], output: { kind: 'arguments' }, errors: { shown: 'never-fails' } },
  {
    names: ['set-location'],
    aliases: ['cd', 'sl'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled', silentWith: /^-e/i },
  },
  {
    names: ['push-location'],
    aliases: ['pushd'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled', silentWith: /^-e/i },
  },
  {
    names: ['pop-location'],
    aliases: ['popd'],
    output: { kind: 'progress', none: true },
    errors: { shown: 'labelled', silentWith: /^-e/i },
  },
  {
    names: ['get-content'],
    aliases: ['type', 'gc'],
    output: { kind: 'stored' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['select-string'],
    aliases: ['sls'],
    output: { kind: 'stored' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['get-childitem'],
    aliases: ['dir', 'gci'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['get-item', 'test-path'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['get-location'],
    aliases: ['pwd'],
    output: { kind: 'facts' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['select-object'],
    aliases: ['select'],
    output: { kind: 'progress' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['sort-object', 'out-string', 'out-null', 'format-list', 'format-table', 'foreach-object', 'tee-object'],
    output: { kind: 'progress' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['measure-object'],
    aliases: ['measure'],
    output: { kind: 'progress' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  {
    names: ['where-object'],
    aliases: ['where'],
    output: { kind: 'progress' },
    errors: { shown: 'labelled', silentWith: /^-e[ar]/i },
  },
  { names: ['set-variable'], aliases: ['set'] },
]

export const failures: FailureRule[] = [
  {
    id: 'windows-command-not-recognized',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of PowerShell 7.6; the forms for cmd.exe and Windows PowerShell were not run',
    message: 'A command was not found, so that step never ran. Install it or correct the name.',
    // An error record starts with the missing name. Other text before it means that the script caught the error.
    lines: [
      {
        cues: ['is not recognized as', '不是内部或外部命令', '项识别为 cmdlet'],
        pattern:
          /^(?:(?:(\S{1,200}) ?: The term '\1|(?:&|\.) ?: The term '[^']{1,200}|(?: {1,12}\| )?(?:The term )?'[^']{1,200})' (?:is not recognized as (?:an internal or external command|(?:a|the) name of a)|不是内部或外部命令)|\S{1,200} ?: 无法将.{1,200}项识别为 cmdlet)/,
      },
    ],
  },
  {
    id: 'powershell-native-command-error',
    action: 'context',
    kind: 'warning',
    source: 'runs of PowerShell 7.6',
    message: "PowerShell caught a program's stderr as an error. Check $LASTEXITCODE to see whether it failed.",
    lines: [{ cues: ['NativeCommandError'], pattern: /NativeCommandError/ }],
  },
  {
    id: 'powershell-error-record',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of PowerShell 7.6',
    message: 'A PowerShell statement failed and the script went on. Fix it and run it again.',
    lines: [
      {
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
        ],
        pattern:
          /^(?:[A-Z][a-z]{1,12}(?:From|To|Each)?-[A-Z][A-Za-z]{1,30}|\w{0,40}Exception|Invalid(?:Operation|Argument)|ParserError) ?:(?: |$)/,
      },
      { cues: ['CategoryInfo'], pattern: /^ {4}\+ CategoryInfo {2}/ },
    ],
    when: { notOutput: /NativeCommandError/, shell: 'pwsh' },
  },
]

export const examples: Examples = {
  failures: {
    'windows-command-not-recognized': {
      hits: [
        {
          tool: 'pwsh',
          command: 'pandocc in.md; Write-Output done',
          stdout: 'done',
          stderr: [
            "pandocc: The term 'pandocc' is not recognized as a name of a cmdlet, function, script file, or executable program.",
            'Check the spelling of the name, or if a path was included, verify that the path is correct and try again.',
          ],
        },
      ],
      misses: [
        {
          why: 'the probe is caught',
          tool: 'pwsh',
          command: 'try { Get-Command bazel -ErrorAction Stop } catch { "missing: $($_.Exception.Message)" }',
          stdout: [
            "missing: The term 'bazel' is not recognized as a name of a cmdlet, function, script file, or executable program.",
            'Check the spelling of the name, or if a path was included, verify that the path is correct and try again.',
          ],
        },
      ],
    },
    'powershell-native-command-error': {
      hits: [
        {
          tool: 'pwsh',
          command: "sh -c 'echo oops >&2' 2>&1 | Select-Object FullyQualifiedErrorId",
          stdout: ['', 'FullyQualifiedErrorId', '---------------------', 'NativeCommandError', ''],
        },
      ],
      misses: [
        { why: 'stderr was not captured as an error', tool: 'pwsh', command: "sh -c 'echo fine'", stdout: 'fine' },
      ],
    },
    'powershell-error-record': {
      hits: [
        {
          tool: 'pwsh',
          command: 'Copy-Item app.dll out; "copied"',
          stdout: 'copied',
          stderr: "Copy-Item: Cannot find path '/project/app.dll' because it does not exist.",
        },
      ],
      misses: [
        {
          why: 'it is a warning',
          tool: 'pwsh',
          command: 'Write-Warning "remember to push"',
          stdout: 'WARNING: remember to push',
        },
      ],
    },
  },
}
