// `x; [ $? -ne 0 ]` tests x as an `if` would, but from a later item of the list.
import { lastCommandOf } from '../syntax/tree.ts'
import type { Node } from '../syntax/tree.ts'

export interface StatusTest {
  holdsOn: 'success' | 'failure'
  /** What runs only if it holds. */
  consequence: Node | undefined
}

/** It captures a variable's name, an operator and a number. */
const COMPARISON = /(\?|\w+)\}?"? (-eq|==?|-ne|!=|-gt) "?(\d+)\b/
/** How far after `rc=$?` its test is looked for. */
const MAX_ITEMS_BETWEEN = 4

function testAndConsequence(node: Node): (Node | undefined)[] {
  if (node.type === 'branch') return [node.conditions[0], node.bodies[0]]
  if (node.type !== 'chain') return [node]
  return node.operators[0] === '&&' ? node.links : [node.links[0]]
}

function testOf(variable: string, node: Node, source: string): StatusTest | undefined {
  const [test, consequence] = testAndConsequence(node)
  const command = lastCommandOf(test)
  if (!command || !/^(?:test|\[\[?|\(\()$/.test(command.words[0]?.value ?? '')) return undefined
  const [, name, operator, number] = COMPARISON.exec(source.slice(command.span.start, command.span.end)) ?? []
  if (name !== variable) return undefined
  const isEquality = /^(?:-eq|=)/.test(operator!)
  if (number === '0') return { holdsOn: isEquality ? 'success' : 'failure', consequence }
  return isEquality ? { holdsOn: 'failure', consequence } : undefined
}

/** The test of this item's status: directly after it, or soon after `rc=$?`. */
export function statusTestAfter(items: Node[], index: number, source: string): StatusTest | undefined {
  const next = items[index + 1]
  const saved = next?.type === 'command' && next.assignments.find(({ value }) => value.value === '$?')
  if (!saved) return next && testOf('?', next, source)
  const later = items.slice(index + 2, index + 3 + MAX_ITEMS_BETWEEN)
  return later.map(item => testOf(saved.name, item, source)).find(Boolean)
}
