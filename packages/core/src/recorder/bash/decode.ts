// Turns the codes of a command's stages into the status of each step.
import type { Flow } from '../../shell/flow.ts'
import type { Log, Statuses } from '../backend.ts'
import { graphOf, unitsFrom } from './graph.ts'
import { recordsEnd } from './launch.ts'
import { parseLog } from './log.ts'
import { walkLog } from './walk.ts'
import { StatusTable } from '../status-table.ts'

/** Undefined if the log tells nothing of this command. */
export function decode(flow: Flow, log: Log, exitCode: number): Statuses | undefined {
  const records = parseLog(log, recordsEnd(flow))
  const entry = graphOf(flow)
  const walked = records && walkLog(entry, records, exitCode)
  if (!walked) return undefined
  const table = new StatusTable(flow)
  for (const stage of unitsFrom([entry]).flatMap(unit => unit.stages)) {
    const codes = walked.codes.get(stage)
    const hasEveryRun = !walked.unsure.has(stage)
    if (codes) table.setCodes(stage, codes, hasEveryRun)
    else if (hasEveryRun) table.setSkipped(stage)
  }
  return table.statuses
}
