// Turns the codes of a command's stages into the status of each step.
import type { Flow } from '../../shell/flow.ts'
import type { Log, Statuses } from '../backend.ts'
import { StatusTable } from '../status-table.ts'
import { graphOf, unitsWithin } from './graph.ts'
import { recordsEnd } from './launch.ts'
import { parseLog } from './log.ts'
import type { Records } from './log.ts'
import { walkLog } from './walk.ts'
import type { StageCodes } from './walk.ts'
import type { Node } from '../../shell/syntax/tree.ts'

function statusesBy(records: Records, flow: Flow, exitCode: number, isNested: boolean): Statuses | undefined {
  const entry = graphOf(flow, isNested ? { flow, children: [], isAmbiguous: false } : undefined)
  const walked: StageCodes = { codes: new Map(), unsure: new Set() }
  if (!walkLog(entry, records, exitCode, walked)) return undefined
  const table = new StatusTable(flow)
  const stages = new Set(unitsWithin(entry).flatMap(unit => unit.stages))
  // What is known of a step itself replaces what is known of the subshell or the call that it is in.
  const isStep = (stage: Node): boolean => stage.type === 'command' && !flow.scripts.has(stage)
  const sized = [...stages].map(stage => ({ stage, size: 2 * table.stepsIn(stage).length - Number(isStep(stage)) }))
  for (const { stage } of sized.sort((a, b) => b.size - a.size)) {
    const codes = walked.codes.get(stage)
    const hasEveryRun = !walked.unsure.has(stage)
    if (codes) table.setCodes(stage, codes, hasEveryRun)
    // A function that never returned may have run, and ended the shell.
    else if (hasEveryRun && !(isNested && stage.type === 'command' && flow.calls.has(stage))) table.setSkipped(stage)
  }
  table.dropExplainedGroups()
  return table.statuses
}

/** Undefined if the log tells nothing of this command. */
export function decode(flow: Flow, log: Log, exitCode: number): Statuses | undefined {
  const records = parseLog(log, recordsEnd(flow))
  if (!records) return undefined
  const nested = records.isNested ? statusesBy(records, flow, exitCode, true) : undefined
  if (nested) return nested
  // A nested log that does not fit still holds a flat one.
  const outermost = records.records.filter(record => record.depth === 0 && !record.child)
  return statusesBy({ ...records, records: outermost }, flow, exitCode, false)
}
