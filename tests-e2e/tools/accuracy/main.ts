// `pnpm accuracy [--misses] [SET…]`: runs the project's cases, and prints the README's table.
import { delimiter, join } from 'node:path'
import { parseArgs } from 'node:util'
import { SETS } from './cases.ts'
import type { CaseSet } from './cases.ts'
import { runSet } from './run.ts'
import type { Result } from './run.ts'
import { missOf, surpriseOf, tableOf } from './score.ts'

const USAGE = `usage: accuracy [--misses] [${SETS.map(({ name }) => name).join('] [')}]`
/** Where there is no terminal, a line of progress comes after this many cases. */
const CASES_PER_LINE = 50

function showProgress({ name, cases }: CaseSet, done: number): void {
  const text = `${name}: ${done} of ${cases.length}`
  if (process.stderr.isTTY) process.stderr.write(`\r\x1B[K${done < cases.length ? text : ''}`)
  else if (done % CASES_PER_LINE === 0) console.error(text)
}

function describe(result: Result, what: string): string {
  const { id, command, miss } = result.case
  const details = [`$ ${command}`, result.words, miss && `Known, because ${miss}.`].filter(Boolean).join('\n')
  return `\n${id}: ${what}\n${details.replace(/^/gm, '  ')}`
}

function describeSkipped(skipped: Result[]): string {
  const programs = new Set(skipped.flatMap(({ missing }) => missing))
  if (process.platform === 'win32') return `\nSkipped ${skipped.length} cases: they need Linux or macOS, as under WSL.`
  return `\nSkipped ${skipped.length} cases, for want of: ${[...programs].join(', ')}.`
}

function readArguments(): { sets: CaseSet[]; showsMisses: boolean } {
  const { values, positionals } = parseArgs({
    options: { misses: { type: 'boolean' } },
    allowPositionals: true,
    strict: false,
  })
  const isKnown = (name: string): boolean => SETS.some(set => set.name === name)
  if (!positionals.every(isKnown) || Object.keys(values).some(key => key !== 'misses')) {
    console.error(USAGE)
    process.exit(2)
  }
  const sets = SETS.filter(({ name }) => positionals.length === 0 || positionals.includes(name))
  return { sets, showsMisses: values.misses === true }
}

const { sets, showsMisses } = readArguments()
// What .ci/install-programs fetched.
process.env.PATH += `${delimiter}${join(import.meta.dirname, '../../../.tools/bin')}`

const rows: { title: string; results: Result[] }[] = []
const skipped: Result[] = []
for (const set of sets) {
  const all = await runSet(set, done => showProgress(set, done))
  showProgress(set, set.cases.length)
  rows.push({ title: set.title, results: all.filter(({ missing }) => missing.length === 0) })
  skipped.push(...all.filter(({ missing }) => missing.length > 0))
}

const results = rows.flatMap(row => row.results)
const harmed = results.filter(({ harm }) => harm)
console.log(
  `${tableOf(rows)}\n\nChanged behaviour, lost output or an untrue word: ${harmed.length} of ${results.length} cases.`,
)
for (const result of results) {
  const what = surpriseOf(result) ?? (showsMisses ? missOf(result) : undefined)
  if (what) console.log(describe(result, what))
}
if (skipped.length > 0) console.log(describeSkipped(skipped))
if (results.some(surpriseOf)) process.exitCode = 1
