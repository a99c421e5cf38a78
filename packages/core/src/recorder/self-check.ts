// Before anything is recorded under a shell and sandbox, one fixed command goes the same way and must come out right.
// It is given to the shell service, beneath the tool and the job registry, so no conversation or log hears of it.
import { setTimeout as sleep } from 'node:timers/promises'
import { noiseIn } from '../outcome/noise.ts'
import { analyse } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { Flow } from '../shell/flow.ts'
import type { Backend, Refusal, SelfCheck, Statuses } from './backend.ts'
import type { Interceptor, SpawnHook } from './hook.ts'
import type { SandboxPolicy, ShellResult, ShellService } from './host.ts'
import { NO_PIPE, spawnRecorded } from './recording.ts'
import type { Carrier, Recording } from './recording.ts'
import { fieldsOf } from '../outcome/fields.ts'

/** What is checked. */
export interface Setting {
  backend: Backend
  shell: ShellService
  policy: SandboxPolicy | undefined
  hook: SpawnHook
  catalogue: Catalogue
  /** Ends all recording under this shell. */
  stop: (refusal: Refusal) => void
}

/** The carrier that works. */
export type CheckResult = { carrier: Carrier } | Refusal

/** After this, calls go ahead unrecorded until the check has ended. */
const PATIENCE_MS = 5000
const TIMEOUT_MS = 30_000
/** The cause of a failure may pass, as a full disk does. */
const RETRY_AFTER_MS = 5 * 60_000
const PENDING: Refusal = { refusal: 'the self-check has not ended yet' }

export const SHELL_IS_DEAD: Refusal = { refusal: 'the shell does not start' }

/** Exit 0 with no output. The self-check's command prints something and fails, so no shell that ran it ends so. */
export function isBlank(result: unknown): boolean {
  const { exitCode, stdout, stderr } = fieldsOf(result)
  const errors = String(fieldsOf(stderr).text)
  return exitCode === 0 && fieldsOf(stdout).text === '' && errors === noiseIn(errors)
}

async function run({ backend, shell, policy }: Setting): Promise<ShellResult> {
  const { command } = backend.selfCheck
  const spec = shell.resolve({ command, workdir: policy?.workspaceRoot, sandboxPolicy: policy, timeoutMs: TIMEOUT_MS })
  return shell.execute ? (await shell.execute(spec)).result() : shell.run!(spec)
}

function hasCodes({ codes }: SelfCheck, { steps }: Flow, statuses: Statuses): boolean {
  return Object.entries(codes).every(([text, code]) => {
    const step = steps.find(each => each.text === text)
    const status = step && statuses(step)
    return status?.kind === 'exited' && status.codes.join() === String(code)
  })
}

/** Completes "the self-check's command …". */
function faultIn(expected: SelfCheck, result: ShellResult, flow: Flow, statuses: Statuses | undefined): string | false {
  if (result.timedOut) return 'did not end in time'
  if (result.exitCode !== expected.exitCode) return `exited ${result.exitCode}, not ${expected.exitCode}`
  const stderr = result.stderr.text
  if (stderr !== noiseIn(stderr)) return 'printed something on stderr'
  if (result.stdout.text.trimEnd() !== expected.stdout) return 'printed something else than it should'
  if (!statuses) return 'left no record'
  return !hasCodes(expected, flow, statuses) && 'was recorded with wrong statuses'
}

async function tryCarrier(setting: Setting, carrier: Carrier): Promise<CheckResult> {
  const { backend, policy, hook, catalogue } = setting
  const { command, exitCode } = backend.selfCheck
  const flow = analyse(command, backend.shell, catalogue)
  if (!flow.known) return { refusal: flow.reason }
  const plan = backend.plan(command, flow)
  if ('refusal' in plan) return plan

  const recording: Recording = { command, backend, onFinalRefusal: setting.stop }
  const method = { plan, carrier, rights: { policy, isEscalated: false } }
  const interceptor: Interceptor = (spec, spawn) =>
    backend.runs(spec, command) ? spawnRecorded(recording, method, spec, spawn) : spawn(spec)
  const result = await hook.intercept(interceptor, () => run(setting))
  if (!recording.log) return { refusal: 'the harness starts its shell in a way that we do not know' }
  if (recording.refusal) return { refusal: recording.refusal }
  const log = await recording.log
  // The second run has no recorder in it.
  if (isBlank(result) && isBlank(await run(setting))) return SHELL_IS_DEAD
  const notLoaded = log && !result.timedOut ? backend.whyNotLoaded?.(log, result.stderr.text) : undefined
  if (notLoaded?.isFinal) setting.stop(notLoaded)
  if (notLoaded) return notLoaded
  const fault = faultIn(backend.selfCheck, result, flow, log && backend.decode(flow, log, exitCode))
  return fault ? { refusal: `the self-check failed: its command ${fault}` } : { carrier }
}

/** The file is only for a shell or a harness that has no pipe. */
async function check(setting: Setting): Promise<CheckResult> {
  try {
    if (!setting.backend.usesPipe) return await tryCarrier(setting, 'file')
    const result = await tryCarrier(setting, 'pipe')
    return 'refusal' in result && result.refusal === NO_PIPE ? await tryCarrier(setting, 'file') : result
  } catch (error) {
    return { refusal: `the self-check could not be run: ${error instanceof Error ? error.message : error}` }
  }
}

interface Check {
  startedAt: number
  ended: Promise<unknown>
  result?: CheckResult | undefined
}

/** The checks of one shell service. */
export class SelfChecks {
  private readonly bySetting = new Map<string, Check>()
  private stopped: Refusal | undefined

  stop({ refusal }: Refusal): void {
    this.stopped ??= { refusal: `${refusal}; recording is off until dsh is restarted` }
  }

  /** Waits only for the first check of a setting, and only for a while. */
  async resultFor(setting: Setting, signal: AbortSignal | undefined): Promise<CheckResult> {
    if (this.stopped) return this.stopped
    const current = this.checkFor(setting)
    const patienceMs = current.startedAt + PATIENCE_MS - Date.now()
    if (!current.result && patienceMs > 0) {
      const impatience = sleep(patienceMs, undefined, { signal, ref: false }).catch(() => {})
      await Promise.race([current.ended, impatience])
    }
    return this.stopped ?? current.result ?? PENDING
  }

  private checkFor(setting: Setting): Check {
    const key = JSON.stringify([setting.backend.shell, setting.policy?.mode, setting.policy?.workspaceRoot])
    const earlier = this.bySetting.get(key)
    const hasFailed = earlier?.result !== undefined && 'refusal' in earlier.result
    const isDueAgain = hasFailed && Date.now() > earlier.startedAt + RETRY_AFTER_MS
    if (earlier && !isDueAgain) return earlier
    const ended = check(setting).then(result => void (started.result = result))
    const started: Check = { startedAt: Date.now(), ended, result: earlier?.result }
    this.bySetting.set(key, started)
    return started
  }
}
