import type { Context } from '@deepseek-ai/cordis'
import { addPromptSection, mount } from 'dsh-exit-core'
import type { Config } from './config.ts'
import { configure } from './plugin.ts'
import { PROMPT_SECTION } from './wording.ts'

export const name = 'dsh-benign-exit'
export { Config } from './config.ts'
export type { ExtraRule } from 'dsh-exit-core'

export function apply(ctx: Context, config?: Partial<Config>): void {
  const plugin = configure(config)
  for (const warning of plugin.warnings) ctx.logger.warn('%s', `${name}: ${warning}`)
  if (plugin.config.annotate) mount(ctx, plugin)
  if (plugin.config.promptSection) addPromptSection(ctx, name, PROMPT_SECTION)
}
