// Which sandbox a call ran in, and what that kept from it.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { fieldsOf, stringOf } from '../outcome/fields.ts'
import type { Outcome, Sandbox } from '../outcome/outcome.ts'
import { service } from './host.ts'
import type { Agent } from './host.ts'
import type { SandboxPolicy } from '../recorder/host.ts'

type Backend = Pick<Sandbox, 'hidesProcesses' | 'privateTmp' | 'denials'>

/** `exec` is the tool call, unless the outcome is an announcement. */
export type SandboxFinder = (
  outcome: Outcome,
  agent: Agent | undefined,
  exec: ToolExecution | undefined,
) => Promise<Sandbox> | undefined

const NO_SANDBOX = 'danger-full-access'
const UNKNOWN_BACKEND: Backend = { hidesProcesses: false, privateTmp: false }
const MAX_JOBS = 1000

/** Asks how a command would be started, and starts none. These two are bubblewrap's flags. */
async function askBackend(ctx: Context, policy: SandboxPolicy): Promise<Backend> {
  try {
    const { argv, denialSignatures } = await service(ctx, 'sandbox')!.confine([':'], policy)
    const privateTmp = argv.some((word, at) => word === '--tmpfs' && argv[at + 1] === '/tmp')
    return { hidesProcesses: argv.includes('--unshare-pid'), privateTmp, denials: denialSignatures }
  } catch {
    return UNKNOWN_BACKEND
  }
}

export function sandboxFinder(ctx: Context): SandboxFinder {
  /** By mode. The harness chooses its back end once. */
  const backends = new Map<string, Promise<Backend>>()
  /** A job keeps the mode that it was started under. */
  const jobModes = new Map<string, string | undefined>()

  const policyOf = (agent: Agent | undefined): SandboxPolicy | undefined =>
    service(ctx, 'sandboxPolicy')?.resolve(agent?.session ? { session: agent.session } : {})

  function modeOfJob(id: string, agent: Agent | undefined, exec: ToolExecution | undefined): string | undefined {
    if (jobModes.has(id)) return jobModes.get(id)
    // A call that asked for wider rights has started a job only if it got them.
    const granted = stringOf(fieldsOf(exec?.arguments).sandbox_permissions)
    const isConfined = service(ctx, 'shell')?.sandboxMode !== undefined
    jobModes.set(id, isConfined ? (granted ?? policyOf(agent)?.mode) : undefined)
    if (jobModes.size > MAX_JOBS) jobModes.delete(jobModes.keys().next().value!)
    return jobModes.get(id)
  }

  function modeOf(outcome: Outcome, agent: Agent | undefined, exec: ToolExecution | undefined): string | undefined {
    if (outcome.channel === 'process') return stringOf(fieldsOf(fieldsOf(outcome.value).sandbox).mode)
    if (outcome.channel === 'job') return modeOfJob(outcome.jobId!, agent, exec)
    // The harness refuses to change a session's mode while it has a shell open.
    if (outcome.channel === 'persistent' || outcome.channel === 'terminal') return policyOf(agent)?.mode
    return undefined
  }

  async function sandboxIn(mode: string, agent: Agent | undefined): Promise<Sandbox> {
    const policy = { ...policyOf(agent), mode }
    if (!backends.has(mode)) backends.set(mode, askBackend(ctx, policy))
    return { mode, workspace: policy.workspaceRoot, ...(await backends.get(mode)!) }
  }

  return (outcome, agent, exec) => {
    const mode = modeOf(outcome, agent, exec)
    return mode === undefined || mode === NO_SANDBOX ? undefined : sandboxIn(mode, agent)
  }
}
