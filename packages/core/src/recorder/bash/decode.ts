// Turns the codes of a command's stages into the status of each step.
import type { Flow } from '../../shell/flow.ts'
import type { Log, Statuses } from '../backend.ts'
import { StatusTable } from '../status-table.ts'
import { graphOf, unitsWithin } from './graph.ts'
import type { Target } from './graph.ts'
import { recordsEnd } from './launch.ts'
import { parseLog } from './log.ts'
import type { Records } from './log.ts'
import { walkLog } from './walk.ts'
import type { StageCodes } from './walk.ts'

function statusesBy(entry: Target, records: Records, flow: Flow, exitCode: number): Statuses | undefined {
  const walked: StageCodes = { codes: new Map(), unsure: new Set() }
  if (!walkLog(entry, records, exitCode, walked)) return undefined
  const table = new StatusTable(flow)
  const stages = new Set(unitsWithin(entry).flatMap(unit => unit.stages))
  // What is known of a step itself replaces what is known of the subshell or the call that it is in.
  const sized = [...stages].map(stage => ({ stage, size: table.stepsIn(stage).length }))
  for (const { stage } of sized.sort((a, b) => b.size - a.size)) {
    const codes = walked.codes.get(stage)
    const hasEveryRun = !walked.unsure.has(stage)
    if (codes) table.setCodes(stage, codes, hasEveryRun)
    else if (hasEveryRun) table.setSkipped(stage)
  }
  table.dropExplainedGroups()
  return table.statuses
}

/** Undefined if the log tells nothing of this command. */
export function decode(flow: Flow, log: Log, exitCode: number): Statuses | undefined {
  const records = parseLog(log, recordsEnd(flow))
  if (!records) return undefined
  const nesting = { flow, children: [], isAmbiguous: false }
  const nested = records.isNested ? statusesBy(graphOf(flow, nesting), records, flow, exitCode) : undefined
  if (nested) return nested
  // A nested log that does not fit still holds a flat one.
  const outermost = records.records.filter(record => record.depth === 0 && !record.child)
  return statusesBy(graphOf(flow), { ...records, records: outermost }, flow, exitCode)
}
