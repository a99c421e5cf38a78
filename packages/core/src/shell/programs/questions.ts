// Could a bash command ask a question, as grep does? Its words tell, at a small part of the cost of a parse.
import { escapeRegExp } from '../../text/text.ts'
import type { Catalogue } from './catalogue.ts'

interface Questions {
  /** Finds the name of each program that has an answer. */
  programs: RegExp
  /** By program, the last word of each of its questions: `diff` and `grep` for git, and `rg` for rg. */
  lastWords: Map<string, string[]>
}

/** `/bin/grep`, but not `app.test`. */
const WORD_START = String.raw`(?<![\w.-])`
/** `pip3.12 ` and `grep.exe|`, but not `test/a` or `diff.go`. */
const NAME_END = String.raw`(?=[\d.]{0,8}(?:exe|cmd)?(?![\w./=:-]))`

const questionsByCatalogue = new WeakMap<Catalogue, Questions>()

function questionsIn({ answers }: Catalogue): Questions {
  const lastWords = new Map<string, string[]>()
  for (const command of answers.keys()) {
    const words = command.split(' ')
    const program = words[0]!
    lastWords.set(program, [...(lastWords.get(program) ?? []), words.at(-1)!])
  }
  const longestFirst = [...lastWords.keys()].sort((a, b) => b.length - a.length)
  const names = longestFirst.map(escapeRegExp).join('|')
  // `((i>1))` needs no space.
  const programs = new RegExp(String.raw`${WORD_START}(?:${names})${NAME_END}|\(\(`, 'g')
  return { programs, lastWords }
}

/** It may say yes wrongly, as for `echo grep`. It says no wrongly only for a name in disguise, such as `gr\ep`. */
export function mayAskQuestion(command: string, catalogue: Catalogue): boolean {
  if (!questionsByCatalogue.has(catalogue)) questionsByCatalogue.set(catalogue, questionsIn(catalogue))
  const { programs, lastWords } = questionsByCatalogue.get(catalogue)!
  for (const program of new Set(command.match(programs))) {
    if (lastWords.get(program)!.some(word => command.includes(word))) return true
  }
  return false
}
