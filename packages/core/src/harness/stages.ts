// Gives separately bundled plugins a fixed order. Listeners nest in registration order, which changes
// on reload, so each one only enrols for the call and the outermost runs them all.
import type { Context } from '@deepseek-ai/cordis'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'

/** Protocol v1. Other releases of both plugins read these shapes: add optional fields, and change nothing. */
export interface Stage {
  id: string
  order: number
  /** `notes` is shared by the stages of one call. */
  run: (
    exec: ToolExecution,
    result: Readonly<ToolExecutionResult>,
    decision: PostToolDecision,
    notes: { answered?: boolean },
  ) => PostToolDecision | Promise<PostToolDecision>
  onError: (error: unknown) => void
}

const PROTOCOL = Symbol.for('dsh-exit-plugins.stages.v1')

export function byOrder(a: Pick<Stage, 'id' | 'order'>, b: Pick<Stage, 'id' | 'order'>): number {
  return a.order - b.order || (a.id < b.id ? -1 : 1)
}

/** `concerns` lets a stage stay out of a call altogether. */
export function addStage(
  ctx: Context,
  stage: Stage,
  concerns: (result: Readonly<ToolExecutionResult>) => boolean,
): void {
  const calls = ((globalThis as { [PROTOCOL]?: WeakMap<object, Stage[]> })[PROTOCOL] ??= new WeakMap())
  ctx.on('tools/post-execute', (exec, result, next) => {
    if (!concerns(result)) return next()
    const enrolled = calls.get(exec)
    if (enrolled) {
      enrolled.push(stage)
      return next()
    }
    const stages = [stage]
    calls.set(exec, stages)
    return runStages(stages, exec, result, next)
  })
}

async function runStages(
  stages: Stage[],
  exec: ToolExecution,
  result: Readonly<ToolExecutionResult>,
  next: () => Promise<PostToolDecision>,
): Promise<PostToolDecision> {
  let decision = await next()
  const notes = {}
  if (stages.length > 1) stages.sort(byOrder)
  for (const stage of stages) {
    try {
      const decided = stage.run(exec, result, decision, notes)
      decision = decided instanceof Promise ? await decided : decided
    } catch (error) {
      // A listener that throws costs the model the command's output.
      stage.onError(error)
    }
  }
  return decision
}
