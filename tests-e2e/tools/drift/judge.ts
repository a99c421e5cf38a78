// Which verdicts on a command's results are wrong? The plugins get only the text, and no recorded status.
import { configure as configureBenignExit } from '../../../packages/benign-exit/src/plugin.ts'
import { failureCatalogue } from '../../../packages/core/src/catalogue/index.ts'
import { PROJECTS } from './projects/index.ts'
import type { Trial } from './projects/project.ts'
import { judgeRun } from '../../../packages/core/src/cli/check.ts'
import type { Verdict } from '../../../packages/core/src/plugin/verdict.ts'
import { configure as configureLoudFailure } from '../../../packages/loud-failure/src/plugin.ts'
import { LONGEST_TAIL } from './run.ts'
import type { Result, Results } from './run.ts'

export type Truth = 'healthy' | 'broken' | 'answers'

export interface Judged {
  result: Result
  /** The plugins' words, if they had any. */
  said: string[]
  /** What is wrong with them, if anything. */
  fault: string | undefined
}

const TAILS = [1, 3, 5, LONGEST_TAIL]
const PLUGINS = [configureLoudFailure({}), configureBenignExit({})]
/** A crash is its runtime's, whichever tool was running. */
const CRASHES = failureCatalogue('linux')
  .rules.filter(rule => rule.kind === 'crash')
  .map(rule => rule.id)

type Spoken = Exclude<Verdict, { kind: 'silent' }>

/** The end of a longer tail is what a shorter one would have printed. */
function throughTail(count: number, { bare, piped }: Results): Result {
  const lines = piped.stdout.split(/(?<=\n)/)
  return { ...piped, command: `${bare.command} 2>&1 | tail -${count}`, stdout: lines.slice(-count).join('') }
}

function resultsToJudge(truth: Truth, { needsLines = 1 }: Trial, results: Results): Result[] {
  if (truth === 'answers') return [results.bare]
  const tails = TAILS.filter(count => count >= needsLines)
  return [results.bare, ...tails.map(count => throughTail(count, results))]
}

/** `ruff-errors` for a run of Biome. */
function namesAnotherTool(id: string, command: string): boolean {
  const named = PROJECTS.find(({ tool }) => id.startsWith(`${tool}-`))
  return named !== undefined && !CRASHES.includes(id) && !new RegExp(`\\b${named.tool}`).test(command)
}

function faultOfBroken(verdicts: Spoken[], { command, exitCode }: Result): string | undefined {
  if (verdicts.some(verdict => verdict.kind === 'annotation')) return 'a failure was called an answer'
  if (exitCode === 0 && verdicts.length === 0) return 'a failure was missed'
  const stranger = verdicts.flatMap(verdict => verdict.rules).find(id => namesAnotherTool(id, command))
  return stranger && `${stranger} names another tool`
}

function faultOf(verdicts: Spoken[], truth: Truth, result: Result): string | undefined {
  if (truth === 'broken') return faultOfBroken(verdicts, result)
  if (truth === 'healthy') return verdicts.length > 0 ? 'a healthy run was flagged' : undefined
  return verdicts.some(verdict => verdict.kind === 'annotation') ? undefined : 'an answer was not explained'
}

function wordsOf(verdict: Spoken): string {
  if (verdict.kind === 'block') return verdict.header
  return verdict.kind === 'annotation' ? verdict.line : verdict.notice.text
}

export async function judgeTrial(truth: Truth, trial: Trial, results: Results): Promise<Judged[]> {
  const { bare } = results
  const shouldExitZero = truth === 'healthy' || trial.exitsZero === true
  if (shouldExitZero !== (bare.exitCode === 0)) {
    return [{ result: bare, said: [], fault: `the project does not expect exit ${bare.exitCode}` }]
  }
  const judged: Judged[] = []
  for (const result of resultsToJudge(truth, trial, results)) {
    const all = await Promise.all(PLUGINS.map(plugin => judgeRun(plugin, result)))
    const verdicts = all.map(({ verdict }) => verdict).filter(verdict => verdict.kind !== 'silent')
    judged.push({ result, said: verdicts.map(wordsOf), fault: faultOf(verdicts, truth, result) })
  }
  return judged
}
