// What the model is told that a step is. Every word of a command that reaches the model goes through here.
import type { Outcome } from '../outcome/outcome.ts'
import { nameOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Span } from '../shell/syntax/tree.ts'
import { oneLine, quote } from '../text/text.ts'

export interface Namer {
  /** `pytest`, `npm run build` */
  name: (step: Step) => string
  /** `"./migrate up"` */
  quoteStep: (step: Step) => string
  /** A part of the command that has the step in it, such as a subshell. */
  quotePart: (part: Span, step: Step) => string
  /** `step` is the one that the command is mostly about, if that is known. */
  quoteCommand: (step: Step | undefined, maxChars: number) => string
}

const MAX_SOURCE_CHARS = 40
const MAX_READ_CHARS = 1000
/** `A=1 B="$PWD/x" cargo test`, `env A=1 cargo test` */
const SETTINGS = /^(?:env +)?(?:\w+=(?:"[^"]*"|'[^']*'|\$\([^()]*\)|[^\s'"()])* +)+(?=\S)/
/** The folders of `/home/me/app/.venv/bin/pytest`. */
const PROGRAM_FOLDERS = /^(?:& )?[^\s'"]{16,400}(?=[\\/][^\s\\/]+(?: |$))/
const SILENCING = /(?: +(?:[12&*]?> ?(?:\/dev\/null|\$null)|2>&1))+$/

/** Settings and silencing say little of which step it is, and nor do a program's folders where room is short. */
function quoted(text: string, maxChars = MAX_SOURCE_CHARS): string {
  const step = oneLine(text, MAX_READ_CHARS)
    .replace(SETTINGS, '')
    .replace(/ 2>&1$/, '')
  const short = step.length > maxChars ? step.replace(SILENCING, '').replace(PROGRAM_FOLDERS, '…') : step
  return quote(short, maxChars)
}

function programOf({ invocation }: Step): string {
  // `uv run --token SECRET deploy`: after a flag that we do not know, we may have taken its value for the program.
  const unsure = invocation.wrappers.find(({ flags, wraps }) => flags.size > 0 && wraps.script !== 'argument')
  const command = unsure?.name ?? invocation.command
  // PowerShell's `'text'.Save()` and bash's `v=text` have no program.
  return command === '' || command === '?' ? 'a step' : oneLine(command, MAX_SOURCE_CHARS)
}

/** A program may have put a secret into the command, which the model has never seen. */
const NAMES_ONLY: Namer = {
  name: programOf,
  quoteStep: step => quoted(programOf(step)),
  quotePart: (part, step) => {
    const isWholeStep = part.start === step.span.start && part.end === step.span.end
    return quoted(isWholeStep && step.invocation.wrappers.length === 0 ? programOf(step) : `… ${programOf(step)} …`)
  },
  quoteCommand: step => quoted(step ? programOf(step) : '…'),
}

export function namerFor({ command = '', isModelsCommand }: Outcome): Namer {
  if (!isModelsCommand) return NAMES_ONLY
  return {
    name: nameOf,
    quoteStep: step => quoted(step.text),
    quotePart: (part, step) => quoted(part === step.syntax.span ? step.text : command.slice(part.start, part.end)),
    quoteCommand: (_, maxChars) => quoted(command, maxChars),
  }
}
