// What the steps of the pipeline know about the command. It is parsed only when one of them asks.
import type { Outcome } from '../outcome/outcome.ts'
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/catalogue.ts'
import { traceSources } from '../shell/sources.ts'
import type { Sources, StreamName } from '../shell/sources.ts'
import type { Flow } from '../shell/step.ts'

/** The command, as seen from the stream that a line is in. */
export interface StreamContext extends Sources {
  outcome: Outcome
  flow: Flow
}

/** Or why the command is not understood. */
export type Contexts = Record<StreamName, StreamContext> | string

export function contextsOf(outcome: Outcome, catalogue: Catalogue): Contexts {
  if (outcome.command === undefined) return 'there is no command'
  const flow = analyse(outcome.command, outcome.shell, catalogue)
  if (!flow.known) return flow.reason
  const { stdout, stderr } = traceSources(flow)
  const contextOf = ({ producers, viewers, stderrWriters }: Sources): StreamContext => ({
    outcome,
    flow,
    producers,
    viewers,
    stderrWriters,
  })
  return { stdout: contextOf(stdout), stderr: contextOf(stderr) }
}
