// The harness's real ToolRuntime and shell tools, in this process. It works on Node 20.
import { Context } from '@deepseek-ai/cordis'
import type { Plugin } from '@deepseek-ai/cordis'
import type { ToolExecutionInput, ToolExecutionResult } from '@deepseek-ai/dsh-tools'

export interface Seen {
  result: ToolExecutionResult
  text: string
  notices: string[]
}

export interface Runtime {
  ctx: Context
  call: (name: string, args: object, more?: Partial<ToolExecutionInput>) => Promise<Seen>
  /** Runs a command in the mounted shell. */
  sh: (command: string, args?: object) => Promise<Seen>
}

const textOf = (blocks: readonly object[]): string => blocks.map(block => ('text' in block ? block.text : '')).join('')

/** With `shell: null` there is no shell tool, so that a test can register its own. */
export async function startRuntime(
  plugins: [plugin: Plugin, config?: object][],
  shell: 'bash' | 'pwsh' | null = 'bash',
  shellConfig: object = {},
): Promise<Runtime> {
  const ctx = new Context()
  const shellParts = shell
    ? ['subprocess-local', 'shell-env', 'jobs-local', 'tool-jobs', `${shell}-local`, `tool-${shell}`]
    : []
  for (const part of ['system-prompt', 'tools', ...shellParts]) {
    const module = await import(`@deepseek-ai/dsh-${part}`)
    await ctx.plugin(module.default ?? module, part === `${shell}-local` ? shellConfig : {})
  }
  for (const [plugin, config] of plugins) await ctx.plugin(plugin, config ?? {})

  let calls = 0
  const call: Runtime['call'] = async (name, args, more) => {
    const callId = `call-${++calls}` as ToolExecutionInput['callId']
    const result = await ctx.tools.execute({
      callId,
      name,
      arguments: args,
      signal: new AbortController().signal,
      ...more,
    })
    return {
      result,
      text: textOf(result.content),
      notices: (result.additionalContexts ?? []).map(message => textOf(message.content)),
    }
  }
  return { ctx, call, sh: (command, args) => call(shell ?? 'bash', { command, description: 'test', ...args }) }
}

/** With the `minimal` preset's long-lived bash, outside any sandbox, for one agent. It needs Node 22. */
export async function startPersistent(plugins: [plugin: Plugin, config?: object][], cwd: string): Promise<Runtime> {
  const runtime = await startRuntime([], null)
  const { ctx, call } = runtime
  const agent = { id: 'agent', ctx, session: { header: { cwd } } }
  ctx.provide('agents', { get: () => agent })
  ctx.provide('sandboxPolicy', { resolve: () => ({ mode: 'danger-full-access', workspaceRoot: cwd }) })
  for (const part of ['subprocess-local', 'terminal', 'terminal-bash', 'tool-bash-persistent']) {
    const module = await import(`@deepseek-ai/dsh-${part}`)
    await ctx.plugin(module.default ?? module, {})
  }
  for (const [plugin, config] of plugins) await ctx.plugin(plugin, config ?? {})
  return { ...runtime, sh: command => call('bash', { command }, { agent } as Partial<ToolExecutionInput>) }
}

/** A plugin as it was built. */
export const built = (folder: 'loud-failure' | 'benign-exit'): Promise<Plugin> =>
  import(new URL(`../../packages/${folder}/lib/index.js`, import.meta.url).href)
