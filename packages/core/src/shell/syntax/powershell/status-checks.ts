// PowerShell branches on a program's status in a later statement. This rewrites such a pair as bash's `&&`, `||`,
// `if` or `until`, so that one analysis serves both.
import { commandsIn, PRINTS_VALUE, runsProgram } from './commands.ts'
import { lastCommandOf } from '../tree.ts'
import type { Branch, List, Loop, Node } from '../tree.ts'

const FAILED = /^(?:\$lastexitcode(?: -(?:ne|gt) 0)?|0 -ne \$lastexitcode|(?:-not|!) \$\?|\$\? -eq \$false)$/
const SUCCEEDED = /^(?:\$lastexitcode -eq 0|0 -eq \$lastexitcode|\$\?(?: -eq \$true)?|(?:-not|!) \$lastexitcode)$/
/** Each `if ($?) { … }` in a row nests what came before it one deeper. */
const MAX_CHECKS_IN_A_ROW = 16
const NOTHING: List = { type: 'list', items: [] }

function wordsOf(node: Node | undefined): string {
  const words = lastCommandOf(node)?.words ?? []
  const text = words.map(word => word.value.toLowerCase()).join(' ')
  return text.replace(`${PRINTS_VALUE} `, '').replaceAll('$global:', '$')
}

/** The first condition of an `if`. */
const testOf = (node: Node | undefined): string => (node?.type === 'branch' ? wordsOf(node.conditions[0]) : '')

/** As bash's `if x; then :; fi`. */
export const tested = (node: Node): Node => ({ type: 'branch', kind: 'if', words: [], conditions: [node], bodies: [] })

/** As bash's `until x; do :; done`. */
const retried = (node: Node): Node => ({ type: 'loop', kind: 'until', words: [], condition: node, body: NOTHING })

const isMuted = (node: Node): boolean =>
  commandsIn(node).some(({ redirects }) => redirects.some(({ target }) => target.value === '/dev/null'))

/** A statement and the `if` right after it, as one node. Undefined if the `if` asks more than whether it worked. */
function joined(statement: Node, check: Branch): Node | undefined {
  const test = testOf(check)
  const [first, ...others] = check.bodies
  const chain = (operator: '&&' | '||'): Node => ({ type: 'chain', links: [statement, first!], operators: [operator] })
  // `a; if ($?) { b }` is how `a && b` is written for Windows PowerShell 5.1.
  if (test === '$?' && others.length === 0 && !isMuted(statement)) return chain('&&')
  if (SUCCEEDED.test(test)) return { ...check, conditions: [statement, ...check.conditions.slice(1)] }
  if (!FAILED.test(test) || check.conditions.length > 1) return undefined
  // `a; if ($LASTEXITCODE) { b }`
  if (others.length === 0) return chain('||')
  // `a; if ($LASTEXITCODE) { b } else { c }`
  return { ...check, conditions: [statement], bodies: [...others, first!] }
}

/** Whether the `if` asks about the statement just before it. A cmdlet leaves `$LASTEXITCODE` as it is. */
function checks(check: Branch, statement: Node): boolean {
  // After a loop, only its last pass is looked at.
  if (statement.type === 'loop') return false
  return testOf(check).includes('$lastexitcode') ? runsProgram(statement) : true
}

export function withStatusChecks({ items: statements }: List): List {
  const items: Node[] = []
  let checksInARow = 0
  for (const statement of statements) {
    const last = items.at(-1)
    const mayJoin = last && statement.type === 'branch' && checksInARow < MAX_CHECKS_IN_A_ROW
    const both = mayJoin && checks(statement, last) ? joined(last, statement) : undefined
    checksInARow = both ? checksInARow + 1 : 0
    if (both) items.pop()
    items.push(both ?? statement)
  }
  return { type: 'list', items }
}

/** `do { a } until ($?)`, `do { a } while ($LASTEXITCODE -ne 0 -and $tries -lt 3)` */
export function withLoopCheck(loop: Loop): Loop {
  const { body, condition, kind } = loop
  if (body.type !== 'list' || !/\$\?|\$lastexitcode/.test(wordsOf(condition))) return loop
  const at = body.items.findLastIndex(runsProgram)
  if (at < 0) return loop
  const goesOnUntilSuccess = kind === 'until' ? SUCCEEDED : FAILED
  const clauses = wordsOf(condition).split(/ -and | -or /)
  const retries = clauses.some(clause => goesOnUntilSuccess.test(clause.replace(/^\(|\)$/g, '')))
  const checked = retries ? retried(body.items[at]!) : tested(body.items[at]!)
  return { ...loop, body: { type: 'list', items: body.items.with(at, checked) } }
}

/** `exit $LASTEXITCODE`, alone or as all that follows a failure. */
function passesCode(node: Node | undefined): boolean {
  const body = node?.type === 'branch' && FAILED.test(testOf(node)) && node.bodies.length === 1 ? node.bodies[0] : node
  const alone = body?.type !== 'list' || body.items.length === 1
  return alone && wordsOf(body) === 'exit $lastexitcode'
}

/** The same as `withStatusChecks`, for all of a script, whose last statement may choose its exit code. */
export function withExitCode(script: List): List {
  if (script.items.length < 2 || !passesCode(script.items.at(-1))) return withStatusChecks(script)
  return { ...withStatusChecks({ type: 'list', items: script.items.slice(0, -1) }), passesCode: true }
}
