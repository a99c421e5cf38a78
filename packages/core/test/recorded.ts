// Runs a command as the harness does, with or without the recorder: `bash -c`, in its own process group, with no input.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { bash as backend } from '../src/recorder/bash/index.ts'
import { planFor } from '../src/recorder/bash/plan.ts'
import { spawnRecorded } from '../src/recorder/recording.ts'
import { analyse } from '../src/shell/analyse.ts'
import { CATALOGUE, outcomeOf, unavailable } from './support.ts'

const OLD_BASH = fileURLToPath(new URL('../../../.tools/old-bash/bin/bash', import.meta.url))

export const SHELLS = [
  { name: "the system's bash", bash: 'bash' },
  { name: 'bash 4.4', bash: OLD_BASH },
  ...(process.env.OTHER_BASH ? [{ name: process.env.OTHER_BASH, bash: process.env.OTHER_BASH }] : []),
]
export const CARRIERS = ['pipe', 'file']

export function needsShell(context, bash) {
  if (bash === OLD_BASH && !existsSync(bash)) unavailable(context, 'bash 4.4 is not installed')
}

const specOf = (command, { cwd, env }) => ({
  argv: ['bash', '-c', command],
  cwd,
  env: { PATH: process.env.PATH, LANG: 'C.UTF-8', ...env },
  stdio: {},
})

/** The control pipe is descriptor 7, as on dsh 0.2.1. `ignoresControl` is a release that has none. */
function start({ argv, cwd, env, stdio }, { bash = 'bash', onSpawn, ignoresControl = false }) {
  const hasControl = stdio.control && !ignoresControl
  const child = spawn(bash, argv.slice(1), {
    argv0: 'bash',
    cwd,
    env: hasControl ? { ...env, DSH_SUBPROCESS_CONTROL: 'pipe' } : env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', ...(hasControl ? ['ignore', 'ignore', 'ignore', 'ignore', 'pipe'] : [])],
  })
  onSpawn?.(child)
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  const done = ended.then(([stdout, stderr, [exitCode, signal]]) => ({ stdout, stderr, exitCode, signal }))
  return { done, control: child.stdio[7] }
}

export const bare = (command, options = {}) => start(specOf(command, options), options).done

/** `force` records even a command that hides no status. */
export async function recorded(
  command,
  { force = false, carrier = 'pipe', isEscalated = false, startupFile = backend.startupFile, ...options } = {},
) {
  const flow = analyse(command, 'bash', CATALOGUE)
  const planner = force ? planFor : backend.plan
  const plan = flow.known ? planner(command, flow) : { refusal: flow.reason }
  if (plan.refusal) return { result: await bare(command, options), refusal: plan.refusal, flow }
  const recording = { command, backend: { ...backend, startupFile } }
  const method = { plan, carrier, rights: { isEscalated } }
  const result = await spawnRecorded(recording, method, specOf(command, options), spec => start(spec, options)).done
  const log = await recording.log
  const statuses = log && !result.signal ? backend.decode(flow, log, result.exitCode) : undefined
  return { result, flow, log, statuses, refusal: recording.refusal }
}

/** What the engines are given for a real run that is recorded. */
export async function recordedOutcome(command, options) {
  const { result, flow, statuses } = await recorded(command, options)
  return { ...outcomeOf({ command, ...result }), flow, statuses }
}
