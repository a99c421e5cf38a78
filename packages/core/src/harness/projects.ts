// Gives each conversation the plugin with its project's rules. Without `projectRules`, no file or parser is loaded.
import type { Context } from '@deepseek-ai/cordis'
import { resembles } from '../text/spelling.ts'
import { causeOf, oneLine, quoteName } from '../text/text.ts'
import { unknownIds } from '../plugin/ignore.ts'
import type { Plugin, Product } from '../plugin/plugin.ts'
import { conversationOf } from './conversation.ts'
import type { Conversation } from './between-plugins.ts'
import { rootOf, workingFolderOf } from './compat.ts'
import { onPreStep } from './host.ts'
import type { Agent } from './host.ts'

export interface Projects {
  pluginFor: (agent: Agent | undefined) => Plugin | Promise<Plugin>
  /** What this agent's conversation should be told about its project's file. */
  problemsFor: (agent: Agent | undefined) => string[]
}

const MAX_CAUSE_CHARS = 200

/** An id that no rule has may be another project's. One that is nearly a rule's is a typo. */
function typosInIgnore(plugin: Plugin): string[] {
  const rules = plugin.rules()
  return unknownIds(plugin.config.ignore, rules).flatMap(id => {
    const meant = rules.find(rule => resembles(id, rule.id))
    return meant ? `Bad configuration: ignore names ${quoteName(id)}, and the rule is ${quoteName(meant.id)}.` : []
  })
}

export function followProjects(
  ctx: Context,
  product: Product,
  plugin: Plugin,
  concerns: (agent: Agent | undefined) => boolean,
  onError: (error: unknown) => void,
): Projects {
  if (!plugin.config.projectRules) return { pluginFor: () => plugin, problemsFor: () => [] }
  let reader: typeof import('../plugin/project-file.ts') | undefined
  const loaded = import('../plugin/project-file.ts').then(module => void (reader = module)).catch(onError)
  const root = rootOf(ctx)
  const checked = new WeakSet<Conversation>()
  const plugins = new WeakMap<Conversation, Plugin>()

  function load(agent: Agent | undefined): Plugin {
    if (!reader) return plugin
    const conversation = conversationOf(root, agent)
    const file = (conversation.projectFile ??= reader.readProjectFile(workingFolderOf(ctx, agent)))
    if (file.text === undefined || file.problem) return plugin
    try {
      if (!plugins.has(conversation)) plugins.set(conversation, reader.withProjectRules(plugin, file.text, product))
      return plugins.get(conversation)!
    } catch (error) {
      file.problem = causeOf(error)
      return plugin
    }
  }

  function problemsFor(agent: Agent | undefined): string[] {
    const conversation = conversationOf(root, agent)
    const problem = conversation.projectFile?.problem
    const skipped = problem ? [`.dsh/exit-plugins.yml is skipped: ${oneLine(problem, MAX_CAUSE_CHARS)}`] : []
    if (checked.has(conversation)) return skipped
    checked.add(conversation)
    return [...skipped, ...typosInIgnore(load(agent))]
  }

  async function pluginFor(agent: Agent | undefined): Promise<Plugin> {
    await loaded
    return load(agent)
  }
  // The file is read before the agent's first step, so nothing that the agent writes counts in this conversation.
  onPreStep(ctx, async ({ agent }, next) => {
    if (concerns(agent)) await pluginFor(agent).catch(onError)
    return next()
  })
  return { pluginFor, problemsFor }
}

/** The project's file, if it has one that `projectRules` leaves unread. */
export async function unreadProjectFile(
  ctx: Context,
  plugin: Plugin,
  agent: Agent | undefined,
): Promise<string | undefined> {
  if (plugin.config.projectRules) return undefined
  const { findProjectFile } = await import('../plugin/project-file.ts')
  return findProjectFile(workingFolderOf(ctx, agent))
}
