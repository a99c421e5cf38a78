// Background jobs: what the harness's registry knows of one, and the announcement that one has ended.
import type { Context } from '@deepseek-ai/cordis'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { announcementAsRead, isAnnouncement } from '../outcome/announcement.ts'
import { textOf } from '../outcome/content.ts'
import type { BothStreams, ToolCall } from '../outcome/outcome.ts'
import type { Notice } from '../plugin/verdict.ts'
import { jobOwner, noticeMessage, takesNotices } from './compat.ts'
import { service } from './host.ts'
import type { Agent, PreStepDecision, PreStepListener } from './host.ts'
import { disowningNotice } from './disown.ts'
import type { Mounted } from './mounted.ts'
import { listenOutermost } from './outermost.ts'
import { takeTurn } from './stages.ts'
import type { Notes, Stage } from './stages.ts'

/** Undefined if the registry does not know the job. */
export function describeJob(ctx: Context, id: string, agent: Agent | undefined): Record<string, unknown> | undefined {
  const jobs = service(ctx, 'jobs')!
  try {
    const { kind, label, status, detail } = jobs.get(id, jobOwner(jobs, agent))
    return { kind, label, status, detail }
  } catch {
    return undefined
  }
}

/** All that the registry still has of a job's output, without consuming it. Undefined where it cannot be asked. */
export function retainedOutput(ctx: Context, id: string, agent: Agent | undefined): BothStreams | undefined {
  const jobs = service(ctx, 'jobs')!
  try {
    const { chunks, lossy } = jobs.readAt!(id, 0, jobOwner(jobs, agent))
    const partial = lossy || chunks.some(chunk => chunk.gapBefore)
    const joined = (channel: string): string =>
      chunks.flatMap(chunk => ((chunk.channel ?? 'stdout') === channel ? chunk.text : [])).join('')
    return { stdout: { text: joined('stdout'), partial }, stderr: { text: joined('stderr'), partial } }
  } catch {
    return undefined
  }
}

async function noticesAbout(text: string, agent: Agent, notes: Notes, mounted: Mounted): Promise<Notice[]> {
  const { ctx } = mounted
  const read = announcementAsRead(text, id => describeJob(ctx, id, agent))
  if (!read) return []
  const call: ToolCall = { ...read, retainedOutput: id => retainedOutput(ctx, id, agent) }
  // Read it even if it is blocked: the job's later reads are judged with it.
  const outcome = mounted.read(call)
  if (notes.blocked) return []
  const circumstances = { answered: notes.answered === true, announced: true, shown: text }
  const verdict = await mounted.judge(outcome, agent, undefined, circumstances)
  if (verdict.kind === 'annotation') notes.answered = true
  if (verdict.kind === 'block') notes.blocked = true
  const notice = verdict.kind === 'silent' ? disowningNotice(mounted.product, outcome) : verdict.notice
  return [notice, verdict.warning].filter(each => each !== undefined)
}

/** The announcement, then what the plugin says about it. */
async function withNotices(message: UserMessage, agent: Agent, notes: Notes, mounted: Mounted): Promise<UserMessage[]> {
  // Any later block is what the other plugin has added.
  const notices = await noticesAbout(textOf(message.content.slice(0, 1)), agent, notes, mounted)
  if (takesNotices(agent))
    return [message, ...notices.map(notice => noticeMessage(mounted.product.name, notice, agent))]
  const added = notices.map(({ text }) => ({ type: 'text' as const, text: `\n${text}` }))
  return [{ ...message, content: [...message.content, ...added] }]
}

/** An announcement is no tool result. It is one of the messages that an agent gets before its next step. */
export function judgeAnnouncements(mounted: Mounted): void {
  const { ctx } = mounted
  const listener: PreStepListener = ({ agent, messages }, next) => {
    const first = messages?.find(message => isAnnouncement(message.source))
    if (!first) return next()
    const run: Stage<PreStepDecision>['run'] = async (decision, notesOn) => {
      if (!decision.messages || !mounted.concerns(agent)) return decision
      const all: UserMessage[] = []
      for (const message of decision.messages) {
        if (isAnnouncement(message.source))
          all.push(...(await withNotices(message, agent, notesOn(message.source), mounted)))
        else all.push(message)
      }
      return { ...decision, messages: all }
    }
    return takeTurn(first, { ...mounted.place, run }, next)
  }
  const moveOut = listenOutermost(ctx, 'agent/pre-step', listener)
  ctx.on('agent/inbox/claimed' as never, moveOut as never)
}
