// Records shell calls and jobs for one plugin. This folder is not loaded if `recordStatuses` is false.
import { fieldsOf } from '../outcome/fields.ts'
import type { Outcome } from '../outcome/outcome.ts'
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { Backend, Log, Refusal } from './backend.ts'
import { bash } from './bash/index.ts'
import type { Interceptor, SpawnHook } from './hook.ts'
import type { Agent, Host } from './host.ts'
import type { JobRecordings } from './job-recordings.ts'
import { pwsh } from './pwsh/index.ts'
import { spawnRecorded } from './recording.ts'
import type { Carrier, Method, Recording } from './recording.ts'
import type { Setting } from './self-check.ts'
import { SharedState } from './state.ts'
import { isBlank, SHELL_IS_DEAD } from './self-check.ts'
import type { PersistentShells } from './persistent/shells.ts'
import { analysisOf } from '../outcome/outcome.ts'
import { streamOf } from '../outcome/markers.ts'

/** As much of a tool call as the recorder uses. */
export interface Call {
  name: string
  arguments: unknown
  agent?: Agent | undefined
  signal?: AbortSignal
}

/** A setting whose self-check has passed. */
type Checked = Setting & { carrier: Carrier }

/** The harness names a shell's tool after the shell. */
const BACKENDS = new Map<string, Backend>([bash, pwsh].map(backend => [backend.shell, backend]))
const NO_SHELL: Refusal = { refusal: 'the harness has no shell that starts a process for each call' }

/** A persistent shell's status is only a last line of text, which output can imitate. Its report has the real one. */
function addReported(outcome: Outcome, { inherited, exitCode }: Recording): void {
  if (inherited) outcome.inherited = { ...outcome.inherited, shadowed: new Set(inherited) }
  if (exitCode === undefined || outcome.status.kind !== 'exited') return
  if (exitCode !== outcome.status.code) outcome.stdout = streamOf(outcome.text)
  outcome.status = { kind: 'exited', code: exitCode }
  outcome.statusFromText = false
}

export class Recorder {
  private readonly host: Host
  private readonly catalogue: Catalogue
  private readonly shared: SharedState
  private readonly hooks = new Set<Pick<SpawnHook, 'release'>>()
  private readonly deadFor = new WeakSet<object>()
  private isStopped = false

  constructor(host: Host, catalogue: Catalogue) {
    this.host = host
    this.catalogue = catalogue
    this.shared = (host.shared.recorder ??= new SharedState()) as SharedState
  }

  /** Shells that are running go on recording, and clean up after themselves. */
  stop(): void {
    this.isStopped = true
    for (const hook of this.hooks) hook.release(this)
  }

  /** Why this agent's commands are not recorded. */
  async whyNot(tool: string, agent: Agent | undefined): Promise<string | undefined> {
    const backend = BACKENDS.get(tool)
    const checked = backend ? await this.check(backend, agent, undefined) : NO_SHELL
    return 'refusal' in checked ? checked.refusal : undefined
  }

  /** Runs a tool call, and records it if that is worth while and safe. */
  around<Result extends { value?: unknown }>(call: Call, next: () => Promise<Result>): Promise<Result> {
    const backend = BACKENDS.get(call.name)
    const { command } = fieldsOf(call.arguments)
    if (!backend || typeof command !== 'string' || this.shared.running.has(call)) return next()
    if (!this.host.service('shell')) return next()
    const result = backend.mayHideStatus(command) ? this.record(call, { command, backend }, next) : next()
    return result.then(ended => (isBlank(ended?.value) ? this.checkShell(backend, call).then(() => ended) : ended))
  }

  /** The same, for a tool that types into a long-lived shell. */
  aroundPersistent<Result>(call: Call, next: () => Promise<Result>): Promise<Result> {
    const { command } = fieldsOf(call.arguments)
    const shells = call.name === bash.shell ? this.persistentShells() : undefined
    if (!shells || typeof command !== 'string' || this.shared.calls.has(call)) return next()
    const recording: Recording = { command, backend: bash }
    this.shared.calls.set(call, recording)
    return shells.around({ recording, catalogue: this.catalogue }, call.agent ?? this.shared, next)
  }

  whyNotPersistent(tool: string, agent: Agent | undefined): string | undefined {
    const shells = tool === bash.shell ? this.persistentShells() : undefined
    return shells ? shells.whyNot(agent ?? this.shared) : 'this agent has a persistent shell that is not bash'
  }

  private persistentShells(): PersistentShells | undefined {
    const subprocess = this.host.service('subprocess')
    if (!subprocess?.spawnTerminal || this.isStopped) return undefined
    const shells = this.shared.persistentShellsOf(subprocess)
    shells.hook.hold(this)
    this.hooks.add(shells.hook)
    return shells
  }

  /** The self-check found that this agent's shell does not start, so that every call looks like a success. */
  hasDeadShell(agent: Agent | undefined): boolean {
    return this.deadFor.has(agent ?? this)
  }

