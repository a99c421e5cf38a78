// PowerShell's cmdlets and error records.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureLine, FailureRule, SuccessLine } from '../../failures/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Kept, Output, Program, Use } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import { anyOf, countOf, hasOperand, NO_TESTS, TESTS_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const MUTE: Output = { kind: 'progress', none: true }
const FACTS: Output = { kind: 'facts' }
const FILTER: Output = { kind: 'progress' }
const PASSES_ALL: Output = { kind: 'progress', keeps: () => 'all' }
const WRITES_FILE: Output = { ...MUTE, copiedTo: 'operands' }
const FILTERS = words('convertfrom-json convertto-json convertfrom-csv export-csv group-object measure-command')
const LOOKS = words(`
  get-date get-member get-filehash get-itemproperty get-service get-ciminstance get-nettcpconnection resolve-path
  join-path split-path`)
const ERROR_ACTION = ['-erroraction', '-ea']

/** `flags` are the proven ones, with a colon after each that takes a value. Windows has more aliases. */
function cmdlet(name: string, aliases: string, flags: string, onWindows = ''): Program {
  const listOf = (text: string): string[] => words(text.replaceAll(':', '')).filter(Boolean)
  const valueFlags = listOf(
    words(flags)
      .filter(flag => flag.endsWith(':'))
      .join(' '),
  )
  return {
    names: [name],
    aliases: listOf(aliases),
    on: { win32: { aliases: listOf(`${aliases} ${onWindows}`) } },
    syntax: { style: 'cmdlet', valueFlags: [...valueFlags, ...ERROR_ACTION] },
    errors: { shown: 'labelled', provenFlags: listOf(flags), hiddenBy: ERROR_ACTION },
  }
}

/** A cmdlet that writes an error when it fails, as all do, but is trusted with no flag unless it is recorded. */
function unproven(name: string, aliases = '', onWindows = ''): Program {
  return { ...cmdlet(name, aliases, '', onWindows), errors: { shown: 'labelled' } }
}

/** On Windows, `mkdir` is a function that calls it. */
const NEW_ITEM: Program = { ...unproven('new-item', 'ni', 'mkdir md'), output: FILTER }

function keptBy(use: Use, firstFlags: string[], lastFlags: string[]): Kept | undefined {
  const others = [...use.flags].filter(flag => ![...firstFlags, ...lastFlags].includes(flag))
  const first = countOf(use, firstFlags, Infinity)
  const last = countOf(use, lastFlags, Infinity)
  if (others.length > 0 || Number.isNaN(first + last)) return undefined
  if (last < Infinity) return { last }
  return first < Infinity ? { first } : 'all'
}
const namesSomething = (step: Step): boolean => hasOperand(step) || step.invocation.flags.has('-name')
const runsScriptFile = ({ invocation }: Step): boolean => /\.ps1$/i.test(invocation.path)
/** The start of a record's message: after the name that signs it, or on a line of its own in a longer command. */
const MESSAGE = String.raw`^(?:\S{1,200} ?: | {1,12}\| )`
const BAD_PARAMETER = [
  'A parameter cannot be found that matches',
  'A positional parameter cannot be found',
  'Parameter cannot be processed because',
  'Missing an argument for parameter',
]
/** Windows PowerShell 5.1 translates a message, and breaks it at the console's width. Its exception's name stays. */
const category = (exception: string): FailureLine => ({
  cues: [exception],
  pattern: new RegExp(String.raw`^ {0,8}\+ CategoryInfo {2}.{0,300}${exception}`),
  tellsNoCause: true,
})
const NOUNS = words('Item Object Json Csv Path String File Module Archive Process Error Location Service Content')
const ANSWER_RUNS = "runs of PowerShell 7.6; Windows PowerShell 5.1's form was not run"
const PESTER = "Pester's documentation and users' reports; not run"
const PESTER_PASSED = /^(?:Tests Passed: [1-9]\d*,|Passed: [1-9]\d*) Failed: 0,? Skipped: /

