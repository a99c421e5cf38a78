// The bash cases are really run, and the READMEs' tables are what the cases give.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { unavailable } from '../packages/core/test/support.ts'
import { ROOT } from './support/paths.ts'
import { SETS } from './tools/accuracy/cases.ts'
import { runSet } from './tools/accuracy/run.ts'
import { cellsOf, expectedOf, surpriseOf, tableOf } from './tools/accuracy/score.ts'

const read = path => readFileSync(join(ROOT, path), 'utf8')

test.for(SETS.filter(({ shell }) => shell === 'bash'))('the $name cases give what they say', async (set, context) => {
  const all = await runSet(set)
  const results = all.filter(({ missing }) => missing.length === 0)
  const surprises = results.filter(surpriseOf).map(result => `${result.case.id}: ${surpriseOf(result)} ${result.words}`)
  expect(surprises).toEqual([])
  const [missing] = all.flatMap(result => result.missing)
  if (missing) unavailable(context, `${missing} is not installed`)
  expect(read('README.md')).toContain(`| ${set.title} | ${cellsOf(results).join(' | ')} |`)
})

test('the tables in the READMEs are those of the cases', () => {
  expect(read('README.md')).toContain(tableOf(SETS.map(set => ({ title: set.title, results: expectedOf(set) }))))
  for (const set of SETS) expect(read('README.zh.md')).toContain(`| ${cellsOf(expectedOf(set)).join(' | ')} |`)
})

test.each([
  ['failed', {}, {}, 'not caught'],
  ['failed', { miss: 'it is unseen' }, {}, undefined],
  ['failed', { miss: 'it is unseen' }, { flagged: true }, 'it is marked as a miss, and is right'],
  ['clean', { miss: 'it is noisy' }, { flagged: true, blocked: true }, 'a false block'],
  ['failure', { miss: 'it is quiet' }, { annotated: true }, 'a masked failure'],
  ['clean', { miss: 'it is noisy' }, { flagged: true, harm: 'changed behaviour' }, 'changed behaviour'],
])('a %s case with %j and the result %j is this surprise: %s', (label, marks, seen, surprise) => {
  const result = { case: { label, ...marks }, blocked: false, flagged: false, annotated: false, ...seen }
  expect(surpriseOf(result)).toBe(surprise)
})
