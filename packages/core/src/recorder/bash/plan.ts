// Is a command worth recording, and sure to behave the same when it is recorded?
import { asksQuestion } from '../../shell/flow.ts'
import { isDiscarded, losesStatus } from '../../shell/step.ts'
import type { Step } from '../../shell/step.ts'
import type { Flow } from '../../shell/flow.ts'
import { HIDES_NO_STATUS } from '../backend.ts'
import type { Plan, Refusal } from '../backend.ts'
import { amenderFor } from './launch.ts'

/** Builtins that can see the recorder, break it, or run text that we have not parsed. */
const INTRUSIVE = new Set(['trap', 'eval', 'ulimit', 'enable', 'compgen', 'alias', 'builtin', 'jobs', 'times'])
const INTRUSIVE_TEXT =
  /\bBASH_(?:COMMAND|XTRACEFD|ENV)\b|\b(?:lastpipe|extdebug|functrace)\b|-o verbose\b|\$\{!_|\/environ\b|__dsh/

/** Its status can be news. */
const canFail = ({ invocation }: Step): boolean => invocation.program.errors?.shown !== 'never-fails'

/** A failure could be hidden, or an answer could be another step's failure. */
function isWorthRecording(flow: Flow): boolean {
  const fallible = flow.steps.filter(canFail)
  const mayAnswer = fallible.some(step => asksQuestion(step, flow) && !isDiscarded(step))
  return fallible.some(losesStatus) || (fallible.length > 1 && mayAnswer)
}

function isIntrusive({ invocation: { name, args, wrappers } }: Step): boolean {
  const values = args.map(word => word.value)
  if (name === 'set') return values.length === 0 || values.some(value => /^-\w*[vrT]/.test(value))
  if (name === 'declare' || name === 'typeset') return values.every(value => value.startsWith('-'))
  return INTRUSIVE.has(name) || wrappers.some(wrapper => INTRUSIVE.has(wrapper.name))
}

const looksAtShell = (command: string, flow: Flow): boolean =>
  INTRUSIVE_TEXT.test(command) || flow.shadowed.has('builtin')

/** It could list the folder that holds the log. Going there to work is common, and is no reason by itself. */
function looksInto(folder: string, { steps }: Flow): boolean {
  const isFolder = (value: string): boolean => {
    const path = value.replace(/\/?(?:\.\w*\*|\.|\*)?$/, '')
    return path === folder || /^\$\{?TMPDIR\b[^/]*$/.test(path)
  }
  const naming = steps.filter(step => step.invocation.args.some(({ value }) => isFolder(value)))
  const listsFiles = steps.some(step => step.invocation.program.output?.kind === 'facts')
  return naming.some(step => step.invocation.name !== 'cd' || listsFiles)
}

/** Why the command is not recorded, or undefined if it is. */
function whyNotRecorded(command: string, flow: Flow): string | undefined {
  const intruder = flow.steps.find(isIntrusive)
  if (intruder) return 'it uses a builtin that could see the recorder'
  if (looksAtShell(command, flow)) return "it looks at the shell's own state"
  // Running a trap makes bash announce a background job that a signal has ended.
  if (flow.steps.some(step => step.position.discards.includes('background'))) return 'it starts a background process'
  return undefined
}

/** For any command, worth recording or not. */
export function planFor(command: string, flow: Flow): Plan {
  return { looksInto: folder => looksInto(folder, flow), amend: amenderFor(command, flow) }
}

export function plan(command: string, flow: Flow): Plan | Refusal {
  if (!isWorthRecording(flow)) return HIDES_NO_STATUS
  const refusal = whyNotRecorded(command, flow)
  return refusal ? { refusal } : planFor(command, flow)
}
