// Which commands are recorded in a persistent shell: those that bash's plan takes, in a shell that is plain.
import { analyse } from '../../shell/analyse.ts'
import type { Flow } from '../../shell/flow.ts'
import type { Catalogue } from '../../shell/programs/catalogue.ts'
import { HIDES_NO_STATUS } from '../backend.ts'
import type { Refusal } from '../backend.ts'
import { bash } from '../bash/index.ts'
import { oldestBashFor } from '../bash/launch.ts'
import { opaqueCommands } from '../bash/unseen.ts'
import type { Additions } from './line.ts'
import type { Report } from './report.ts'

/** An older bash cannot be asked for its traps, and lets ours displace one that a sourced file sets. */
const OLDEST_BASH = 404
/** In POSIX mode, `PIPESTATUS= eval` would outlast the command. */
const UNSAFE_OPTION = /^(?:xtrace|functrace|errtrace|verbose|posix)$/
const OUR_COMMANDS = ['builtin', 'eval']

/** Why nothing at all may be added to this shell's lines: it would echo our text, run a trap for it, or cut it short. */
export function whyLeftAlone({ version, options, traps, names }: Report): string | undefined {
  if (version < OLDEST_BASH) return 'the persistent shell is older than bash 4.4'
  if (!options.includes('emacs')) return 'the persistent shell does not edit lines as usual'
  if (traps.includes('DEBUG')) return 'the persistent shell has a DEBUG trap'
  if (options.includes('verbose')) return 'the persistent shell has the option verbose'
  const name = OUR_COMMANDS.find(each => names.includes(each))
  return name && `the persistent shell has a function or an alias named ${name}`
}

/** Why no command may be recorded in this shell. */
export function whyNotPlain(report: Report): string | undefined {
  // A trap changes when bash announces a job that has ended.
  if (report.hasJob) return 'the persistent shell has a job'
  if (report.traps.length > 0) return 'the persistent shell has a trap'
  const option = report.options.find(each => UNSAFE_OPTION.test(each))
  return option && `the persistent shell has the option ${option}`
}

export interface Planned {
  flow: Flow
  recorder: Additions['recorder']
}

export function planCommand(command: string, { names, version }: Report, catalogue: Catalogue): Planned | Refusal {
  if (!bash.mayHideStatus(command)) return HIDES_NO_STATUS
  const flow = analyse(command, 'bash', catalogue, names)
  if (!flow.known) return { refusal: flow.reason }
  const plan = bash.plan(command, flow)
  if ('refusal' in plan) return plan
  // It would swallow the closing line.
  if (flow.isUnfinished || /\\\s*$/.test(command)) return { refusal: 'its text is unfinished' }
  if (/PIPESTATUS|posix/i.test(command)) return { refusal: "it looks at the shell's own state" }
  if (version < oldestBashFor(command)) return { refusal: 'it needs bash 5.2 to be recorded safely' }
  const isOpaque = opaqueCommands(flow)
  return { flow, recorder: flow.steps.some(step => isOpaque(step.syntax)) ? 'wary' : 'flat' }
}
