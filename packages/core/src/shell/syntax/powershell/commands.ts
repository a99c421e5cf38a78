// Tells PowerShell's own commands from programs. A cmdlet fails by writing an error, and only a program sets
// `$LASTEXITCODE`.
import { literal, partsOf } from '../tree.ts'
import type { Command, Node, Word } from '../tree.ts'

/** An expression is read as this command, with the expression as its arguments. */
export const PRINTS_VALUE = 'write-output'

const VERBS = `add clear compare compress convert convertfrom convertto copy expand export foreach format get group import
  invoke join measure move new out pop push read remove rename resolve restart select set sort split start stop tee test
  unblock wait where write`
const ALIASES = `cat cd chdir copy cp del dir echo erase fl foreach ft gc gci gcm gi gps irm iwr kill ls md measure mi mkdir
  move mv ni popd ps pushd pwd rd ren ri rm rmdir select sl sleep sls sort tee type where write % ?`
const KEYWORDS = 'break continue exit return throw'

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/))
const OWN_VERBS = setOf(VERBS)
const OWN_NAMES = setOf(`${ALIASES} ${KEYWORDS}`)
const OWN_KEYWORDS = setOf(KEYWORDS)

export const isKeyword = ({ words }: Command): boolean => OWN_KEYWORDS.has(words[0]?.value.toLowerCase() ?? '')

/** `git`, `.\build.ps1`, `& $tool`. It goes by the name, so a function counts too. */
export function namesProgram(word: Word | undefined): boolean {
  const name = word?.value.toLowerCase() ?? ''
  const verb = /^([a-z]+)-[a-z]+$/.exec(name)?.[1] ?? ''
  return name !== '' && !OWN_NAMES.has(name) && !OWN_VERBS.has(verb)
}

export const isProgram = ({ words }: Command): boolean => namesProgram(words[0])

/** `stop` for `-ErrorAction Stop` or `-ea:stop`. */
export function errorActionOf(command: Command): string | undefined {
  if (isProgram(command)) return undefined
  const values = command.words.map(word => word.value.toLowerCase())
  const at = values.findIndex(value => /^-(?:erroraction|ea)(?::|$)/.test(value))
  return at < 0 ? undefined : values[at]!.split(':')[1] || values[at + 1]
}

/** As `2>$null` does. */
export function mute(command: Command): void {
  command.redirects.push({ fd: 2, action: 'write', target: literal('/dev/null') })
}

const nodesIn = ({ substitutions = [], block }: Word): Node[] => (block ? [...substitutions, block] : substitutions)

/** The commands that a node may run, in the order of the text, but each after those in its words. */
export function commandsIn(node: Node | undefined): Command[] {
  if (!node || node.type === 'function') return []
  if (node.type === 'command') {
    const words = [...node.words, ...node.assignments.map(({ value }) => value)]
    return [...words.flatMap(nodesIn).flatMap(commandsIn), node]
  }
  const inWords = 'words' in node ? node.words.flatMap(nodesIn) : []
  return [...inWords, ...partsOf(node)].flatMap(commandsIn)
}

export const runsProgram = (node: Node): boolean => commandsIn(node).some(isProgram)
