// Puts a plugin to work: on tool results, and on announcements that a job has ended.
import type { Context } from '@deepseek-ai/cordis'
import { createMemory } from '../outcome/memory.ts'
import { readOutcome } from '../outcome/read.ts'
import type { Plugin, Product } from '../plugin/plugin.ts'
import { aboutFaults, aside, DEAD_SHELL, tellAsides } from './asides.ts'
import { rootOf } from './compat.ts'
import { conversationOf, historyOf, isFirstTime } from './conversation.ts'
import type { Agent } from './host.ts'
import { judgeAnnouncements } from './job-ends.ts'
import { load } from './load.ts'
import type { Mounted } from './mounted.ts'
import { followProjects, unreadProjectFile } from './projects.ts'
import { startRecording } from './recording.ts'
import { judgeResults } from './results.ts'
import { sandboxFinder } from './sandbox.ts'
import { inScope, isSubagent } from './agents.ts'
import { addSlashCommand, remember } from './slash-command.ts'

/** Returns the plugin as it is configured. Throws if the config is bad and that stops the boot. */
export function mount<Configured extends Plugin>(
  ctx: Context,
  product: Product<Configured>,
  config: unknown,
): Configured {
  const { plugin, faults } = load(ctx, product, config)
  for (const warning of plugin.warnings) ctx.logger.warn('%s', `${product.rowId}: ${warning}`)
  function onError(error: unknown): void {
    ctx.logger.warn('%s', `${product.name}: left a result as it was after an internal error: ${String(error)}`)
  }
  const concerns = (agent: Agent | undefined): boolean => inScope(ctx, agent, plugin.config)
  const recording = startRecording(ctx, plugin, concerns, onError)
  const projects = followProjects(ctx, product, plugin, concerns, onError)
  const root = rootOf(ctx)
  const memory = createMemory(plugin.catalogue)
  const sandboxOf = sandboxFinder(ctx)

  const judge: Mounted['judge'] = async (outcome, agent, exec, circumstances) => {
    const conversation = conversationOf(root, agent)
    outcome.sandbox = await sandboxOf(outcome, agent, exec)
    await recording.addStatuses(outcome, exec)
    const inForce = await projects.pluginFor(agent)
    const verdict = await inForce.judge(outcome, {
      ...circumstances,
      isFirstTime: words => isFirstTime(words, conversation, agent),
    })
    remember(historyOf(conversation, product.name), verdict, outcome)
    return verdict
  }

  const mayHaveAsides = faults.length > 0 || plugin.config.projectRules
  const takeAsides: Mounted['takeAsides'] = agent => {
    const aboutShell = recording.hasDeadShell(agent) ? [DEAD_SHELL] : []
    if (!mayHaveAsides && aboutShell.length === 0) return []
    // The person does not read a subagent's conversation.
    const aboutConfig = isSubagent(agent) ? [] : aboutFaults(product.name, faults)
    const isNew = (words: string): boolean => isFirstTime(words, conversationOf(root, agent), agent)
    const notices = aboutConfig.map(fact => aside(product.name, fact)).filter(({ text }) => isNew(text))
    // Both plugins know of these, and one of them telling is enough.
    const common = [...aboutShell, ...projects.problemsFor(agent)].filter(isNew)
    return [...notices, ...common.map(fact => aside(product.name, fact))]
  }

  const mounted: Mounted = {
    ctx,
    product,
    place: { id: product.name, order: plugin.config.order, onError },
    concerns,
    read: call => readOutcome(call, memory),
    judge,
    takeAsides,
  }
  judgeResults(mounted)
  judgeAnnouncements(mounted)
  if (mayHaveAsides) tellAsides(mounted)
  addSlashCommand(ctx, product, async agent => ({
    plugin: await projects.pluginFor(agent),
    conversation: conversationOf(root, agent),
    faults,
    unreadFile: await unreadProjectFile(ctx, plugin, agent),
    inScope: concerns(agent),
    whyNotRecording: await recording.whyNot(agent),
  }))
  return plugin
}
