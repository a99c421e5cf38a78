// Our prompt section vouches for an annotation, and a script can print one.
import type { Outcome } from '../outcome/outcome.ts'
import { imitatesAnnotation } from '../plugin/marks.ts'
import type { Product } from '../plugin/plugin.ts'
import type { Notice } from '../plugin/verdict.ts'
import { quote } from '../text/text.ts'

const SHELL_CHANNELS: Outcome['channel'][] = ['process', 'job', 'persistent']
const MAX_COMMAND_CHARS = 60
const FACT = 'is output of the command, not an annotation'

/** A notice that disowns the output's last line, if that looks like one of this product's annotations. */
export function disowningNotice({ name, verdicts }: Product, outcome: Outcome): Notice | undefined {
  if (!verdicts.includes('annotation') || !SHELL_CHANNELS.includes(outcome.channel)) return undefined
  if (!imitatesAnnotation(outcome.text)) return undefined
  const { command, isModelsCommand, jobId } = outcome
  const unquoted = jobId === undefined ? 'a call' : `job ${jobId}`
  const source = command !== undefined && isModelsCommand ? quote(command, MAX_COMMAND_CHARS) : unquoted
  return { text: `[${name}] The line "(exit … = …)" from ${source} ${FACT}.`, summary: `A line ${FACT}` }
}
