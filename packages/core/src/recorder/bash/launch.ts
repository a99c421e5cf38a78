// The variables that make bash read recorder.bash, which says what they mean.
import type { Flow } from '../../shell/flow.ts'
import type { Launch, Plan } from '../backend.ts'
import { callsExportedFunction, sourcesFile, sourcesOnlyPlainly } from './unseen.ts'
import { mayReplaceShell, wordsForNesting } from './nesting.ts'

/** With one of these, bash skips BASH_ENV, shows what it reads there, or has another file to read. */
const DISTURBING = ['BASH_ENV', 'POSIXLY_CORRECT', 'POSIX_PEDANTIC', 'SHELLOPTS', 'BASHOPTS', 'BASH_XTRACEFD']
/** `export -f trap` would have the recorder call somebody's function. */
const SHADOWING = ['builtin', 'exec', 'trap', 'unset', ':'].map(name => `BASH_FUNC_${name}%%`)
/** `exec 173>f` takes the descriptor that holds the pipe, and `ls /proc/$$/fd` sees it. */
const SEES_DESCRIPTOR = /\b17[34][<>]|[<>]& *17[34]\b|\/fd\b(?!\/\d\b)|\blsof\b.*\$\$/
/** Before bash 5.2, running a trap overwrites PIPESTATUS, closes a process substitution or rewords a test's error. */
const NEEDS_NEW_BASH = /PIPESTATUS|[<>]\(|\[\[|(?<!\$)\(\(/

/** These would show the recorder's `set -T`. */
const SEES_OPTIONS =
  /\$\{?-|\b(?:SHELLOPTS|BASHPID|BASH_SUBSHELL=|nocasematch)\b|\bset +[-+]o *(?:$|[|;&)>\n])|\bset +\+\w*T|\bshopt +-\w*o/

type Environment = (name: string) => string | undefined

const environmentOf =
  ({ env }: Launch): Environment =>
  name =>
    env?.[name] ?? process.env[name]

function whyEnvironmentForbids(valueOf: Environment): string | undefined {
  const variable = [...DISTURBING, ...SHADOWING].find(name => valueOf(name) !== undefined)
  if (variable) return `${variable} is set`
  // Some builds of bash then read ~/.bashrc instead.
  const isOverSsh = (valueOf('SSH_CLIENT') ?? valueOf('SSH2_CLIENT')) !== undefined
  return isOverSsh && !(Number(valueOf('SHLVL')) >= 1) ? 'the harness was started by ssh without a shell' : undefined
}

export const recordsEnd = ({ tree }: Flow): boolean => !mayReplaceShell(tree)

/** The oldest bash in which a trap changes nothing of the command, as 502 for 5.2. */
export const oldestBashFor = (command: string): number => (NEEDS_NEW_BASH.test(command) ? 502 : 0)

export function amenderFor(command: string, flow: Flow): Plan['amend'] {
  return (launch, destination, startupFile) => {
    if (process.platform === 'win32') return { refusal: 'the shell is bash on Windows' }
    const valueOf = environmentOf(launch)
    const refusal = whyEnvironmentForbids(valueOf)
    if (refusal) return { refusal }
    if (destination.kind === 'pipe' && SEES_DESCRIPTOR.test(command))
      return { refusal: "it looks at the shell's descriptors" }
    const lengths = `${Buffer.byteLength(command)} ${Array.from(command).length}`
    const callsFunction = callsExportedFunction(flow, valueOf)
    const isWary = callsFunction || sourcesFile(flow)
    if (isWary && SEES_OPTIONS.test(command)) return { refusal: "it looks at the shell's own state" }
    const needsBash4 = isWary && (callsFunction || !sourcesOnlyPlainly(flow))
    const oldestBash = Math.max(oldestBashFor(command), needsBash4 ? 400 : 0)
    const mayNest = !isWary && !SEES_OPTIONS.test(command) && !SEES_DESCRIPTOR.test(command)
    const words = mayNest ? wordsForNesting(flow) : undefined
    const mode = words ? `nested :${words.join(':')}:` : isWary ? 'wary' : 'flat'
    const settings = `${recordsEnd(flow)} ${lengths} ${oldestBash} ${mode}`
    const file = destination.kind === 'file' ? { DSH_STEPS_FILE: destination.path } : {}
    return { ...launch, env: { ...launch.env, BASH_ENV: startupFile, DSH_STEPS: settings, ...file } }
  }
}
