// A user names a command by typing its start: a program or a script, with any subcommand and flags.
import { analyse } from '../analyse.ts'
import type { Catalogue } from './catalogue.ts'
import type { Invocation } from './invocation.ts'
import { isInterpreter } from './invocation.ts'

export interface CommandPattern {
  /** The typed command, read the way that steps are. */
  model: Invocation
  matches: (invocation: Invocation) => boolean
}

/** Flags that take no value in any program that has them. */
const SWITCH = /^(?:-[vqy]+|--(?:verbose|quiet|silent|debug|json|yes|force|dry-run|offline|no-[\w-]+))$|=/

const isFlag = (arg: string | undefined): boolean => arg?.startsWith('-') === true
const withoutDot = (path: string): string => path.replaceAll('\\', '/').replace(/^\.\//, '')
const hasFolder = (path: string): boolean => /[\\/]/.test(path)

/** `validate.py` and `bin/check`, but not the `test` of `bun test` */
const looksLikeFile = (word: string): boolean => /\w\.\w{1,4}$/.test(word) || hasFolder(word)

/** A script, and the words after it. */
interface ScriptUse {
  path: string
  args: string[]
}

function scriptOf(invocation: Invocation): ScriptUse | undefined {
  const { path, origin, operands } = invocation
  const args = invocation.args.map(word => word.value)
  if (!isInterpreter(invocation)) {
    // `./validate.py`, `uv run validate.py`
    const isScript = origin === 'project' || (origin === 'foreign' && looksLikeFile(path))
    return isScript ? { path: withoutDot(path), args } : undefined
  }
  const [script = ''] = operands
  // `.venv/bin/python -u ./validate.py`
  return looksLikeFile(script) ? { path: withoutDot(script), args: args.slice(args.indexOf(script) + 1) } : undefined
}

/** `python3 -c "…" validate.py` only gives the name to other code. */
function runsInlineCode({ program, args, operands }: Invocation): boolean {
  const first = args.findIndex(word => word.value === operands[0])
  return args.slice(0, first).some(word => program.syntax?.codeFlags?.includes(word.value))
}

function sameProgram(step: Invocation, model: Invocation, anywhere: boolean): boolean {
  if (step.name !== model.name) return false
  // `python3 x` for `python x`, and `uv run python x` too
  if (model.origin === 'system' && (anywhere || step.origin === 'system' || !hasFolder(step.path))) return true
  return withoutDot(step.path) === withoutDot(model.path) && hasFolder(step.path) === hasFolder(model.path)
}

/**
 * Whether the arguments start with these words, apart from flags. We do not know which of a stranger's flags take a
 * value, so the word after one is passed over as its value, and counts only if nothing else could be the subcommand.
 */
function startsWith(args: string[], words: string[]): boolean {
  let found = 0
  for (let at = 0; at < args.length && found < words.length; at++) {
    if (isFlag(args[at])) continue
    const mayBeValue = isFlag(args[at - 1]) && !SWITCH.test(args[at - 1]!)
    const next = args[at + 1]
    const isLast = next === undefined || isFlag(next) || next === words[found + 1] || !/^[a-z][\w-]*$/.test(next)
    if (withoutDot(args[at]!) === withoutDot(words[found]!) && (!mayBeValue || isLast)) found++
    else if (!mayBeValue) return false
  }
  return found === words.length
}

function has({ flags, args }: Invocation, flag: string): boolean {
  return flags.has(flag) || args.some(({ value }) => value === flag || value.startsWith(`${flag}=`))
}

/**
 * With `anywhere`, a bare name also matches the program under any path. Throws if `command` is not one command.
 * All of `flags` must be present too.
 */
export function commandPattern(
  command: string,
  catalogue: Catalogue,
  { anywhere = false, flags = [] }: { anywhere?: boolean; flags?: string[] | undefined },
): CommandPattern {
  // In `python .\validate.py` the backslash is Windows' separator, and no escape.
  const analysis = analyse(command.replace(/\\(?=[\w.])/g, '/'), 'bash', catalogue)
  if (!analysis.known || analysis.steps.length !== 1)
    throw new Error('command must be one program, with any subcommand')
  const model = analysis.steps[0]!.invocation
  const words = [...model.command.split(' ').slice(1), ...model.operands]
  const allFlags = [...model.args.map(word => word.value).filter(isFlag), ...flags]

  const script = scriptOf(model)
  const scriptWords = script?.args.filter(arg => !isFlag(arg)) ?? []

  /** A script is the same however it is started. */
  function runsSameScript(step: Invocation): boolean {
    const used = script && scriptOf(step)
    return used !== undefined && used.path === script?.path && startsWith(used.args, scriptWords)
  }

  function runsSameProgram(step: Invocation): boolean {
    if (!sameProgram(step, model, anywhere)) return false
    // The catalogue knows which of this program's flags take a value.
    const typed = step.parent
      ? [...step.command.split(' ').slice(1), ...step.operands]
      : step.args.map(word => word.value)
    return startsWith(typed, words)
  }

  function matches(step: Invocation): boolean {
    if (script && runsInlineCode(step) && !runsInlineCode(model)) return false
    return (runsSameScript(step) || runsSameProgram(step)) && allFlags.every(flag => has(step, flag))
  }
  return { model, matches }
}
