// As much of the harness as we use. Its packages are not imported, so these shapes are our own.
import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import type { SandboxPolicy } from '../recorder/host.ts'

interface SessionHeader {
  id?: string
  version?: number
  origin?: string
  delegationDepth?: number
  agentPreset?: string
  cwd?: string
}

/** As much of an agent as we use. */
export interface Agent {
  id?: string
  ctx?: unknown
  session?: { header?: SessionHeader; deriveMessages?: () => readonly unknown[] }
}

interface Chunk {
  text: string
  channel?: string
  gapBefore?: boolean
}

interface Confined {
  argv: string[]
  denialSignatures?: string[]
}

export interface Tool {
  output: { render: (args: unknown, value: unknown) => ContentBlock[] }
}

export interface Services {
  shell: { sandboxMode?: string }
  sandboxPolicy: { resolve: (request: { session?: unknown }) => SandboxPolicy }
  sandbox: { confine: (argv: string[], policy: SandboxPolicy) => Confined | Promise<Confined> }
  jobs: {
    get: (id: string, caller: unknown) => Record<string, unknown>
    readAt?: (id: string, from: number, caller: unknown) => { chunks: Chunk[]; lossy: boolean }
  }
  agentPresets: { composedPreset: (agentCtx: unknown) => string | undefined }
  commands: {
    register: (command: {
      name: string
      description: string
      handler: (call: { agent?: Agent }) => Promise<object>
    }) => unknown
  }
  spillStore: { saveText: (request: object) => Promise<{ locator: string; retrievalHint: string }> }
  systemPrompt: {
    section: (section: { name: string; order: number; text: string }) => unknown
    getSectionOrder?: (name: string) => number | undefined
  }
  tools: { get: (name: string, agent: unknown) => Tool | undefined }
  workingDirectory: { get: (session: unknown) => string }
}

export const service = <Name extends keyof Services>(ctx: Context, name: Name): Services[Name] | undefined =>
  ctx.get(name as string) as Services[Name] | undefined

export const headerOf = (agent: Agent | undefined): SessionHeader => agent?.session?.header ?? {}

interface PreStep {
  agent: Agent
  messages: readonly UserMessage[]
}

export interface PreStepDecision {
  kind: string
  messages?: readonly UserMessage[]
}

export type PreStepListener = (step: PreStep, next: () => Promise<PreStepDecision>) => Promise<PreStepDecision>

/** Listens before each step of an agent, where the messages that it is about to get can be added to. */
export function onPreStep(ctx: Context, listener: PreStepListener): void {
  ctx.on('agent/pre-step' as never, listener as never)
}
