// Looks for failures in one outcome: in the text, in the value, and in what the harness cut off.
import { OUTPUT_DIVIDER } from '../verdict/marks.ts'
import type { Circumstances } from '../verdict/verdict.ts'
import { hasFailed } from '../outcome/outcome.ts'
import type { Outcome } from '../outcome/outcome.ts'
import type { StreamName } from '../shell/sources.ts'
import type { Finding } from './finding.ts'
import type { Passage } from './match.ts'
import { merge } from './merge.ts'
import { Pipeline } from './pipeline.ts'
import type { Builtins } from './pipeline.ts'
import { findInSpill } from './spills.ts'
import { listsTool } from './user-rules.ts'
import type { UserRule, UserRules } from './user-rules.ts'

export interface Inspector {
  builtins: Builtins | undefined
  userRules: UserRules
  shellTools: readonly string[]
  scanValue: boolean
  scanSpill: boolean
}

export interface Inspection {
  findings: Finding[]
  /** Why there are none. */
  silence: string
}

interface Search {
  builtin: Pipeline | undefined
  rules: UserRule[]
  userRules: UserRules
}

const STREAMS: StreamName[] = ['stderr', 'stdout']

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

function passageOf(outcome: Outcome, stream: StreamName): Passage {
  const { text, spillPath } = outcome[stream]
  // A running job's last line may be half written, and a cut stream's first line is half gone.
  if (outcome.status.kind === 'running')
    return { text: text.slice(0, text.lastIndexOf('\n') + 1), stream, unfinished: true }
  return { text: spillPath ? `…${text}` : text, stream, unfinished: false }
}

function findInResult(outcome: Outcome, { builtin, rules, userRules }: Search, scanValue: boolean): Finding[] {
  const value = scanValue && !hasFailed(outcome) ? outcome.value : undefined
  const findings: Finding[] = []
  if (rules.length > 0) {
    findings.push(...userRules.find(rules, outcome.text))
    if (outcome.channel === 'job')
      findings.push(...userRules.find(rules, `${outcome.stdout.text}\n${outcome.stderr.text}`))
    if (value !== undefined) findings.push(...userRules.find(rules, JSON.stringify(value)))
  }
  if (!builtin) return findings
  for (const stream of STREAMS)
    if (outcome[stream].text !== '') findings.push(...builtin.find(passageOf(outcome, stream)))
  // A shell's value holds the streams that were just read.
  if (value !== undefined && outcome.channel === 'other')
    findings.push(...builtin.find({ text: stringsIn(value).join('\n'), stream: 'stdout', unfinished: false }))
  return findings
}

async function findInCutOutput(
  outcome: Outcome,
  { builtin, rules, userRules }: Search,
  signal: AbortSignal | undefined,
): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const stream of STREAMS) {
    const path = outcome[stream].spillPath
    const search = path && builtin?.mayBeLive(stream) ? builtin : undefined
    if (!path || (!search && rules.length === 0)) continue
    findings.push(
      ...(await findInSpill(
        path,
        text => [...userRules.find(rules, text), ...(search?.find({ text, stream, unfinished: true }) ?? [])],
        signal,
      )),
    )
  }
  return findings
}

function silenceOf(outcome: Outcome, { builtin }: Search): string {
  if (outcome.reported?.size) return 'nothing is new since the last read'
  if (!builtin)
    return hasFailed(outcome)
      ? 'the result already shows a failure, and no rule for failures matched'
      : 'no rule for this tool matched'
  return builtin.dismissals
    ? [...builtin.dismissals].map(([id, reason]) => `${id} matched, but ${reason}`).join('; ')
    : 'no rule matched'
}

/** Synchronous unless there is a spill file to read. */
export function inspect(
  outcome: Outcome,
  inspector: Inspector,
  { answered, signal }: Circumstances,
): Inspection | Promise<Inspection> {
  if (outcome.channel === 'unknown')
    return { findings: [], silence: 'the result has a shape that this release does not know' }
  const { builtins, userRules } = inspector
  const failed = hasFailed(outcome)
  // A Code Mode program may print the error that an inner block threw, which has had its notice.
  if (outcome.tool === 'run_code' && outcome.text.includes(OUTPUT_DIVIDER))
    return { findings: [], silence: "it repeats an inner call's block" }
  const search: Search = {
    builtin:
      builtins && !failed && listsTool(inspector.shellTools, outcome.tool)
        ? new Pipeline(builtins, outcome)
        : undefined,
    // An answer is not a failure, and nor is it the exit 0 that `when: success` rules are about.
    rules: userRules.applicable(outcome.tool, failed).filter(rule => !answered || rule.when === 'any'),
    userRules,
  }
  const conclude = (all: Finding[]): Inspection => {
    const findings =
      all.length === 0 ? all : merge(answered ? all.map(finding => ({ ...finding, action: 'context' })) : all, outcome)
    return { findings, silence: silenceOf(outcome, search) }
  }
  const visible = findInResult(outcome, search, inspector.scanValue)
  if (!inspector.scanSpill || !(outcome.stdout.spillPath ?? outcome.stderr.spillPath)) return conclude(visible)
  return findInCutOutput(outcome, search, signal).then(hidden => conclude([...visible, ...hidden]))
}