  private async checkShell(backend: Backend, { agent, signal }: Call): Promise<void> {
    const checked = await this.check(backend, agent, signal).catch(() => undefined)
    if (checked && 'refusal' in checked && checked.refusal === SHELL_IS_DEAD.refusal) this.deadFor.add(agent ?? this)
  }

  /** Gives the outcome its steps' statuses, or the reason why they were not recorded. */
  addStatuses(outcome: Outcome, call: object | undefined): Promise<void> | undefined {
    const { jobId, command } = outcome
    const recording = jobId === undefined ? call && this.shared.calls.get(call) : this.jobs()?.get(jobId)
    if (!recording || recording.command !== command) return undefined
    outcome.whyNotRecorded = recording.refusal
    if (outcome.channel === 'persistent') addReported(outcome, recording)
    const { status } = outcome
    // After a kill or a timeout the log is not used.
    if (status.kind !== 'exited') return undefined
    // The other plugin has another catalogue.
    if (recording.flow?.catalogue === this.catalogue) outcome.flow = recording.flow
    return recording.log?.then(log => log && this.addDecoded(outcome, recording, log, status.code))
  }

  private addDecoded(outcome: Outcome, recording: Recording, log: Log, exitCode: number): void {
    const { backend } = recording
    const { stderr } = outcome
    const notLoaded = stderr.partial ? undefined : backend.whyNotLoaded?.(log, stderr.text)
    if (notLoaded) {
      // The complaint in the output is about us, and must not be held against the command.
      outcome.status = { kind: 'interrupted' }
      outcome.whyNotRecorded = notLoaded.refusal
      return recording.onFinalRefusal?.(notLoaded)
    }
    const flow = analysisOf(outcome, this.catalogue)
    if (!flow.known) return
    outcome.flow = flow
    outcome.statuses = backend.decode(flow, log, exitCode)
  }

  private async record<Result extends { value?: unknown }>(
    call: Call,
    recording: Recording,
    next: () => Promise<Result>,
  ): Promise<Result> {
    const { running, calls } = this.shared
    running.add(call)
    calls.set(call, recording)
    try {
      const run = await this.prepare(call, recording).catch(error => ({ refusal: `the recorder broke: ${error}` }))
      if ('refusal' in run) recording.refusal = run.refusal
      const result = await ('refusal' in run ? next() : run.hook.intercept(run.interceptor, next))
      const { jobId } = fieldsOf(result?.value)
      if (typeof jobId === 'string') this.jobs()?.add(jobId, recording, call.agent, this.host)
      else if (!recording.log) recording.refusal ??= 'no shell was started for it alone'
      return result
    } finally {
      running.delete(call)
    }
  }

  private async prepare(
    call: Call,
    recording: Recording,
  ): Promise<{ hook: SpawnHook; interceptor: Interceptor } | Refusal> {
    const { command, backend } = recording
    const flow = analyse(command, backend.shell, this.catalogue)
    if (!flow.known) return { refusal: flow.reason }
    recording.flow = flow
    const plan = backend.plan(command, flow)
    if ('refusal' in plan) return plan
    // The check never runs with the rights that a call asks for: the person has yet to grant them, and to this call only.
    const checked = await this.check(backend, call.agent, call.signal)
    if ('refusal' in checked) return checked

    const { hook, carrier, policy, stop } = checked
    recording.onFinalRefusal = stop
    const wantedMode = fieldsOf(call.arguments).sandbox_permissions ?? policy?.mode
    const method: Method = { plan, carrier, rights: { policy, isEscalated: wantedMode !== policy?.mode } }
    const interceptor: Interceptor = (spec, spawn) => {
      // A job's shell may start after its call has returned.
      const isAwaited = this.shared.running.has(call) || !recording.log
      return isAwaited && backend.runs(spec, command) ? spawnRecorded(recording, method, spec, spawn) : spawn(spec)
    }
    return { hook, interceptor }
  }

  private async check(backend: Backend, agent: Agent | undefined, signal?: AbortSignal): Promise<Checked | Refusal> {
    const { service } = this.host
    const shell = service('shell')
    const subprocess = service('subprocess')
    if (!shell || !subprocess) return NO_SHELL
    if (this.isStopped) return { refusal: 'the plugin was unloaded' }
    const hook = this.shared.hookOn(subprocess)
    hook.hold(this)
    this.hooks.add(hook)

    const session = agent?.session
    const isSandboxed = shell.sandboxMode !== undefined
    const policy = isSandboxed ? service('sandboxPolicy')!.resolve(session ? { session } : {}) : undefined
    const checks = this.shared.checksOf(shell)
    const setting = { backend, shell, policy, hook, catalogue: this.catalogue, stop: checks.stop.bind(checks) }
    const result = await checks.resultFor(setting, signal)
    return 'refusal' in result ? result : { ...setting, ...result }
  }

  private jobs(): JobRecordings | undefined {
    const registry = this.host.service('jobs')
    return registry && this.shared.jobsOf(registry)
  }
}
