// PowerShell looks at a program's status in a later statement. This rewrites those checks into the forms that bash
// has for them, so that one analysis serves both.
import { commandsIn, isProgram, PRINTS_VALUE, runsProgram } from './commands.ts'
import { lastCommandOf } from '../tree.ts'
import type { Branch, Command, List, Loop, Node } from '../tree.ts'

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

function variablesOf({ words, assignments }: Command): string[] {
  return [...words, ...assignments.map(({ value }) => value)].flatMap(word => word.variables ?? [])
}

/** The variable through which a node looks at the status of what came before it. */
function statusReadBy(node: Node | undefined): '$?' | '$lastexitcode' | undefined {
  for (const command of commandsIn(node)) {
    const variables = variablesOf(command)
    if (variables.some(name => /^\$(?:global:)?lastexitcode$/.test(name))) return '$lastexitcode'
    if (variables.includes('$?')) return '$?'
    if (isProgram(command)) return undefined
  }
  return undefined
}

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

/** `"exit: $LASTEXITCODE"` */
const onlyPrints = (node: Node): boolean =>
  node.type === 'command' && /^(?:write|echo)/i.test(node.words[0]?.value ?? '')

export function withStatusChecks({ items: statements }: List): List {
  const items: Node[] = []
  // Cmdlets leave `$LASTEXITCODE` as it is: `a > log; Get-Content log; if ($LASTEXITCODE) { … }`
  let lastProgram = -1
  let checksInARow = 0
  for (const statement of statements) {
    const read = statusReadBy(statement)
    const at = read === '$?' ? items.length - 1 : lastProgram
    // After a loop, only its last pass is looked at.
    const subject = read && items[at]?.type !== 'loop' ? items[at] : undefined
    const isNext = at === items.length - 1
    const mayJoin = isNext && statement.type === 'branch' && checksInARow < MAX_CHECKS_IN_A_ROW
    const both = subject && mayJoin ? joined(subject, statement) : undefined
    checksInARow = both ? checksInARow + 1 : 0
    if (both) items[at] = both
    else if (subject && !(isNext && onlyPrints(statement))) items.splice(at, 1, tested(subject))
    if (!both) items.push(statement)
    if (subject && at === lastProgram) lastProgram = -1
    if (runsProgram(statement)) lastProgram = items.length - 1
  }
  return { type: 'list', items }
}

/** `do { a } until ($?)`, `do { a } while ($LASTEXITCODE -ne 0 -and $tries -lt 3)` */
export function withLoopCheck(loop: Loop): Loop {
  const { body, condition, kind } = loop
  if (body.type !== 'list' || !statusReadBy(condition)) return loop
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
