// One outcome under inspection. Its command is parsed only when somebody asks.
import type { Outcome } from '../outcome/outcome.ts'
import type { Analysis } from '../shell/analyse.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import { traceSources } from '../shell/output/sources.ts'
import type { Sources, StreamName } from '../shell/output/sources.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import { judgeSteps } from '../steps/judged.ts'
import type { StepJudge } from '../steps/judged.ts'
import { analysisOf } from '../outcome/outcome.ts'

/** An outcome whose command is understood. */
export interface Call {
  outcome: Outcome
  flow: Flow
  judge: StepJudge
}

/** The call, as seen from the stream that a line is in. */
export interface StreamContext extends Call, Sources {}

export class Inspected {
  readonly outcome: Outcome
  private readonly catalogue: Catalogue
  private analysed: Analysis | undefined
  private judge: StepJudge | undefined
  private sources: Record<StreamName, Sources> | undefined
  private readonly contexts: Partial<Record<StreamName, StreamContext>> = {}

  constructor(outcome: Outcome, catalogue: Catalogue) {
    this.outcome = outcome
    this.catalogue = catalogue
  }

  analysis(): Analysis {
    return (this.analysed ??= analysisOf(this.outcome, this.catalogue))
  }

  /** Undefined if the command is not understood. */
  call(): Call | undefined {
    const flow = this.analysis()
    if (!flow.known) return undefined
    this.judge ??= judgeSteps(flow, this.outcome)
    return { outcome: this.outcome, flow, judge: this.judge }
  }

  context(stream: StreamName): StreamContext | undefined {
    const call = this.call()
    if (!call) return undefined
    this.sources ??= traceSources(call.flow)
    const sources = this.sources[stream]
    const mayHaveRun = (step: Step): boolean => call.judge(step).ran.kind !== 'skipped'
    return (this.contexts[stream] ??= { ...call, ...sources, producers: sources.producers.filter(mayHaveRun) })
  }
}
