// A step is cleared only by a fact that is shown here, against the real program.
import { expect, test } from 'vitest'
import { CATALOGUE, merged, needs, outcomeOf, runAsync } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { runInOnePwsh } from './one-pwsh.ts'
import { project } from './project.ts'
import { PROGRAMS, UNKNOWN_NAMES } from './trials.ts'

const { judge } = configure({})
const AT_ONCE = 4

/** The failed run, and what the model would get had it been used in the usual ways. */
function usesOf(failed) {
  const { command, tool, stderr } = failed
  if (tool === 'pwsh') return [failed, { ...failed, command: `${command}; grep zzzz a.txt`, exitCode: 1 }]
  return [
    failed,
    { command: `${command} | grep zzzz`, exitCode: 1, stderr },
    { command: `${command} 2>&1 | grep zzzz`, exitCode: 1 },
    { ...failed, command: `${command}; grep zzzz a.txt`, exitCode: 1 },
    { ...failed, command: `${command} && grep zzzz a.txt` },
    { ...failed, command: `${command} 2>/dev/null`, stderr: '' },
  ]
}

/** The runs of each command, by its text. */
async function runAll(commands, cwd) {
  const runs = new Map()
  const waiting = [...commands]
  async function work() {
    for (let command; (command = waiting.shift());) runs.set(command, await runAsync(command, { cwd }))
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  return runs
}

const commandsOf = ({ trials }) => trials.flatMap(trial => trial.commands)
let cmdletRuns

function runCmdlets() {
  const commands = PROGRAMS.filter(({ tool }) => tool === 'pwsh').flatMap(commandsOf)
  return new Map(runInOnePwsh(commands, project()).map(each => [each.command, each]))
}

/** What is wrong with trusting the program with this flag. */
function faultsOf({ flag, hides }, name, runs) {
  const answers = (CATALOGUE.answers.get(name) ?? []).flatMap(({ codes }) => codes)
  // PowerShell gives its answer as an error record.
  const isNone = stderr =>
    stderr === '' || /^Get-(?:Command: The term|Process: Cannot find)|^error: pathspec/.test(stderr)
  const isAnswer = run => answers.includes(run.exitCode) && isNone(run.stderr)
  const failures = runs.filter(run => run.exitCode !== 0 && !isAnswer(run))
  const masked = failures
    .flatMap(usesOf)
    .flatMap(use => [use, merged(use)])
    .filter(use => judge(outcomeOf(use), {}).kind !== 'silent')
  const complained = hides || failures.some(run => run.stderr !== '')
  return [
    ...masked.map(use => `masked: ${JSON.stringify(use)}`),
    ...(complained ? [] : [`no complaint with "${flag}": ${JSON.stringify(runs)}`]),
  ]
}

test('every trial is of a program in the catalogue', () => expect(UNKNOWN_NAMES).toEqual([]))

test.for(PROGRAMS)('$name complains when it fails, with each proven flag', async (entry, context) => {
  needs(context, entry.tool === 'pwsh' ? 'pwsh' : entry.name.split(' ')[0].replace(/^(?:pip|python)$/, 'python3'))
  const runs = entry.tool === 'pwsh' ? (cmdletRuns ??= runCmdlets()) : await runAll(commandsOf(entry), project())
  const runsOf = trial => trial.commands.map(command => runs.get(command))
  const faults = entry.trials.flatMap(trial => faultsOf(trial, entry.name, runsOf(trial)))
  expect(faults, faults[0]).toEqual([])
})

test('a cmdlet gives the same among others as it does alone', async context => {
  needs(context, 'pwsh')
  const cwd = project()
  const commands = ['cd empty', 'get-content a.txt missing', 'get-item -ea SilentlyContinue missing', 'get-content']
  const alone = await Promise.all(commands.map(command => runAsync(command, { cwd, tool: 'pwsh' })))
  expect(runInOnePwsh(commands, cwd)).toEqual(alone)
})
