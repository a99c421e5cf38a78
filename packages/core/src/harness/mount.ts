// Puts a plugin to work: on tool results, and on announcements that a job has ended.
import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { announcementAsRead } from '../outcome/announcement.ts'
import { fieldsOf } from '../outcome/fields.ts'
import { createMemory } from '../outcome/memory.ts'
import type { Streams, ToolCall } from '../outcome/outcome.ts'
import { readOutcome } from '../outcome/read.ts'
import type { Plugin } from '../verdict/plugin.ts'
import { silent } from '../verdict/verdict.ts'
import { addAnnouncer } from './announcements.ts'
import type { Announcer } from './announcements.ts'
import { textOf } from './content.ts'
import { decide } from './decide.ts'
import { inScope, service, sessionFormat } from './host.ts'
import { describeJob, retainedOutput } from './jobs.ts'
import { addStage } from './stages.ts'
import type { Stage } from './stages.ts'

const BLOCKED = silent('another listener blocked the result')

/** The content that the model would get without us. */
function contentOf(
  ctx: Context,
  exec: ToolExecution,
  result: Readonly<ToolExecutionResult>,
  decision: PostToolDecision,
): ContentBlock[] {
  if (decision.kind === 'block') return decision.feedback
  if (!('value' in decision)) return decision.content ?? result.content
  return service(ctx, 'tools')!.get(exec.name, exec.agent)!.output.render(exec.arguments, decision.value)
}

export function mount(ctx: Context, plugin: Plugin): void {
  const memory = createMemory(plugin.catalogue)
  const postponed = new Map<unknown, string[]>()
  const readsRewritten = plugin.reads === 'rewritten'

  function callOf(
    exec: ToolExecution,
    result: Readonly<ToolExecutionResult>,
    decision: PostToolDecision,
    content: ContentBlock[],
  ): ToolCall {
    const replacesValue = 'value' in decision
    const original = textOf(result.content)
    const text = readsRewritten && content !== result.content ? textOf(content) : original
    const wholeOutput = (id: string): Streams | undefined => {
      const retained = retainedOutput(ctx, id, exec.agent)
      return retained?.stdout.partial ? undefined : retained
    }
    return {
      tool: exec.name,
      args: exec.arguments,
      isError: result.isError,
      value: replacesValue && readsRewritten ? decision.value : result.value,
      text,
      rewritten: !replacesValue && text !== original,
      owner: exec.agent,
      jobsMayBypass: !readsRewritten && sessionFormat(exec.agent) >= 4,
      // The registry's copy has passed no other listener.
      wholeOutput: readsRewritten ? undefined : wholeOutput,
    }
  }

  const judgeResult: Stage['run'] = (exec, result, decision, notes) => {
    if (!inScope(ctx, exec.agent, plugin.config)) return decision
    const content = contentOf(ctx, exec, result, decision)
    // Read even a blocked result: a job's later reads are judged with this one.
    const outcome = readOutcome(callOf(exec, result, decision, content), memory)
    const circumstances = { answered: notes.answered === true, signal: exec.signal }
    const verdict = decision.kind === 'block' ? BLOCKED : plugin.judge(outcome, circumstances)
    const nothingToSay = !(verdict instanceof Promise) && verdict.kind === 'silent' && !verdict.warning
    if (nothingToSay && postponed.size === 0) return decision
    return Promise.resolve(verdict).then(settled => {
      if (settled.kind === 'annotation') notes.answered = true
      return decide(settled, decision, { ctx, plugin: plugin.name, exec, result, content, postponed })
    })
  }

  const judgeAnnouncement: Announcer['run'] = async (text, agent, notes) => {
    const read = inScope(ctx, agent, plugin.config) && announcementAsRead(text, id => describeJob(ctx, id, agent))
    if (!read) return []
    const outcome = readOutcome({ ...read, wholeOutput: id => retainedOutput(ctx, id, agent) }, memory)
    const verdict = notes.blocked
      ? BLOCKED
      : await plugin.judge(outcome, { answered: notes.answered === true, announced: true })
    if (verdict.kind === 'annotation') notes.answered = true
    if (verdict.kind === 'block') notes.blocked = true
    return [verdict.kind === 'silent' ? undefined : verdict.notice, verdict.warning].filter(each => each !== undefined)
  }

  function onError(error: unknown): void {
    ctx.logger.warn('%s', `${plugin.name}: left a result as it was after an internal error: ${String(error)}`)
  }
  const place = { id: plugin.name, order: plugin.config.order, onError }
  addStage(
    ctx,
    { ...place, run: judgeResult },
    result => !(plugin.ignoresSuccess && fieldsOf(result.value).exitCode === 0),
  )
  addAnnouncer(ctx, { ...place, run: judgeAnnouncement })
}
