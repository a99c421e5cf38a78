// Connects the recorder to the harness. If `recordStatuses` is false, nothing of it is loaded or hooked.
import type { Context } from '@deepseek-ai/cordis'
import { fieldsOf } from '../outcome/fields.ts'
import type { Outcome } from '../outcome/outcome.ts'
import { COMMAND_TOOLS } from '../outcome/tools.ts'
import type { Plugin } from '../plugin/plugin.ts'
import type { Host } from '../recorder/host.ts'
import type { Recorder } from '../recorder/recorder.ts'
import { service } from './host.ts'
import type { Agent } from './host.ts'
import { describeJob } from './job-ends.ts'
import { shared } from './between-plugins.ts'

export interface StatusSource {
  /** `call` is the tool call, unless the outcome is an announcement. */
  addStatuses: (outcome: Outcome, call: object | undefined) => Promise<void> | undefined
  hasDeadShell: (agent: Agent | undefined) => boolean
  /** Why this agent's commands are not recorded. It runs the self-check, if no call has yet. */
  whyNot: (agent: Agent | undefined) => Promise<string | undefined>
}

const NOT_RECORDING: StatusSource = {
  addStatuses: () => undefined,
  hasDeadShell: () => false,
  whyNot: async () => 'recordStatuses is false',
}

/** Cordis gives each context its own view of a service, and keeps the service itself under this key. */
const ORIGINAL = Symbol.for('cordis.original')

function hostOf(ctx: Context): Host {
  // Each use of the context goes through several proxies.
  const get = ctx.get.bind(ctx)
  const original = (name: string): unknown => {
    const view = get(name)
    return view?.[ORIGINAL] ?? view
  }
  return {
    service: original as Host['service'],
    hasJob: (id, owner) => describeJob(ctx, id, owner as Agent) !== undefined,
    shared,
  }
}

/** The harness has one shell service, and only PowerShell's has a `pwshPath`. */
const shellToolOf = (ctx: Context): string => ('pwshPath' in (service(ctx, 'shell') ?? {}) ? 'pwsh' : 'bash')

/** The `minimal` preset has a tool of the same name that types into a long-lived shell. It takes no `workdir`. */
function isPersistent(definition: unknown): boolean {
  const { properties } = fieldsOf(fieldsOf(definition).parameters)
  return properties !== undefined && !('workdir' in fieldsOf(properties))
}

/** `concerns` says whose calls are recorded. */
export function startRecording(
  ctx: Context,
  { config, catalogue }: Plugin,
  concerns: (agent: Agent | undefined) => boolean,
  onError: (error: unknown) => void,
): StatusSource {
  if (!config.recordStatuses) return NOT_RECORDING
  let recorder: Recorder | undefined
  const loaded = import('../recorder/recorder.ts')
    .then(module => void (recorder = new module.Recorder(hostOf(ctx), catalogue)))
    .catch(onError)
  ctx.effect(() => () => loaded.then(() => recorder?.stop()))
  const definitionOf = (tool: string, agent: Agent | undefined): unknown => service(ctx, 'tools')?.get(tool, agent)
  ctx.on('tools/execute', (exec, next) => {
    function run(): ReturnType<typeof next> {
      if (!recorder || !COMMAND_TOOLS.includes(exec.name) || !concerns(exec.agent)) return next()
      // From 0.2.3 a call carries its tool, which the registry may no longer list.
      const definition = fieldsOf(exec).definition ?? definitionOf(exec.name, exec.agent)
      return isPersistent(definition) ? recorder.aroundPersistent(exec, next) : recorder.around(exec, next)
    }
    return recorder ? run() : loaded.then(run)
  })
  return {
    addStatuses: (outcome, call) => recorder?.addStatuses(outcome, call),
    hasDeadShell: agent => recorder?.hasDeadShell(agent) ?? false,
    async whyNot(agent) {
      await loaded
      if (!recorder) return 'the recorder failed to load'
      const persistent = COMMAND_TOOLS.find(tool => isPersistent(definitionOf(tool, agent)))
      return persistent ? recorder.whyNotPersistent(persistent, agent) : recorder.whyNot(shellToolOf(ctx), agent)
    },
  }
}
