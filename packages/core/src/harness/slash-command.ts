// `/loud-failure` and `/benign-exit`: what the plugin is doing in this conversation. Only the person sees the reply.
import type { Context } from '@deepseek-ai/cordis'
import { fieldsOf } from '../outcome/fields.ts'
import type { Outcome } from '../outcome/outcome.ts'
import { oneLine, quote } from '../text/text.ts'
import type { Plugin, Product } from '../plugin/plugin.ts'
import type { ProjectFile } from '../plugin/project-file.ts'
import { reasonText } from '../plugin/verdict.ts'
import type { Verdict } from '../plugin/verdict.ts'
import { historyOf } from './conversation.ts'
import type { Conversation, History, Judged } from './between-plugins.ts'
import { service } from './host.ts'
import type { Agent } from './host.ts'

/** How things stand for one agent. */
export interface State {
  plugin: Plugin
  conversation: Conversation
  /** Of the config. */
  faults: string[]
  /** The project's rules, if `projectRules` is off. */
  unreadFile: string | undefined
  inScope: boolean
  whyNotRecording: string | undefined
}

const MAX_COMMAND_CHARS = 100
const MAX_LINE_CHARS = 600

function wordsOf(verdict: Verdict): string | undefined {
  if (verdict.kind === 'block') return verdict.header
  if (verdict.kind === 'annotation') return verdict.line
  return verdict.kind === 'notice' ? verdict.notice.text : undefined
}

export function remember(history: History, verdict: Verdict, { command, statuses, whyNotRecorded }: Outcome): void {
  const judged: Judged = { command, verdict, recorded: statuses ? true : whyNotRecorded }
  if (verdict.kind === 'silent') {
    if (command !== undefined) history.lastSilence = judged
    return
  }
  history.lastVerdict = judged
  history.lastSilence = undefined
  for (const id of verdict.rules) {
    const counts = history.counts.get(id) ?? {}
    history.counts.set(id, { ...counts, [verdict.kind]: (counts[verdict.kind] ?? 0) + 1 })
  }
}

/** A rule is shown by its name alone. */
function valueOf(value: unknown): string {
  if (!Array.isArray(value)) return String(value)
  return `[${value.map(item => item?.id ?? item?.command ?? item).join(', ')}]`
}

function projectLines(file: ProjectFile | undefined): string[] {
  if (!file) return []
  if (file.problem) return [`Project rules: ${file.path} is skipped: ${file.problem}`]
  return [`Project rules: ${file.path} ${file.text === undefined ? 'does not exist' : 'is in force'}`]
}

function configLines({ config }: Plugin, { configure }: Product): string[] {
  const defaults = fieldsOf(configure({}).config)
  const changed = Object.entries(config).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(defaults[key]),
  )
  if (changed.length === 0) return ['Config: the defaults']
  return ['Config that differs from the defaults:', ...changed.map(([key, value]) => `- ${key}: ${valueOf(value)}`)]
}

function verdictLines({ counts }: History): string[] {
  const lines = [...counts].map(([id, byKind]) => {
    const tallies = Object.entries(byKind).map(([kind, count]) => `${count} ${kind}${count === 1 ? '' : 's'}`)
    return `- ${id}: ${tallies.join(', ')}`
  })
  return lines.length === 0 ? ['Verdicts in this conversation: none'] : ['Verdicts in this conversation:', ...lines]
}

function judgedLines(title: string, judged: Judged | undefined): string[] {
  if (!judged) return []
  const { command, verdict, recorded } = judged
  const words = wordsOf(verdict)
  const lines = [`${title}: ${verdict.kind}${command === undefined ? '' : ` for ${quote(command, MAX_COMMAND_CHARS)}`}`]
  if (words !== undefined) lines.push(`- It said: ${words}`)
  lines.push(`- Why: ${reasonText(verdict)}`)
  if (recorded === true) lines.push('- Its statuses were recorded')
  else if (recorded) lines.push(`- Its statuses were not recorded, because ${recorded}`)
  return lines
}

/** First what the person came for: is it on, is it recording, and what has it said. */
function reply(product: Product, state: State): string {
  const { plugin, conversation, faults, unreadFile, inScope, whyNotRecording } = state
  const history = historyOf(conversation, product.name)
  const whyOff = inScope ? plugin.whyOff : 'presets or subagents leaves this agent out'
  const lines = [
    `${product.name} ${product.version} is ${whyOff ? `off, because ${whyOff}` : 'on'}.`,
    whyNotRecording ? `Statuses are not being recorded, because ${whyNotRecording}.` : 'Statuses are being recorded.',
    ...faults.map(fault => `Bad configuration: ${fault}`),
    ...verdictLines(history),
    ...judgedLines('Last verdict', history.lastVerdict),
    ...judgedLines('Last command judged', history.lastSilence),
    ...configLines(plugin, product),
    ...projectLines(plugin.config.projectRules ? conversation.projectFile : undefined),
    ...(unreadFile ? [`Project rules: ${unreadFile} is not being read, because projectRules is false.`] : []),
    ...plugin.warnings.map(warning => `Warning: ${warning}`),
  ]
  return lines.map(line => oneLine(line, MAX_LINE_CHARS)).join('\n')
}

export function addSlashCommand(
  ctx: Context,
  product: Product,
  stateOf: (agent: Agent | undefined) => Promise<State>,
): void {
  ctx.inject(['commands'], scoped => {
    try {
      service(scoped, 'commands')!.register({
        name: product.name,
        description: `Show whether ${product.name} is on, and what it has said in this conversation`,
        handler: async ({ agent }) => ({ kind: 'success', text: reply(product, await stateOf(agent)) }),
      })
    } catch {
      // Another row of the same plugin has the name.
    }
  })
}
