// The `presets` and `subagents` keys.
import type { Context } from '@deepseek-ai/cordis'
import type { SharedConfig } from '../plugin/plugin.ts'
import { presetName } from './compat.ts'
import { headerOf, service } from './host.ts'
import type { Agent } from './host.ts'

export function isSubagent(agent: Agent | undefined): boolean {
  const { origin, delegationDepth = 0 } = headerOf(agent)
  return origin === 'subagent' || delegationDepth > 0
}

export function inScope(ctx: Context, agent: Agent | undefined, { presets, subagents }: SharedConfig): boolean {
  if (!subagents && isSubagent(agent)) return false
  if (presets.length === 0) return true
  // A session can change preset after its header is written.
  const preset = (agent && service(ctx, 'agentPresets')?.composedPreset(agent.ctx)) ?? headerOf(agent).agentPreset
  return preset !== undefined && presets.map(presetName).includes(presetName(preset))
}
