// Judges each tool result.
import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { textOf } from '../outcome/content.ts'
import { fieldsOf } from '../outcome/fields.ts'
import type { ToolCall } from '../outcome/outcome.ts'
import { imitatesAnnotation } from '../plugin/marks.ts'
import { silent } from '../plugin/verdict.ts'
import { announcesOutput, renderValue } from './compat.ts'
import { deliver } from './deliver.ts'
import { disowningNotice } from './disown.ts'
import { retainedOutput } from './job-ends.ts'
import type { Mounted } from './mounted.ts'
import { listenOutermost } from './outermost.ts'
import { takeTurn } from './stages.ts'
import type { Notes, Stage } from './stages.ts'

type Result = Readonly<ToolExecutionResult>

const BLOCKED = silent({ id: 'blocked-by-another', text: 'another listener blocked the result' })

/** The content that the model would get without us. */
function contentOf(ctx: Context, exec: ToolExecution, result: Result, decision: PostToolDecision): ContentBlock[] {
  if (decision.kind === 'block') return decision.feedback
  if ('value' in decision) return renderValue(ctx, exec, decision.value)
  return decision.content ?? result.content
}

/** The result as the tool gave it. What another listener removed is still a failure, and still a veto. */
function callOf(ctx: Context, exec: ToolExecution, result: Result): ToolCall {
  return {
    tool: exec.name,
    args: exec.arguments,
    isError: result.isError,
    value: result.value,
    text: textOf(result.content),
    isFromProgram: exec.parent !== undefined,
    owner: exec.agent,
    jobsMayBypass: announcesOutput(exec.agent),
    retainedOutput: id => retainedOutput(ctx, id, exec.agent),
  }
}

/** A success with no output at all may be from a shell that did not start. */
function isPlainSuccess({ value, content }: Result): boolean {
  const { exitCode, stdout } = fieldsOf(value)
  return exitCode === 0 && fieldsOf(stdout).text !== '' && !imitatesAnnotation(textOf(content))
}

export function judgeResults(mounted: Mounted): void {
  const { ctx, product } = mounted
  const postponed = new Map<unknown, string[]>()

  async function judge(
    exec: ToolExecution,
    result: Result,
    decision: PostToolDecision,
    notes: Notes,
  ): Promise<PostToolDecision> {
    if (!mounted.concerns(exec.agent)) return decision
    // Read even a blocked result: a job's later reads are judged with this one.
    const outcome = mounted.read(callOf(ctx, exec, result))
    const content = contentOf(ctx, exec, result, decision)
    // Inside Code Mode the result goes to a program, which may print none of it.
    const shown = exec.parent === undefined ? textOf(content) : ''
    const circumstances = { answered: notes.answered === true, shown, signal: exec.signal }
    const verdict = decision.kind === 'block' ? BLOCKED : await mounted.judge(outcome, exec.agent, exec, circumstances)
    if (verdict.kind === 'annotation') notes.answered = true
    const asides = mounted.takeAsides(exec.agent)
    const disowning = notes.answered || decision.kind === 'block' ? undefined : disowningNotice(product, outcome)
    const hasOtherNews = verdict.warning || disowning || asides.length > 0 || postponed.has(exec.token)
    if (verdict.kind === 'silent' && !hasOtherNews) return decision
    return deliver(verdict, decision, {
      ctx,
      plugin: product.name,
      exec,
      result,
      content,
      postponed,
      disowning,
      asides,
    })
  }

  function listener(exec: ToolExecution, result: Result, next: () => Promise<PostToolDecision>): unknown {
    if (product.ignoresSuccess && isPlainSuccess(result)) return next()
    const run: Stage<PostToolDecision>['run'] = (decision, notesOn) => judge(exec, result, decision, notesOn(exec))
    return takeTurn(exec, { ...mounted.place, run }, next)
  }

  // A redactor leaves a block alone, and misses a secret that we have clipped. So it has to go first.
  const moveOut = listenOutermost(ctx, 'tools/post-execute', listener)
  ctx.on('tools/execute', (_exec, next) => Promise.resolve(next()).finally(moveOut), { prepend: true })
}
