// A glance at a command's text, which spares most of those that are not worth recording a parse.
import type { Catalogue } from '../../shell/programs/catalogue.ts'
import { mayAskQuestion } from '../../shell/programs/questions.ts'

/** Without one of these, a command has only one status. The `&` of `2>&1` is none. */
const SEVERAL_STEPS = /[|;\n]|(?<![<>])&(?!>)/
/** What makes a command more than `a && b`, and the brackets that open a test. */
const BEYOND_A_CHAIN = /[|;\n!`([]|(?<![<>&])&(?![>&])/

export function mayHideStatus(command: string, catalogue: Catalogue): boolean {
  if (!SEVERAL_STEPS.test(command)) return false
  if (BEYOND_A_CHAIN.test(command)) return true
  // `cd src && make` hides nothing. In `cd src && grep x f`, a 1 may be grep's answer or cd's failure.
  return mayAskQuestion(command, catalogue)
}
