// The one line that goes before the harness's own preamble. log.ts says what it writes.
//
// It uses only what Windows PowerShell 5.1 has. It leaves no variable or function for the command to see, sets no
// breakpoint, and has no double quote for a launcher to mangle. It has no word that PowerShell takes for suspicious,
// such as `Properties`: that would put the whole command into Windows' event log as a warning.

/** After this many look-ups the hook takes itself off, so that it cannot slow a long loop. */
const MAX_LOOKUPS = 2000

/** PowerShell also takes the typographic single quotes as quotes. */
const quoted = (text: string): string => `'${text.replace(/['\u2018-\u201B]/g, '$&$&')}'`

/** The look-ups are data of the process. A variable could be listed, or removed by a script. */
const PROCESS = '[AppDomain]::CurrentDomain'
const LOOKUPS = `${PROCESS}.GetData('DshLookups')`
const HOOK = '$ExecutionContext.InvokeCommand.PostCommandLookupAction'
/** Reading the variable itself would be an error under Set-StrictMode, before the first program has run. */
const LAST_CODE = "$ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')"

/** Runs as PowerShell looks a command up. All of it is a condition, since a statement would change `$?`. */
const NOTE_LOOKUP = `
  if (${LOOKUPS}.Add(($_, $?, ${LAST_CODE},
    ($dshStack = @($Host.Runspace.Debugger.GetCallStack())).Length, $dshStack[1].Position)) -in ${MAX_LOOKUPS}
    -and (${HOOK} = $null)) { }`

/** `if ($LASTEXITCODE -ne 0) { exit 1 }`, right after a statement of a script. */
const EXITS_ON_FAILURE = String.raw`^[\s;]*if ?\((\$LASTEXITCODE( -ne 0)?|(-not |!)\$\?)\)\s*\{[^{}]*\bexit\b`

// PowerShell compiles each kind of operation on its first use, at a few milliseconds each, and a script block only
// when it runs. So the usual look-up gets few operations, the rare ones are in blocks, and log.ts does the sums.
// `-in` stands for `-eq`, and `-join` for `[string]`, because they need no compiling.

/** For an alias or a script: what it really is. */
const RESOLVE_TYPE = `
  $command = $lookup.Command;
  if ($type -eq 'Alias') { $command = $command.ResolvedCommand; $type = [string]$command.CommandType };
  if ($type -eq 'ExternalScript') { $body = $command.ScriptBlock.Ast.EndBlock;
    if (@($body.Statements)[-1] -match '^exit\\b' -and $body -notmatch '\\breturn\\b') { $type = 'ExitingScript' } }`

/** For a look-up from inside a script. */
const FIND_GUARD = `
  if ($at.File -and $type -ne 'Cmdlet') {
    $guarded = $at.StartScriptPosition.GetFullScript().Substring($at.EndOffset) -match '${EXITS_ON_FAILURE}' }`

/** Each write to `$LASTEXITCODE` makes a new object, even for the same number. That tells a new code from a stale one. */
const LOOKUP_LINES = `
  foreach ($each in @(${LOOKUPS})) {
    $lookup = $each[0]; $at = $each[4]; $type = -join $lookup.Command.CommandType; $offset = $guarded = $source = $null;
    if ($type -in 'Alias', 'ExternalScript') { . { ${RESOLVE_TYPE} } };
    if ($each[3] -notin 0, 1) { $source = $at.StartScriptPosition.GetFullScript() };
    if ($text -in $null) { $text = $source };
    if ($source -cin $text) { $offset = $at.StartOffset } elseif ($source -notin $null) { . { ${FIND_GUARD} } };
    'L', [object]::ReferenceEquals($each[2], $code), $each[2], $each[1], $each[3], $offset, $guarded, $type, $lookup.CommandName -join '|';
    $code = $each[2] }`

const ERROR_LINES = `
  foreach ($each in $global:Error.ToArray()) {
    $at = $each.InvocationInfo; $offset = $null;
    if ($at.ScriptLineNumber -and -not $at.ScriptName -and $text.Contains($at.Line)) {
      $offset = [regex]::Matches($text, '(?m)^')[$at.ScriptLineNumber - 1].Index + $at.OffsetInLine - 1 };
    'E', $offset, $each.CategoryInfo.Category, $at.InvocationName -join '|' }`

/** Runs as PowerShell exits. Its own two look-ups note the last code. The prelude's, the first of all, has the text. */
const writeLog = (path: string, commandLength: number): string => `
  try {
    Out-Null; Out-Null;
    $text = $code = $null;
    $lines = @(${LOOKUP_LINES}; if (@($global:Error).Length -notin 0) { & { ${ERROR_LINES} } }; 'End');
    [IO.File]::AppendAllText(${quoted(path)}, (('T', $text.Length, ${commandLength} -join '|'), ($lines -join [char]10) -join [char]10))
  } catch { }`

/** `SubscribeEvent` does what `Register-EngineEvent -SupportEvent` does, without the time to load a module. */
export function prelude(path: string, commandLength: number): string {
  const script = `
    if (-join $ExecutionContext.SessionState.LanguageMode -in 'FullLanguage') {
      ${PROCESS}.SetData('DshLookups', [Collections.ArrayList]::new());
      ${HOOK} = { ${NOTE_LOOKUP} };
      $null = $ExecutionContext.Events.SubscribeEvent($null, '', 'PowerShell.Exiting', $null,
        { ${writeLog(path, commandLength)} }, $true, $false);
      Out-Null };`
  return `${script.replace(/ *\n\s*/g, ' ').trim()} `
}
