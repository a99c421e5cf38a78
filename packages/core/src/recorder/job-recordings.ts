// Keeps a job's recording for as long as the job can be read.
import type { Agent, Host } from './host.ts'
import type { Recording } from './recording.ts'

const FIRST_SWEEP_AT = 64

/** The recordings of one job registry. */
export class JobRecordings {
  private readonly byId = new Map<string, { recording: Recording; owner: WeakRef<Agent> | undefined }>()
  private sweepAt = FIRST_SWEEP_AT

  get(id: string): Recording | undefined {
    return this.byId.get(id)?.recording
  }

  add(id: string, recording: Recording, owner: Agent | undefined, host: Host): void {
    if (this.byId.size >= this.sweepAt) this.sweep(host)
    this.byId.set(id, { recording, owner: owner && new WeakRef(owner) })
  }

  /** Lets go of the jobs that the registry has forgotten. */
  private sweep({ hasJob }: Host): void {
    for (const [id, { owner }] of this.byId) {
      if (!hasJob(id, owner?.deref())) this.byId.delete(id)
    }
    this.sweepAt = Math.max(FIRST_SWEEP_AT, 2 * this.byId.size)
  }
}
