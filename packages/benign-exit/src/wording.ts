// Everything that the model reads from this plugin. It says that the code is an answer, never that the answer is good.
import { oneLine } from 'dsh-exit-core'
import type { Explanation, Namer, Notice } from 'dsh-exit-core'

export const PROMPT_SECTION: string =
  'Some commands answer with a non-zero exit code: grep exits 1 for no match. A line such as ' +
  '"(exit 1 = no matching lines — …)" directly above the exit marker means that the code is such an answer to ' +
  'report, not an error to debug. Whether it is the answer you expected is for you to judge.'

const MAX_NAMED = 3
const MAX_COMMAND_CHARS = 60
const MAX_SUMMARY_CHARS = 120

const listed = (texts: string[], joint: string): string => [...new Set(texts)].slice(0, MAX_NAMED).join(joint)

function meaningOf({ answerers }: Explanation): string {
  const meanings = answerers.map(({ meaning, oneRunOfMany }) => meaning + (oneRunOfMany ? ' in at least one run' : ''))
  return listed(meanings, ' or ')
}

/** We vouch for the whole command only if we saw all that its programs said. */
function claimOf({ answerers, compound, unseen }: Explanation, { name }: Namer): string {
  if (!compound) return 'not an error'
  const owners = answerers.map(({ step }) => `${name(step)}'s`)
  const whose = `${listed(owners, ' or ')} answer`
  return unseen.length === 0 ? `${whose}, not an error` : `${whose}; ${listed(unseen.map(name), ', ')} exited 0`
}

/** What else the model needs, so as not to read too much into the answer. */
function caveatsOf({ answerers, sandboxLimits }: Explanation): string[] {
  const caveats: string[] = []
  const effects = sandboxLimits.map(limit => limit.effect)
  if (effects.length > 0) caveats.push(`but the sandbox ${effects.join(' and ')}`)

  const ownCodes = answerers.flatMap(({ ownCode }) => ownCode?.toString() ?? [])
  if (ownCodes.length > 0) caveats.push(`PowerShell turned its ${listed(ownCodes, ' or ')} into 1`)

  const skips = answerers.map(({ step }) => step.position.skips)
  if (skips.includes(true)) caveats.push(`${skips.includes(false) ? 'any ' : ''}steps after its && were skipped`)
  if (answerers.some(({ step }) => step.position.repeats)) caveats.push("only the loop's last turn")
  return caveats
}

export function annotation(explanation: Explanation, namer: Namer): string {
  const remarks = [claimOf(explanation, namer), ...caveatsOf(explanation)]
  return `(exit ${explanation.exitCode} = ${meaningOf(explanation)} — ${remarks.join('; ')})`
}

/** For where the line cannot go into the result, so the notice has to say which call or job it is about. */
export function annotationNotice(
  line: string,
  { answerers }: Explanation,
  namer: Namer,
  jobId: string | undefined,
): Notice {
  const command = namer.quoteCommand(answerers[0]!.step, MAX_COMMAND_CHARS)
  const text = `[benign-exit] ${jobId ? `Job ${jobId}, ` : ''}${command} ${line}`
  return { text, summary: oneLine(line.slice(1, line.indexOf(' — ')), MAX_SUMMARY_CHARS) }
}
