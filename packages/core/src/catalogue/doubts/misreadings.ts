// Arguments that a program takes for something other than what was meant, without a word. Its "no" then answers
// another question. Sources: runs of GNU grep 3.8, ripgrep 13, findutils 4.9, git 2.39, procps 4.0 and PowerShell 7.6.
import type { Misreading } from '../../answers/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Arguments } from '../../shell/programs/program.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'

const QUOTED = /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]/g
const BRACES = /\{[^{},]*,[^{}]*\}/g
/** Linux keeps this many bytes of a process's name. */
const MAX_PROCESS_NAME_BYTES = 15

const unquoted = ({ text }: Step): string => text.replace(QUOTED, '""')
const valuesOf = ({ values }: Arguments, ...flags: string[]): string[] => flags.flatMap(flag => values[flag] ?? [])

/** The globs that the step matches against a file's name alone. */
function nameGlobs({ invocation }: Step): string[] {
  const finds = [invocation, ...invocation.wrappers].filter(({ name }) => name === 'find')
  const included = invocation.program.searches ? valuesOf(invocation, '--include') : []
  return [...included, ...finds.flatMap(find => valuesOf(find, '-name', '-iname'))]
}

/** The globs that go to a matcher which knows no braces. */
function plainGlobs(step: Step): string[] {
  const { invocation } = step
  if (invocation.name === 'git') return invocation.files.filter(file => /[*/.]/.test(file) && !file.includes('@{'))
  if (invocation.name === 'compgen') return valuesOf(invocation, '-G')
  return [...nameGlobs(step), ...(invocation.name === 'find' ? valuesOf(invocation, '-path', '-ipath') : [])]
}

/** ripgrep's globs, which know braces. One that starts with `!` only leaves files out. */
function ripgrepGlobs({ invocation }: Step): string[] {
  const globs = invocation.name === 'rg' ? valuesOf(invocation, '-g', '--glob', '--iglob') : []
  return globs.filter(glob => !glob.startsWith('!'))
}

function hasGlobThatCannotMatch(step: Step): boolean {
  // `--include="*.{py,js}"`. Without the quotes, bash expands the braces.
  const braces = plainGlobs(step).flatMap(glob => glob.match(BRACES) ?? [])
  if (braces.some(group => !unquoted(step).includes(group))) return true
  // `--include="src/*.py"`, `rg -g "./src/*"`
  if (nameGlobs(step).some(glob => glob.includes('/'))) return true
  if (ripgrepGlobs(step).some(glob => glob.startsWith('./'))) return true
  // `--include="*.py,*.js"`, `-g "*.(py|js)"`
  return [...plainGlobs(step), ...ripgrepGlobs(step)].some(glob => /[, ]\*|\|/.test(glob.replace(BRACES, '')))
}

/** `test -f "~/.bashrc"`, `[ -f "*.log" ]` */
function testsQuotedPattern({ invocation, text }: Step): boolean {
  return ['test', '[', '[['].includes(invocation.name) && /\s-[defrswxL]\s+["'](?:~\/|[^"'$]{0,200}\*)/.test(text)
}

/** `pgrep a-name-of-more-than-15`. Some releases warn of it, and exit 1 as for "none". */
function namesLongProcess({ invocation }: Step): boolean {
  if (!['pgrep', 'pkill'].includes(invocation.name) || hasFlag(invocation, ['-f', '--full'])) return false
  const isTooLong = (name: string): boolean => Buffer.byteLength(name) > MAX_PROCESS_NAME_BYTES
  return invocation.operands.some(isTooLong) || invocation.args.some(word => !word.literal && word.variables)
}

function isProgramInPowerShell({ invocation: { name, program } }: Step, { shell }: Flow): boolean {
  const isCmdlet = program.syntax?.style === 'cmdlet' || program.output?.kind === 'arguments'
  return shell === 'pwsh' && name !== '' && !isCmdlet
}

/** `stash@{0}` arrives as `stash@` and an encoded script block, and `-g*.py` as `-g*` and `.py`. */
function isSplitByPowerShell(step: Step, flow: Flow): boolean {
  return isProgramInPowerShell(step, flow) && /\S\{|\s@\{|\s-[A-Za-z][^\s.:"]{0,200}\./.test(unquoted(step))
}

/** `rg 'say "hi"'`: Windows PowerShell 5.1 drops the inner quotes (about_Parsing; not run). */
function losesQuotes(step: Step, flow: Flow): boolean {
  const hasInnerQuotes = step.invocation.args.some(word => word.literal && word.value.includes('"'))
  return flow.catalogue.platform === 'win32' && isProgramInPowerShell(step, flow) && hasInnerQuotes
}

export const MISREADINGS: Misreading[] = [
  { applies: hasGlobThatCannotMatch, what: 'a glob that cannot match' },
  { applies: testsQuotedPattern, what: 'a ~ or a * in quotes, which is not expanded' },
  { applies: namesLongProcess, what: 'a name that may be too long for any process to match' },
  { applies: isSplitByPowerShell, what: 'an argument that PowerShell splits' },
  { applies: losesQuotes, what: 'quotes that Windows PowerShell drops' },
]
