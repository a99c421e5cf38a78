// Every difference between the harness's releases that the listeners have to know. Each is told by what the host
// has, not by its version. The shapes of results are in outcome/, which also reads them from old logs.
import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { fieldsOf } from '../outcome/fields.ts'
import { LAST_KNOWN_FORMAT } from '../outcome/session-format.ts'
import type { Notice } from '../plugin/verdict.ts'
import { headerOf, service } from './host.ts'
import type { Agent, Services, Tool } from './host.ts'

const ROOT = Symbol.for('cordis.root')
/** Where the harness's job guidance sits in 0.1.0, which cannot be asked. */
const JOBS_SECTION_ORDER = 106
const RENAMED_PRESETS = new Map([['code', 'ptc']])
/** Later releases count a token for every four characters, and four more for a block of text. */
const CHARS_PER_TOKEN = 4
const TOKENS_PER_BLOCK = 4

const sessionFormat = (agent: Agent | undefined): number => headerOf(agent).version ?? 0

/** Reading `ctx.root` throws from 0.2.3, where the root is under this symbol. */
export const rootOf = (ctx: Context): object => (Reflect.get(ctx, ROOT) as object | undefined) ?? ctx.root

/** Reads an event's listeners, outermost first. The list is private to Cordis, so a later release may give none. */
export function listenerReader(ctx: Context, event: string): () => readonly object[] {
  const byEvent = fieldsOf(fieldsOf(ctx.events)._hooks)
  return () => (Array.isArray(byEvent[event]) ? byEvent[event] : [])
}

/** From 0.1.7 the boot goes on without a plugin that throws. Those releases have these services. */
export const bootsDespiteFailures = (ctx: Context): boolean =>
  ['profileContext', 'pluginPackages'].some(name => ctx.get(name) !== undefined)

/** Where the agent works now. From 0.2.1 a session can move, as into a worktree, while its header stays. */
export function workingFolderOf(ctx: Context, agent: Agent | undefined): string {
  const current = agent?.session && service(ctx, 'workingDirectory')?.get(agent.session)
  return current ?? headerOf(agent).cwd ?? process.cwd()
}

/** A preset's newest name, so that either name matches both. */
export const presetName = (preset: string): string => RENAMED_PRESETS.get(preset) ?? preset

/** False for a session whose log has a format that we do not know. */
export const takesNotices = (agent: Agent | undefined): boolean => sessionFormat(agent) <= LAST_KNOWN_FORMAT

/**
 * A notice in the one shape that this session's log accepts: the wrong source fails the turn, or makes
 * the session unloadable after an upgrade. Ask `takesNotices` first.
 */
export function noticeMessage(plugin: string, { text, summary }: Notice, agent: Agent | undefined): UserMessage {
  const origin = sessionFormat(agent) >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin }
  return {
    id: crypto.randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { ...origin, form: 'notice', summary },
  } as unknown as UserMessage
}

export const jobGuidanceOrder = (prompt: Services['systemPrompt']): number =>
  prompt.getSectionOrder?.('TOOL_JOBS') ?? JOBS_SECTION_ORDER

/** The releases that have `readAt` know a job's owner by its id. */
export const jobOwner = (jobs: Services['jobs'], agent: Agent | undefined): unknown => (jobs.readAt ? agent?.id : agent)

/** Whether the host may put a job's last output into the announcement of its end, where no read sees it. */
export const announcesOutput = (agent: Agent | undefined): boolean => sessionFormat(agent) >= 4

/** What the tool makes of a value. From 0.2.3 the call has its tool, and in Code Mode the registry does not. */
export function renderValue(ctx: Context, exec: ToolExecution, value: unknown): ContentBlock[] {
  const tool = (exec as { definition?: Tool }).definition ?? service(ctx, 'tools')!.get(exec.name, exec.agent)!
  return tool.output.render(exec.arguments, value)
}

/** The most text that the harness lets into one result. */
export interface Cap {
  size: number
  encoding: 'utf8' | 'utf16le'
}

/** In bytes of that encoding: 0.1.0 counts UTF-8, and later releases count UTF-16 code units. */
export function capOf(ctx: Context): Cap {
  const policy = [...ctx.registry.values()].find(runtime => runtime.name === 'spill-policy')
  const { maxInlineBytes, maxInlineTokens } = fieldsOf(policy && [...policy.fibers][0]?.config)
  if (typeof maxInlineTokens !== 'number') return { size: Number(maxInlineBytes ?? Infinity), encoding: 'utf8' }
  return { size: (maxInlineTokens - TOKENS_PER_BLOCK) * CHARS_PER_TOKEN * 2, encoding: 'utf16le' }
}
