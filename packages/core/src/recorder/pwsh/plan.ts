// Is a command worth recording, and sure to behave the same when it is recorded?
import { isScript } from '../../shell/syntax/powershell/calls.ts'
import { isProgram } from '../../shell/syntax/powershell/commands.ts'
import { isVisible, losesStatus } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { HIDES_NO_STATUS } from '../backend.ts'
import type { Destination, Launch, Plan, Refusal } from '../backend.ts'
import { failsWithError } from './decode.ts'
import { scriptsOf } from './scripts.ts'

/** Windows allows a command line 32,767 characters, and quoting can double the command's. */
const MAX_COMMAND_CHARS = 14_000

/** Each look-up is compared with each call. */
const MAX_STEPS = 500

type Pitfall = [pattern: RegExp, refusal: string]

/** The command can meet the recorder by these, and so can a script that it runs. */
const PITFALLS_ANYWHERE: Pitfall[] = [
  [/PSDebug|PSBreakpoint|Trace-Command|CommandLookupAction/i, 'it traces itself'],
  // The exit handler takes a job's number, and is among the subscribers to events.
  [
    /-(?:As|Thread)?Job\b|\b(?:sajb|gjb|wjb|rcjb)\b|-(?:Engine|Object)?Event(?:Subscriber)?\b/i,
    'it starts a job or looks at events',
  ],
  // The command line starts with the recorder's call. npm.ps1 only asks whether there is one.
  [
    /(?:Start|Stop)-Transcript|GetCommandLineArgs|(?:\.|::)CommandLine\b|(?<!-not )\$MyInvocation\.(?:Line|PositionMessage)\b/i,
    'it reads the text of a command line',
  ],
]

const PITFALLS: Pitfall[] = [
  ...PITFALLS_ANYWHERE,
  [/Get-Module|\bgmo\b/i, 'it lists the loaded modules'],
  [/MyInvocation|InvocationInfo|CommandLine\b|\/cmdline\b|\$PID\b/i, 'it reads the text of a command line'],
  [/ErrorView|PositionMessage|OffsetInLine|Get-Error|\bgerr\b|ScriptStackTrace/i, "it prints an error's column"],
  // `catch { $_ | ConvertTo-Json }` has the line, and `$Error[0] | Format-List *` its column.
  [
    /(?:\$Error\b[^|;\n]{0,40}|\bcatch\b[^}]{0,200}\$(?:_|PSItem)(?:\.Exception)? *)\| *(?:ConvertTo-|Export-|Format-|f[lc]\b)/i,
    'it prints all of an error',
  ],
  [/\$ExecutionContext|LanguageMode|DshSteps/i, "it looks at the shell's own state"],
  [/LASTEXITCODE\}?[ \t]*(?:[-+*/%]?=|\+\+|--)|\$Error\.(?:Clear|Remove)/i, 'it changes a status itself'],
  [/\r(?!\n)/, 'it has a line break that the recorder cannot count'],
]

const pitfallIn = (text: string, pitfalls: Pitfall[]): string | undefined =>
  pitfalls.find(([pattern]) => pattern.test(text))?.[1]

/** `Copy-Item a b -ErrorAction SilentlyContinue; 'copied'`, but not the same with `Get-Item` or `Remove-Item`. */
function hidesCmdletError(step: Step, flow: Flow): boolean {
  const { output, mayHaveNothingToDo } = step.invocation.program
  const doesWork = output?.kind === 'progress' && !mayHaveNothingToDo
  const mayBeMuted = step.streams.stderr.to === 'nowhere' || (isVisible(step.streams.stderr) && Boolean(flow.altered))
  return failsWithError(step) && doesWork && mayBeMuted && losesStatus(step)
}

/** Even a program that stands alone is: PowerShell turns its code into 1. */
function isWorthRecording(flow: Flow): boolean {
  if (isScript(flow.tree) && flow.tree.calls.some(({ command }) => isProgram(command))) return true
  // On Linux and macOS, `ls` and `cat` are programs.
  return flow.steps.some(step => hidesCmdletError(step, flow) || isProgramHere(step))
}

function isProgramHere({ invocation: { name, program } }: Step): boolean {
  return /^\w+$/.test(name) && program.errors !== undefined
}

function whyNotRecorded(command: string, flow: Flow): string | undefined {
  if (command.length > MAX_COMMAND_CHARS || flow.steps.length > MAX_STEPS) return 'it is too long'
  // Windows PowerShell 5.1 names the whole script as the source of such an error.
  if (flow.catalogue.platform === 'win32' && /Write-Error/i.test(command)) return 'its error could quote the recorder'
  return pitfallIn(command, PITFALLS)
}

const TEMPORARY_FOLDER = /(?:\$env:(?:TEMP|TMP|TMPDIR)|GetTempPath\(\)\)?)[\\/]?\*?(?![\w\\/.-])/i
const onePathStyle = (path: string): string =>
  path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/\/\*?$/, '')

/** It names the folder itself, and not just a file there, as `Join-Path $env:TEMP a.log` does. */
function looksInto(folder: string, command: string, { steps }: Flow): boolean {
  if (TEMPORARY_FOLDER.test(command.replace(/Join-Path \$env:\w+ ['"]?\w/gi, ''))) return true
  return steps.some(step => step.invocation.args.some(({ value }) => onePathStyle(value) === onePathStyle(folder)))
}

/** PowerShell also takes the typographic single quotes as quotes. */
const quoted = (text: string): string => `'${text.replace(/['\u2018-\u201B]/g, '$&$&')}'`

/** The call goes before the harness's preamble, so that the excerpt in an error never shows it. */
function amend(launch: Launch, destination: Destination, script: string, flow: Flow): Launch | Refusal {
  if (destination.kind !== 'file') return { refusal: 'PowerShell can write its records only to a file' }
  const pitfall = pitfallIn(scriptsOf(flow, launch.cwd ?? '.').join('\n'), PITFALLS_ANYWHERE)
  if (pitfall) return { refusal: `in a script that it runs, ${pitfall}` }
  const argv = launch.argv.with(-1, `& ${quoted(script)}; ${launch.argv.at(-1)}`)
  return { ...launch, argv, env: { ...launch.env, DSH_STEPS_FILE: destination.path } }
}

export function plan(command: string, flow: Flow): Plan | Refusal {
  if (!isWorthRecording(flow)) return HIDES_NO_STATUS
  const refusal = whyNotRecorded(command, flow)
  if (refusal) return { refusal }
  return {
    looksInto: folder => looksInto(folder, command, flow),
    amend: (launch, destination, script) => amend(launch, destination, script, flow),
  }
}
