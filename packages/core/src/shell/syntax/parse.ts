import { parseBash } from './bash.ts'
import { parseCmd } from './cmd.ts'
import type { Language, Node } from './tree.ts'
import { parsePowerShell } from './powershell/statements.ts'

const READERS = { bash: parseBash, pwsh: parsePowerShell, cmd: parseCmd }

/** `depth` is how deep the source already is in the command. Throws `CannotTell`. */
export const parse = (source: string, language: Language, depth: number): Node => READERS[language](source, depth)