export const programs: Program[] = [
  {
    names: ['write-output'],
    aliases: ['echo', 'write'],
    output: { kind: 'arguments' },
    errors: { shown: 'never-fails', provenFlags: [] },
  },
  {
    names: ['write-host', 'write-warning'],
    output: { kind: 'arguments' },
    errors: { shown: 'never-fails', provenFlags: [] },
  },
  { ...cmdlet('set-location', 'cd sl chdir', '-path: -literalpath:'), output: MUTE },
  { ...cmdlet('push-location', 'pushd', '-path: -literalpath:'), output: MUTE },
  { ...cmdlet('pop-location', 'popd', ''), output: MUTE },
  { ...cmdlet('get-location', 'pwd gl', ''), output: { kind: 'facts', neverEmpty: true } },
  {
    ...cmdlet(
      'get-content',
      'type gc',
      // A path is left as an operand, so that we know which file it shows.
      '-path -literalpath -raw -tail: -totalcount: -first: -last: -encoding:',
      'cat',
    ),
    output: { kind: 'stored', keeps: use => keptBy(use, ['-totalcount', '-first', '-head'], ['-tail', '-last']) },
  },
  {
    ...cmdlet('select-string', 'sls', '-path: -pattern: -simplematch -casesensitive -notmatch -context: -list -quiet'),
    output: { kind: 'stored' },
  },
  { ...cmdlet('get-childitem', 'dir gci', '-path: -literalpath: -name -file -directory -force', 'ls'), output: FACTS },
  { ...cmdlet('get-item', 'gi', '-path: -literalpath: -force'), output: FACTS },
  { ...cmdlet('test-path', '', '-path: -literalpath:'), output: FACTS },
  { ...cmdlet('get-command', 'gcm', '-name: -all'), output: FACTS },
  { ...cmdlet('get-process', 'gps', '-name:', 'ps'), output: FACTS },
  {
    ...cmdlet('select-object', 'select', '-first: -last: -skip: -property: -expandproperty: -unique'),
    output: {
      kind: 'progress',
      keeps: use => keptBy(use, ['-first'], ['-last']),
      stopsReading: use => hasFlag(use, ['-first', '-index']) && !use.flags.has('-wait'),
      endsPipeline: true,
    },
  },
  { ...cmdlet('out-string', '', '-stream -width:'), output: PASSES_ALL },
  { ...cmdlet('out-host', 'oh', ''), output: PASSES_ALL },
  { ...cmdlet('tee-object', '', '-filepath: -append', 'tee'), output: { ...PASSES_ALL, copiedTo: 'operands' } },
  { ...cmdlet('sort-object', '', '-descending -unique -property:', 'sort'), output: FILTER },
  { ...cmdlet('measure-object', 'measure', '-line'), output: FILTER },
  { ...cmdlet('format-list', 'fl', ''), output: FILTER },
  { ...cmdlet('format-table', 'ft', '-autosize'), output: FILTER },
  { ...cmdlet('where-object', 'where ?', ''), output: FILTER },
  { ...cmdlet('foreach-object', 'foreach %', ''), output: FILTER },
  { ...cmdlet('out-null', '', ''), output: MUTE },
  { ...cmdlet('start-sleep', '', '-seconds: -milliseconds:', 'sleep'), output: MUTE },
  { ...unproven('remove-item', 'del erase rd ri', 'rm rmdir'), output: MUTE, mayHaveNothingToDo: true },
  { ...unproven('stop-process', 'spps', 'kill'), output: MUTE, mayHaveNothingToDo: true },
  // `New-Item log.txt -ErrorAction SilentlyContinue` makes sure that the file is there.
  { ...NEW_ITEM, variant: { ...NEW_ITEM, flags: ERROR_ACTION, mayHaveNothingToDo: true } },
  { ...unproven('copy-item', 'copy cpi', 'cp'), output: MUTE },
  { ...unproven('move-item', 'move mi', 'mv'), output: MUTE },
  { ...unproven('rename-item', 'ren rni'), output: MUTE },
  ...words('set-content add-content out-file').map(name => ({ ...unproven(name), output: WRITES_FILE })),
  ...FILTERS.map(name => ({ ...unproven(name), output: FILTER })),
  ...LOOKS.map(name => ({ ...unproven(name), output: FACTS })),
  { ...unproven('import-csv'), output: { kind: 'stored' } },
  {
    names: ['compare-object'],
    aliases: ['compare'],
    on: { win32: { aliases: ['compare', 'diff'] } },
    output: { kind: 'stored' },
  },
  { names: ['set-variable'], aliases: ['set', 'sv'] },
  { names: ['set-alias', 'new-alias', 'throw'], output: MUTE },
  { names: ['invoke-pester'], syntax: { style: 'cmdlet' }, output: { kind: 'tests' } },
  {
    names: ['pwsh', 'powershell'],
    syntax: { style: 'cmdlet', valueFlags: ['-executionpolicy'] },
    errors: { provenFlags: words('-noprofile -nologo -noninteractive') },
    wraps: {
      start: { after: ['-command', '-c'] },
      ownFailure: 'visible',
      script: 'words',
      language: 'pwsh',
      collapsesTo: 1,
    },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'windows-command-not-recognized',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of PowerShell 7.6; the forms for cmd.exe and Windows PowerShell were not run',
    message: 'A command was not found, so that step never ran.',
    // An error record starts with the missing name. Other text before it means that the script caught the error.
    lines: [
      {
        cues: ['is not recognized as', '不是内部或外部命令', '项识别为 cmdlet'],
        pattern:
          /^(?:(?:(\S{1,200}) ?: The term '\1|(?:&|\.) ?: The term '[^']{1,200}|(?: {1,12}\| )?(?:The term )?'[^']{1,200})' (?:is not recognized as (?:an internal or external command|(?:a|the) name of a)|不是内部或外部命令)|\S{1,200} ?: 无法将.{1,200}项识别为 cmdlet)/,
      },
      category('CommandNotFoundException'),
    ],
  },
  {
    // `rm -rf out`, `ls -la`, `rmdir /s /q out`
    id: 'powershell-bad-parameter',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: 'runs of PowerShell 7.5 for Windows under Wine; the form for Windows PowerShell 5.1 was not run',
    message: 'A cmdlet refused its arguments, so that step never ran.',
    lines: [
      { cues: BAD_PARAMETER, pattern: new RegExp(MESSAGE + anyOf(BAD_PARAMETER)) },
      category('ParameterBindingException'),
    ],
    when: { shell: 'pwsh' },
  },
  {
    // `node a.js 2>/dev/null`, on Windows
    id: 'powershell-dev-null',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source: 'runs of PowerShell 7.5 for Windows under Wine; the form for Windows PowerShell 5.1 was not run',
    message: 'Windows has no /dev/null, so the step that was sent there never ran.',
    lines: [
      { cues: [':\\dev\\null'], pattern: new RegExp(String.raw`${MESSAGE}.{1,80}[A-Z]:\\dev\\null`) },
      { cues: ['OpenError:'], pattern: /^OpenError: ?$/, tellsNoCause: true },
    ],
    when: { shell: 'pwsh', output: /[A-Z]:\\dev\\null/, step: ({ text }) => text.includes('/dev/null') },
  },
  {
    // `. .\.venv\Scripts\Activate.ps1`, or `npm`, which is npm.ps1
    id: 'powershell-script-refused',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    source:
      'runs of PowerShell 7.5 for Windows under Wine; the Chinese form and the one for unsigned scripts were not run',
    message: 'The execution policy refused a script, so that step never ran.',
    lines: [
      {
        cues: ['cannot be loaded', '无法加载文件'],
        pattern: new RegExp(
          String.raw`${MESSAGE}(?:File .{1,400}\.psm?1 cannot be loaded|无法加载文件 .{1,400}\.psm?1)`,
        ),
      },
      category('PSSecurityException'),
    ],
    when: { shell: 'pwsh', step: (step, flow) => runsScriptFile(step) || !flow.steps.some(runsScriptFile) },
  },
  {
    id: 'powershell-native-command-error',
    action: 'context',
    kind: 'warning',
    general: true,
    source: "runs of PowerShell 7.6; the form for Windows PowerShell is from users' reports, not run",
    message: "PowerShell caught a program's stderr as an error, which says nothing of its exit code.",
    lines: [{ cues: ['NativeCommandError'], pattern: /NativeCommandError/ }],
  },
  {
    id: 'powershell-error-record',
    action: 'error',
    kind: 'complaint',
    stderr: true,
    source: 'runs of PowerShell 7.6; Windows PowerShell 5.1 was not run',
    message: 'A PowerShell statement failed and the script went on.',
    lines: [
      {
        cues: ['Get-', 'Set-', 'New-', 'Add-', 'Invoke-', ...NOUNS.map(noun => `-${noun}`)],
        pattern: new RegExp(
          `^(?:(?:Get|Set|New|Add|Invoke)-[A-Z][A-Za-z]{1,30}|[A-Z][A-Za-z]{1,14}-${anyOf(NOUNS)}[A-Za-z]{0,20}) ?:(?: |$)`,
        ),
      },
      {
        cues: ['Exception', 'InvalidOperation', 'InvalidArgument', 'ParserError'],
        pattern: /^(?:\w{0,40}Exception|Invalid(?:Operation|Argument)|ParserError) ?:(?: |$)/,
      },
      // `x > missing/log`
      { cues: ['OpenError:'], pattern: /^OpenError:(?: |$)/, fromShell: true },
      { labelled: true, cues: [], pattern: /^[A-Z][a-zA-Z]{1,14}-[A-Z][A-Za-z]{1,40} ?:(?: |$)/ },
      { cues: ['CategoryInfo'], pattern: /^ {0,4}\+ CategoryInfo {2}(?!.{0,300}(?:NotSpecified|RemoteException))/ },
    ],
    // In a command of several lines, the message stands below the excerpt.
    detail: /^ {1,12}\| (?![ ~]{0,500}$)/,
    general: true,
    when: { shell: 'pwsh' },
  },
  {
    // Invoke-Pester sets no exit code unless it is asked to.
    id: 'pester-failed',
    ...TESTS_FAILED,
    failsWithZero: true,
    programs: ['invoke-pester'],
    source: PESTER,
    lines: [
      { cues: ['Failed: '], pattern: /^(?:Tests Passed: \d+,|Passed: \d+) Failed: [1-9]\d*,? Skipped: / },
      { cues: [' failed: '], pattern: /^(?:Container|BeforeAll \\ AfterAll) failed: [1-9]/ },
    ],
  },
  {
    id: 'pester-no-tests',
    ...NO_TESTS,
    programs: ['invoke-pester'],
    source: PESTER,
    lines: [{ cues: ['Passed: 0'], pattern: /^(?:Tests Passed: 0, Failed: 0,|Passed: 0 Failed: 0 Skipped: )/ }],
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['invoke-pester'],
    pattern: PESTER_PASSED,
    passed: PESTER_PASSED,
    unless: words('-output -show -quiet -configuration'),
    source: PESTER,
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'get-command',
    commands: ['get-command'],
    codes: [1],
    reason: 'not found',
    when: namesSomething,
    errors: 'none',
    harmless: /^Get-Command: The term '[^']{1,200}' is not recognized|^Check the spelling of the name/,
    errorId: 'CommandNotFoundException,Microsoft.PowerShell.Commands.GetCommandCommand',
    source: ANSWER_RUNS,
  },
  {
    id: 'get-process',
    commands: ['get-process'],
    codes: [1],
    reason: 'no matching process',
    when: namesSomething,
    errors: 'none',
    harmless: /^Get-Process: Cannot find a process with the name/,
    errorId: 'NoProcessFoundForGivenName,Microsoft.PowerShell.Commands.GetProcessCommand',
    source: ANSWER_RUNS,
  },
]

export const examples: Examples = {
  failures: {
    'windows-command-not-recognized': {
      hits: [
        // Written from users' reports.
        {
          tool: 'pwsh',
          command: 'touch a; "done"',
          stdout: 'done',
          stderr: [
            'touch : Die Benennung "touch" wurde nicht als Name eines Cmdlet erkannt.',
            '    + CategoryInfo          : ObjectNotFound: (touch:String) [], CommandNotFoundException',
          ],
        },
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
    'powershell-bad-parameter': {
      hits: [
        {
          tool: 'pwsh',
          command: 'Remove-Item -rf out; "done"',
          stdout: 'done',
          stderr: "Remove-Item: A parameter cannot be found that matches parameter name 'rf'.",
        },
        // Written from users' reports.
        {
          tool: 'pwsh',
          command: 'Get-ChildItem -la; "done"',
          stdout: 'done',
          stderr: [
            'Get-ChildItem : 找不到与参数名称“la”匹配的参数。',
            '所在位置 行:1 字符: 143',
            '+ ... Get-ChildItem -la; "done"',
            '+                   ~~~',
            '    + CategoryInfo          : InvalidArgument: (:) [Get-ChildItem]，ParameterBindingException',
          ],
        },
      ],
      misses: [
        {
          why: 'a fallback provides for it',
          tool: 'pwsh',
          command: 'Get-ChildItem -la || Get-ChildItem -Name',
          stdout: 'a.txt',
          stderr: "Get-ChildItem: A parameter cannot be found that matches parameter name 'la'.",
        },
      ],
    },
    'powershell-dev-null': {
      hits: [
        {
          tool: 'pwsh',
          command: 'node a.js >/dev/null\n"done"',
          stdout: 'done',
          stderr: [
            'OpenError: ',
            'Line |',
            '   1 |  node a.js >/dev/null',
            '     |  ~~~~~~~~~~~~~~~~~~~~',
            "     | Could not find a part of the path 'C:\\dev\\null'.",
          ],
        },
        {
          tool: 'pwsh',
          command: 'node a.js 2>/dev/null; "done"',
          stdout: 'done',
          stderr: "OpenError: Could not find a part of the path 'C:\\dev\\null'.",
        },
      ],
      misses: [{ why: 'the file exists here', tool: 'pwsh', command: 'node a.js 2>/dev/null; "done"', stdout: 'done' }],
    },
    'powershell-script-refused': {
      hits: [
        {
          tool: 'pwsh',
          command: '. .\\s.ps1; "done"',
          stdout: 'done',
          stderr: '.: File C:\\app\\s.ps1 cannot be loaded because running scripts is disabled on this system.',
        },
        // Written from users' reports.
        {
          tool: 'pwsh',
          command: 'npm test; "done"',
          stdout: 'done',
          stderr: [
            'npm : 无法加载文件 C:\\Program Files\\nodejs\\npm.ps1，因为在此系统上禁止运行脚本。',
            '所在位置 行:1 字符: 129',
            '    + CategoryInfo          : SecurityError: (:) [], PSSecurityException',
          ],
        },
      ],
      misses: [
        {
          why: 'the log is only displayed',
          tool: 'pwsh',
          command: 'Get-Content ci.log',
          stdout: [
            'start',
            '.: File C:\\app\\s.ps1 cannot be loaded because running scripts is disabled on this system.',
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
          command: 'node a.js > /nope/log; "done"',
          stdout: 'done',
          stderr: "OpenError: Could not find a part of the path 'Z:\\nope\\log'.",
        },
        {
          tool: 'pwsh',
          command: 'Wait-Job 99; "done"',
          stdout: 'done',
          stderr:
            'Wait-Job: The command cannot find a job with the job ID 99. Verify the value of the Id parameter and then try the command again.',
        },
        {
          tool: 'pwsh',
          command: "$null.Trim(); 'done'",
          stdout: 'done',
          stderr: 'InvalidOperation: You cannot call a method on a null-valued expression.',
        },
        {
          tool: 'pwsh',
          command: '$ErrorView = "NormalView"; Copy-Item a b; "done"',
          stdout: 'done',
          stderr: [
            "Copy-Item : Cannot find path '/project/a' because it does not exist.",
            'At line:1 char:28',
            '+ $ErrorView = "NormalView"; Copy-Item a b; "done"',
            '+                            ~~~~~~~~~~~~~',
            '+ CategoryInfo          : ObjectNotFound: (/project/a:String) [Copy-Item], ItemNotFoundException',
            '+ FullyQualifiedErrorId : PathNotFound,Microsoft.PowerShell.Commands.CopyItemCommand',
          ],
        },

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
        {
          why: 'it reports an answer',
          tool: 'pwsh',
          command: '$PSNativeCommandUseErrorActionPreference = $true; git diff --quiet; "compared"',
          stdout: 'compared',
          stderr: 'NativeCommandExitException: Program "git" ended with non-zero exit code: 1 (0x01).',
        },
        {
          why: 'it reports a code that the command handles',
          tool: 'pwsh',
          command: '$PSNativeCommandUseErrorActionPreference = $true; git pull; if ($LASTEXITCODE) { "offline" }',
          stdout: 'offline',
          stderr: 'NativeCommandExitException: Program "git" ended with non-zero exit code: 1 (0x01).',
        },
      ],
    },
    // Written from Pester's documentation.
    'pester-failed': {
      hits: [
        {
          tool: 'pwsh',
          command: 'Invoke-Pester',
          stdout: 'Tests Passed: 3, Failed: 2, Skipped: 0, Inconclusive: 0, NotRun: 0',
        },
        { tool: 'pwsh', command: 'Invoke-Pester', stdout: 'Container failed: 1' },
      ],
      misses: [
        {
          why: 'the run passed',
          tool: 'pwsh',
          command: 'Invoke-Pester',
          stdout: 'Tests Passed: 5, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 0',
        },
      ],
    },
    'pester-no-tests': {
      hits: [
        { tool: 'pwsh', command: 'Invoke-Pester', stdout: 'Passed: 0 Failed: 0 Skipped: 2 Pending: 0 Inconclusive: 0' },
        {
          tool: 'pwsh',
          command: 'Invoke-Pester -Tag nothing',
          stdout: 'Tests Passed: 0, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 5',
        },
      ],
      misses: [
        {
          why: 'a test ran',
          tool: 'pwsh',
          command: 'Invoke-Pester -Tag fast',
          stdout: 'Tests Passed: 1, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 4',
        },
      ],
    },
  },
  programs: {
    'write-output,write-host,write-warning,out-null': { notRun: 'they only print or drop what they are given' },
    'set-location,push-location,get-content,get-childitem,get-item,get-command,get-process': {
      fails: ['@ missing', '@', '@ -missing', '@ -ErrorAction missing'],
      values: { '-path': 'missing', '-literalpath': 'missing', '-name': 'missing', '-encoding': 'utf8' },
    },
    'pop-location,get-location,select-string,test-path,select-object,out-string,out-host,tee-object,sort-object,measure-object,format-list,format-table,where-object,foreach-object,start-sleep':
      { fails: ['@ -missing'], values: { '-width': '80' } },
    'pwsh,powershell': { fails: ['@ -c missing'] },
  },
  answers: {
    'get-command': {
      tool: 'pwsh',
      answer: 'Get-Command nosuchprogram -ErrorAction SilentlyContinue',
      error: 'Get-Command -Missing git',
    },
    'get-process': { tool: 'pwsh', answer: 'Get-Process nosuchprogram', error: 'Get-Process -Id abc' },
  },
  successes: [
    // Written from Pester's documentation.
    {
      tool: 'pwsh',
      command: 'Invoke-Pester; "done"',
      stdout: ['Tests Passed: 5, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 0', 'done'],
    },
  ],
}
