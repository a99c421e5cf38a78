// PowerShell looks at a program's status in the next statement. This rewrites those checks into the forms that bash
// has for them, so that one analysis serves both.
import { lastCommandOf } from './tree.ts'
import type { Branch, List, Node } from './tree.ts'

const FAILED = /^(?:\$lastexitcode(?: -(?:ne|gt) 0)?|0 -ne \$lastexitcode|(?:-not|!) \$\?)$/
const SUCCEEDED = /^(?:\$lastexitcode -eq 0|0 -eq \$lastexitcode|\$\?|(?:-not|!) \$lastexitcode)$/

function wordsOf(node: Node | undefined): string {
  const words = lastCommandOf(node)?.words ?? []
  return words.map(word => word.value.toLowerCase()).join(' ')
}

/** What the first condition of an `if` asks of the last status, if that is all it asks. */
function questionOf(node: Node): 'failed' | 'succeeded' | 'other' | undefined {
  if (node.type !== 'branch') return undefined
  const test = wordsOf(node.conditions[0]).replace(/^write-output /, '')
  if (FAILED.test(test)) return 'failed'
  if (SUCCEEDED.test(test)) return 'succeeded'
  return test.startsWith('$lastexitcode ') ? 'other' : undefined
}

/** `exit $LASTEXITCODE`, alone or as all that follows a failure. */
function passesCode(node: Node | undefined): boolean {
  const body =
    node?.type === 'branch' && questionOf(node) === 'failed' && node.bodies.length === 1 ? node.bodies[0] : node
  const alone = body?.type !== 'list' || body.items.length === 1
  return alone && wordsOf(body) === 'exit $lastexitcode'
}

function checked(statement: Node, check: Branch): Node {
  const [body, ...others] = check.bodies
  if (questionOf(check) === 'failed' && others.length === 0)
    return { type: 'chain', links: [statement, body!], operators: ['||'] }
  return { ...check, conditions: [statement, ...check.conditions.slice(1)] }
}

/** `whole` says that the list is all of the script. */
export function withStatusChecks({ items: statements }: List, whole: boolean): List {
  const passes = whole && statements.length > 1 && passesCode(statements.at(-1))
  const items: Node[] = []
  for (const statement of passes ? statements.slice(0, -1) : statements) {
    const previous = questionOf(statement) ? items.pop() : undefined
    items.push(previous ? checked(previous, statement as Branch) : statement)
  }
  return { type: 'list', items, passesCode: passes }
}
