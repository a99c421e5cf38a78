# The status recorder of the loud-failure and benign-exit plugins for DeepSeek Harness.
#
# PowerShell keeps only the last program's exit code. This script notes that code each time a command is looked up,
# and writes the notes to the file named by DSH_STEPS_FILE as PowerShell exits. The plugin then reads and deletes the
# file. It holds command names, numbers and error categories, and no argument or output.
# The script starts no program and uses no network. "recordStatuses: false" in the plugins' config turns it off.
#
# It uses only what Windows PowerShell 5.1 has, and leaves no variable, function or breakpoint behind.
# PowerShell takes milliseconds to compile each new kind of operation. So "-in" stands for "-eq" and "-join" for a
# conversion to text, and the rare work is in script blocks, which are compiled only if they run.

$logPath = $env:DSH_STEPS_FILE
$env:DSH_STEPS_FILE = $null

# This fails in a restricted language mode, and nothing is recorded then.
try { [IO.File]::AppendAllText($logPath, "Start`n") } catch { return }

# The state is data of the process, because a script could list or remove a variable.
#   0: the notes   1: an entry for each look-up after the first 200   2: the file
[AppDomain]::CurrentDomain.SetData('DshSteps', ([Collections.ArrayList]::new(), [Collections.ArrayList]::new(), $logPath))

# A note has the look-up, $?, the last exit code and the call stack. It is made in a condition, because a statement
# would change $?.
$ExecutionContext.InvokeCommand.PostCommandLookupAction = {
    if ([AppDomain]::CurrentDomain.GetData('DshSteps')[0].Add((
                $_,
                $?,
                $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE'),
                @($Host.Runspace.Debugger.GetCallStack())
            )) -in 200 -and
        # So as not to slow a long loop, only programs and scripts are noted after that, and nothing after 2,000 more.
        ($ExecutionContext.InvokeCommand.PostCommandLookupAction = {
            if ($_.Command.CommandType -notin 'Function', 'Cmdlet' -and
                [AppDomain]::CurrentDomain.GetData('DshSteps')[0].Add((
                        $_,
                        $?,
                        $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE'),
                        @($Host.Runspace.Debugger.GetCallStack())
                    )) -in -1 -or
                [AppDomain]::CurrentDomain.GetData('DshSteps')[1].Add($null) -in 2000 -and
                ($ExecutionContext.InvokeCommand.PostCommandLookupAction = $null)) { }
        })) { }
}

$writeLog = {
    $succeeded = $?
    try {
        $notes = [AppDomain]::CurrentDomain.GetData('DshSteps')[0]
        $first = @($notes)[0]
        $commandText = $first[3][2].Position.StartScriptPosition.GetFullScript()

        # Two last notes, with no call stack. The second shows whether a code can seem new with nothing having run.
        foreach ($turn in 1, 2) {
            $code = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
            $null = $notes.Add(($first[0], $succeeded, $code, @()))
        }
        $lastCode = $null

        $lines = @(
            'T', $commandText.Length, @([AppDomain]::CurrentDomain.GetData('DshSteps')[1]).Length -join '|'
            foreach ($note in @($notes)) {
                $lookup = $note[0]
                $stack = $note[3]
                $type = -join $lookup.Command.CommandType
                $offset = $isGuarded = $null

                # What an alias stands for, and whether a script always ends with "exit".
                if ($type -in 'Alias', 'ExternalScript') {
                    . {
                        $command = $lookup.Command
                        if ($type -eq 'Alias') { $command = $command.ResolvedCommand }
                        $type = [string]$command.CommandType
                        if ($type -eq 'ExternalScript') {
                            $body = $command.ScriptBlock.Ast.EndBlock
                            $endsInExit = @($body.Statements)[-1] -match '^exit\b'
                            if ($endsInExit -and $body -notmatch '\breturn\b') { $type = 'ExitingScript' }
                        }
                    }
                }

                # Where the statement is in the command. In a script: whether the next one exits if this one fails.
                if ($stack.Length -notin 0, 1) {
                    $place = $stack[1].Position
                    $source = $place.StartScriptPosition.GetFullScript()
                    if ($source -cin $commandText) { $offset = $place.StartOffset }
                    elseif ($type -notin 'Function', 'Cmdlet') {
                        . {
                            $guard = '^[\s;]*if ?\((\$LASTEXITCODE( -ne 0)?|(-not |!)\$\?)\)\s*\{[^{}]*\bexit\b'
                            if ($place.File) { $isGuarded = $source.Substring($place.EndOffset) -match $guard }
                        }
                    }
                }

                # Each write to $LASTEXITCODE makes a new object, even for the same number.
                $isStale = [object]::ReferenceEquals($note[2], $lastCode)
                $lastCode = $note[2]
                'L', $isStale, $lastCode, $note[1], $stack.Length, $offset, $isGuarded, $type, $lookup.CommandName -join '|'
            }

            # Where each error happened, and its category.
            if (@($global:Error).Length -notin 0) {
                & {
                    foreach ($record in $global:Error.ToArray()) {
                        $place = $record.InvocationInfo
                        $offset = $null
                        if ($place.ScriptLineNumber -and -not $place.ScriptName -and $commandText.Contains($place.Line)) {
                            $lineStart = [regex]::Matches($commandText, '(?m)^')[$place.ScriptLineNumber - 1].Index
                            $offset = $lineStart + $place.OffsetInLine - 1
                        }
                        'E', $offset, $record.CategoryInfo.Category, $place.InvocationName -join '|'
                    }
                }
            }
            'End'
        )
        [IO.File]::AppendAllText([AppDomain]::CurrentDomain.GetData('DshSteps')[2], $lines -join "`n")
    }
    catch {
        # A log with no end tells the plugin nothing, and the command must see no error of ours.
        return
    }
}

# This does what "Register-EngineEvent -SupportEvent" does, without the time to load a module.
$null = $ExecutionContext.Events.SubscribeEvent($null, '', 'PowerShell.Exiting', $null, $writeLog, $true, $false)

# The first note. Its call stack leads to the command's text.
Out-Null
