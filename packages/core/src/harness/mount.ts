import type { Context } from '@deepseek-ai/cordis'
import { createMemory } from '../outcome/memory.ts'
import { fieldsOf, readOutcome } from '../outcome/read.ts'
import type { SharedConfig } from './config.ts'
import { decide, textOf } from './decide.ts'
import { inScope, service, sessionFormat } from './host.ts'
import { addStage } from './stages.ts'
import type { Stage } from './stages.ts'
import { silent } from './verdict.ts'
import type { Judge } from './verdict.ts'

/** A configured plugin. The listener and the command line both run it. */
export interface Plugin {
  name: string
  config: SharedConfig
  judge: Judge
  /**
   * What to judge when another listener has rewritten the text. A plugin that quotes output must take
   * the `rewritten` text; one that looks for reasons to keep quiet must take the `original`.
   */
  reads: 'original' | 'rewritten'
  /** It has nothing to say about a process that exited 0, which is most calls. */
  ignoresSuccess?: true
}

const BLOCKED = silent('another listener blocked the result')

export function mount(ctx: Context, plugin: Plugin): void {
  const memory = createMemory()
  const postponed = new Map<unknown, string[]>()

  const run: Stage['run'] = (exec, result, decision, notes) => {
    if (!inScope(ctx, exec, plugin.config)) return decision
    const replacesValue = 'value' in decision
    const content =
      decision.kind === 'block'
        ? decision.feedback
        : replacesValue
          ? service(ctx, 'tools')!.get(exec.name, exec.agent)!.output.render(exec.arguments, decision.value)
          : (decision.content ?? result.content)
    const original = textOf(result.content)
    const text = plugin.reads === 'rewritten' && content !== result.content ? textOf(content) : original
    // Read even a blocked result: a job's later reads are judged with this one.
    const outcome = readOutcome(
      {
        tool: exec.name,
        args: exec.arguments,
        isError: result.isError,
        value: replacesValue && plugin.reads === 'rewritten' ? decision.value : result.value,
        text,
        rewritten: !replacesValue && text !== original,
        owner: exec.agent,
        jobsMayBypass: sessionFormat(exec) >= 4,
      },
      memory,
    )

    const verdict =
      decision.kind === 'block'
        ? BLOCKED
        : plugin.judge(outcome, { answered: notes.answered === true, signal: exec.signal })
    if (!(verdict instanceof Promise) && verdict.kind === 'silent' && !verdict.warning && postponed.size === 0)
      return decision
    return Promise.resolve(verdict).then(settled => {
      if (settled.kind === 'annotation') notes.answered = true
      return decide(settled, decision, { ctx, plugin: plugin.name, exec, result, content, postponed })
    })
  }

  const onError = (error: unknown): void => {
    ctx.logger.warn('%s', `${plugin.name}: left a result as it was after an internal error: ${String(error)}`)
  }
  addStage(
    ctx,
    { id: plugin.name, order: plugin.config.order, run, onError },
    result => !(plugin.ignoresSuccess && fieldsOf(result.value).exitCode === 0),
  )
}
