import type { Context } from '@deepseek-ai/cordis'
import { createMemory } from '../outcome/memory.ts'
import { fieldsOf, readOutcome } from '../outcome/read.ts'
import { decide, textOf } from './decide.ts'
import { inScope, service, sessionFormat } from './host.ts'
import { addStage } from './stages.ts'
import type { Stage } from './stages.ts'
import { silent } from '../verdict/verdict.ts'
import type { Plugin } from '../verdict/plugin.ts'

const BLOCKED = silent('another listener blocked the result')

export function mount(ctx: Context, plugin: Plugin): void {
  const memory = createMemory(plugin.catalogue)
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
