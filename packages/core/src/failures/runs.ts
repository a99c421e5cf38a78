// A quick look at a command's text for runs that may owe a success line. It saves parsing most commands.
import { escapeRegExp } from '../text/text.ts'
import type { FailureCatalogue, SuccessLine } from './rule.ts'

/** For each success line, how many steps may owe it. It may count too many. */
export type RunCounter = (command: string) => Iterable<[SuccessLine, number]>

/** Windows' extension, and flags that may each have a value. */
const BEFORE_SUBCOMMAND = String.raw`(?:\.\w{3})?(?: +-\S+(?: +(?:"[^"]*"|[^-\s]\S*))?){0,6} +`
/** Without one of these, a command has only one status. */
const SEPARATOR = /[|;\n]/
/** The rest of a step, and the program that reads its output. */
const NEXT_READER = /(?:[^|;&\n"']|>&|"[^"]*"|'[^']*'){0,400}\| *([\w-]+)/y

const programOf = (command: string): string => command.split(' ')[0]!

/** Finds any of the commands, with flags allowed before a subcommand. */
function anyOf(commands: readonly string[]): RegExp {
  const forms = [...new Set(commands.map(programOf))].map(program => {
    const verbs = commands.filter(each => each.startsWith(`${program} `)).map(each => each.slice(program.length + 1))
    return escapeRegExp(program) + (verbs.length > 0 ? `${BEFORE_SUBCOMMAND}(?:${verbs.join('|')})` : '')
  })
  return new RegExp(String.raw`\b(?:${forms.join('|')})(?![\w-])`, 'g')
}

export function createRunCounter({ successes, programs }: FailureCatalogue): RunCounter {
  const byCommand = new Map(successes.flatMap(success => success.commands.map(command => [command, success] as const)))
  const anyCommand = anyOf([...byCommand.keys()])

  function successOf(typed: string): SuccessLine | undefined {
    const isIt = (command: string): boolean =>
      typed.startsWith(programOf(command)) && typed.endsWith(command.slice(command.indexOf(' ')))
    return byCommand.get(typed) ?? byCommand.get([...byCommand.keys()].find(isIt)!)
  }

  /** Whether the step at this place is piped into a program that picks its lines. */
  function isFiltered(command: string, at: number): boolean {
    NEXT_READER.lastIndex = at
    const output = programs.get(NEXT_READER.exec(command)?.[1] ?? '?')?.output
    return output !== undefined && output.keeps === undefined
  }

  return command => {
    if (!SEPARATOR.test(command)) return []
    const counts = new Map<SuccessLine, number>()
    anyCommand.lastIndex = 0
    for (let found = anyCommand.exec(command); found; found = anyCommand.exec(command)) {
      const success = successOf(found[0])
      if (!success || !command.includes(success.cue ?? '') || isFiltered(command, found.index)) continue
      counts.set(success, (counts.get(success) ?? 0) + 1)
    }
    return counts
  }
}
