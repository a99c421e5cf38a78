// What the recorders of both plugins share. The first to see a call records it for both, and a reload loses nothing.
// A release that changes a shape that can be reached from here must rename the symbol in harness/between-plugins.ts.
import { Hook } from './hook.ts'
import type { SpawnHook } from './hook.ts'
import type { Services, ShellService } from './host.ts'
import { JobRecordings } from './job-recordings.ts'
import type { Recording } from './recording.ts'
import { SelfChecks } from './self-check.ts'
import { PersistentShells } from './persistent/shells.ts'

function getOrMake<Value>(map: WeakMap<object, Value>, key: object, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make())
  return map.get(key)!
}

export class SharedState {
  /** The tool calls that a recorder is around at the moment. */
  readonly running: WeakSet<object> = new WeakSet()
  /** By tool call. */
  readonly calls: WeakMap<object, Recording> = new WeakMap()
  private readonly hooks = new WeakMap<object, SpawnHook>()
  private readonly persistent = new WeakMap<object, PersistentShells>()
  private readonly checks = new WeakMap<object, SelfChecks>()
  private readonly jobs = new WeakMap<object, JobRecordings>()

  hookOn(subprocess: Services['subprocess']): SpawnHook {
    return getOrMake(this.hooks, subprocess, () => new Hook(subprocess, 'spawn'))
  }

  persistentShellsOf(subprocess: Services['subprocess']): PersistentShells {
    return getOrMake(this.persistent, subprocess, () => new PersistentShells(subprocess))
  }

  checksOf(shell: ShellService): SelfChecks {
    return getOrMake(this.checks, shell, () => new SelfChecks())
  }

  jobsOf(registry: object): JobRecordings {
    return getOrMake(this.jobs, registry, () => new JobRecordings())
  }
}
