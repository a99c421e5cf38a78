// Turns a verdict into the harness's decision, keeping what other listeners decided.
import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { fitsCap, withinCap } from './cap.ts'
import { textOf, withText } from '../outcome/content.ts'
import { noticeMessage, takesNotices } from './compat.ts'
import { annotated, disowned, imitatesAnnotation, OUTPUT_DIVIDER } from '../plugin/marks.ts'
import type { Notice, Verdict } from '../plugin/verdict.ts'

export interface Delivery {
  ctx: Context
  plugin: string
  exec: ToolExecution
  result: Readonly<ToolExecutionResult>
  /** The content that the model would get without us. */
  content: ContentBlock[]
  /** Text that waits for the end of a `run_code` call, by that call's token. */
  postponed: Map<unknown, string[]>
  /** Present if the output ends in a line that imitates an annotation. */
  disowning: Notice | undefined
  /** Notices about something other than this result. */
  asides: Notice[]
}

const MAX_POSTPONED = 20

/** Puts our words at the top of the result, so that the exit marker stays last. */
function prepend(decision: PostToolDecision, content: ContentBlock[], words: string): PostToolDecision {
  const above = (blocks: ContentBlock[]): ContentBlock[] => withText(blocks, words + OUTPUT_DIVIDER + textOf(blocks))
  if (decision.kind === 'block') return { ...decision, feedback: above(decision.feedback) }
  return 'value' in decision ? decision : { ...decision, content: above(decision.content ?? content) }
}

function notify(
  decision: PostToolDecision,
  notice: Notice,
  { plugin, exec, content, postponed }: Delivery,
): PostToolDecision {
  if (takesNotices(exec.agent)) {
    const message = noticeMessage(plugin, notice, exec.agent)
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), message] }
  }
  if (exec.parent === undefined) return prepend(decision, content, notice.text)
  postponed.set(exec.parent, [...(postponed.get(exec.parent) ?? []), notice.text].slice(0, MAX_POSTPONED))
  if (postponed.size > MAX_POSTPONED) postponed.delete(postponed.keys().next().value)
  return decision
}

/** Undefined if the block cannot be kept within the harness's cap. */
async function block(
  header: string,
  decision: PostToolDecision,
  { ctx, exec, result, content }: Delivery,
): Promise<PostToolDecision | undefined> {
  const [above, output] = [header + OUTPUT_DIVIDER, textOf(content)]
  // The cap is not for what a Code Mode program gets.
  const text = exec.parent === undefined ? await withinCap(ctx, exec, above, output) : above + output
  if (text === undefined) return undefined
  // A block drops the contexts that the tool deferred, unless it carries them itself.
  const additionalContexts = [...(result.additionalContexts ?? []), ...(decision.additionalContexts ?? [])]
  return {
    kind: 'block',
    feedback: withText(content, text),
    ...(additionalContexts.length > 0 && { additionalContexts }),
  }
}

/** The result with a line of ours in it. Undefined if `edit` finds no place for that, or there is no room. */
function edited(
  edit: (text: string) => string | undefined,
  decision: PostToolDecision,
  { ctx, content }: Delivery,
): PostToolDecision | undefined {
  if (decision.kind === 'block' || 'value' in decision) return undefined
  const text = edit(textOf(content))
  if (text === undefined || !fitsCap(ctx, text)) return undefined
  return { ...decision, content: withText(content, text) }
}

const disown = (text: string): string | undefined => (imitatesAnnotation(text) ? disowned(text) : undefined)

/** Our words go into the result where they can, and else into a notice. */
async function deliverVerdict(
  verdict: Verdict,
  decision: PostToolDecision,
  delivery: Delivery,
): Promise<PostToolDecision> {
  const notice = verdict.kind === 'silent' ? delivery.disowning : verdict.notice
  if (!notice) return decision
  let changed: PostToolDecision | undefined
  if (verdict.kind === 'block') changed = await block(verdict.header, decision, delivery)
  if (verdict.kind === 'annotation') changed = edited(text => annotated(text, verdict.line), decision, delivery)
  if (verdict.kind === 'silent') changed = edited(disown, decision, delivery)
  // Inside `run_code` the program gets the value or the error, and the model only what the program prints.
  if (changed && delivery.exec.parent === undefined) return changed
  return notify(changed ?? decision, notice, delivery)
}

export async function deliver(
  verdict: Verdict,
  given: PostToolDecision,
  delivery: Delivery,
): Promise<PostToolDecision> {
  const { exec, content, postponed, asides } = delivery
  let decision = await deliverVerdict(verdict, given, delivery)
  if (verdict.warning) decision = notify(decision, verdict.warning, delivery)
  for (const aside of asides) decision = notify(decision, aside, delivery)
  const waiting = postponed.get(exec.token)
  postponed.delete(exec.token)
  return waiting ? prepend(decision, content, waiting.join('\n')) : decision
}
