// A plugin at work in one harness: what its listeners have in common.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Outcome, ToolCall } from '../outcome/outcome.ts'
import type { Product } from '../plugin/plugin.ts'
import type { Circumstances, Notice, Verdict } from '../plugin/verdict.ts'
import type { Agent } from './host.ts'
import type { Stage } from './stages.ts'

export interface Mounted {
  ctx: Context
  product: Product
  /** Its place among the stages. */
  place: Omit<Stage<unknown>, 'run'>
  /** Whether `presets` and `subagents` let it act on this agent. */
  concerns: (agent: Agent | undefined) => boolean
  /** Call it once for every result, in order. */
  read: (call: ToolCall) => Outcome
  /** It gives the outcome its sandbox and statuses. `exec` is the tool call, or undefined for an announcement. */
  judge: (
    outcome: Outcome,
    agent: Agent | undefined,
    exec: ToolExecution | undefined,
    circumstances: Circumstances,
  ) => Promise<Verdict>
  /** What the conversation has yet to be told about the plugin itself. */
  takeAsides: (agent: Agent | undefined) => Notice[]
}
