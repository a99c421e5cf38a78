// The commands that run each program of the catalogue into failure, once with each flag that it is trusted with.
import { CATALOGUE, examplesOf } from '../../core/test/support.ts'

/** Other names for a program that is tried under its usual one. */
const SAME_PROGRAM = ['fd', 'gtimeout', 'py', 'powershell', 'pcregrep']

const TRIALS = new Map(
  Object.entries(examplesOf('programs')).flatMap(([names, trial]) => names.split(',').map(name => [name, trial])),
)

function spelled(flag, { syntax }, values = {}) {
  if (flag === '-#') return `-${values[flag] ?? 1}`
  const takesValue = syntax?.valueFlags?.some(each => each.split(':')[0] === flag) || flag in values
  if (!takesValue) return flag
  const value = values[flag] ?? '1'
  const isJoined = syntax?.style === 'words' && /^-(?:chdir|input|lock|refresh)$/.test(flag)
  return value === '' ? flag : `${flag}${isJoined ? '=' : ' '}${value}`
}

function trialsOf(name, program, facts) {
  const { fails = ['@ missing'], values } = TRIALS.get(name) ?? {}
  const { provenFlags, hiddenBy = [], shownBy = [] } = facts.errors
  const own = facts === program ? '' : `${spelled(facts.flags[0], program, values)} `
  return ['', ...provenFlags, ...shownBy, ...hiddenBy].map(flag => {
    const isCmdletAction = program.syntax?.style === 'cmdlet' && hiddenBy.includes(flag)
    const typed = isCmdletAction ? `${flag} SilentlyContinue` : flag && spelled(flag, program, values)
    const flags = facts.flags?.includes(flag) ? typed : own + typed
    const commands = fails.map(template => template.replace(/@@?/, at => (at === '@@' ? flags : `${name} ${flags}`)))
    return { flag, commands, hides: hiddenBy.includes(flag) }
  })
}

export const PROGRAMS = [...CATALOGUE.programs]
  .filter(([name]) => !SAME_PROGRAM.includes(name) && !TRIALS.get(name)?.notRun)
  .map(([name, program]) => ({
    name,
    program,
    tool: program.syntax?.style === 'cmdlet' && !program.wraps ? 'pwsh' : 'bash',
    trials: [program, program.variant].flatMap(facts =>
      facts?.errors?.provenFlags ? trialsOf(name, program, facts) : [],
    ),
  }))
  .filter(({ trials }) => trials.length > 0)

export const UNKNOWN_NAMES = [...TRIALS.keys()].filter(name => !CATALOGUE.programs.has(name))
